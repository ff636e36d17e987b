"""Walks a JSON Schema beside the readers, to find where the two disagree."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field

from drillbay.formats.fields import Fields, Value
from drillbay.formats.loading import load_source
from drillbay.formats.pack import PackSource
from drillbay.formats.problems import FileProblems

_NAME = "p"
"""Of the document. What is asked of a file that it names, such as a layout, is not noted."""


@dataclass
class Key:
    """All that readers have asked of one key, at one place of a schema."""

    spans: set = field(default_factory=set)
    options: set = field(default_factory=set)
    defaults: list = field(default_factory=list)


@dataclass
class Place:
    """An object of the schema, with one of its kinds if it has any."""

    name: str
    declared: dict
    asked: dict = field(default_factory=lambda: defaultdict(Key))


class Survey:
    def __init__(self, schema, monkeypatch):
        self.schema, self.places, self.needless = schema, {}, set()
        """`needless` are the keys that the schema requires, and that a reader does not miss."""
        self._keys, self._values = defaultdict(set), defaultdict(list)
        self._spy(monkeypatch)

    def forms(self, node):
        """The plain schemas that a node stands for."""
        if "$ref" in node:
            return self.forms(self.schema["definitions"][node["$ref"].rpartition("/")[2]])
        if "type" not in node and (inner := node.get("anyOf") or node.get("allOf")):
            return [form for each in inner for form in self.forms(each)]
        return [node]

    def leaves(self, node):
        """Its forms, with the items of each list in place of the list."""
        return [
            leaf
            for form in self.forms(node)
            for leaf in (self.leaves(form["items"]) if "items" in form else [form])
        ]

    def probes(self, node, above=()):
        """For each object under `node`, the least value that reaches it."""
        for form in self.forms(node):
            if id(form) in above:
                continue
            inside = (*above, id(form))
            if "items" in form:
                yield from ([each] for each in self.probes(form["items"], inside))
            elif isinstance(item := form.get("additionalProperties"), dict):
                yield from ({"any": each} for each in self.probes(item, inside))
            for number, (least, own) in enumerate(self._kinds(form)):
                yield least
                for key, child in (own if number else form["properties"] | own).items():
                    yield from (least | {key: each} for each in self.probes(child, inside))

    def read(self, document, folder=None):
        self._keys.clear()
        self._values.clear()
        wrong = set()
        try:
            load_source(PackSource(_NAME, json.dumps(document)), folder=folder)
        except FileProblems as refused:
            wrong = {p.where.partition(": ")[2] for p in refused.problems if p.severity == "error"}
        self._gather(self.schema, document, "", wrong)

    def differing(self):
        """By each key whose range, choices or default differ: the schema's and the reader's."""
        differing = {}
        for name, declared, asked in self._each_key():
            leaves = self.leaves(declared)
            spans = {(leaf["minimum"], leaf["maximum"]) for leaf in leaves if "maximum" in leaf}
            options = {word for leaf in leaves for word in leaf.get("enum", ())}
            if not asked.spans <= spans:
                differing[name] = spans, asked.spans
            if asked.options and asked.options != options:
                differing[name] = options, asked.options
            if (
                "default" in declared
                and asked.defaults
                and declared["default"] not in asked.defaults
            ):
                differing[name] = declared["default"], asked.defaults[0]
        return differing

    def _each_key(self):
        for place in self.places.values():
            for key in place.asked.keys() & place.declared.keys():
                yield f"{place.name}: {key}", place.declared[key], place.asked[key]

    def _kinds(self, form):
        """What picks each of its kinds, and that kind's own keys."""
        if "properties" not in form:
            return []
        least = {}
        for key in form.get("required", ()):
            first = self.forms(form["properties"][key])[0]
            if words := first.get("enum") or ("const" in first and [first["const"]]):
                least[key] = words[0]
        kinds = [
            (least | {key: rule["const"]}, branch["then"]["properties"])
            for branch in form.get("allOf", ())
            for key, rule in branch["if"].get("properties", {}).items()
        ]
        return kinds or [(least, {})]

    def _gather(self, node, value, path, wrong):
        for form in self.forms(node):
            if isinstance(value, list) and "items" in form:
                for at, item in enumerate(value):
                    self._gather(form["items"], item, f"{path}[{at}]", wrong)
            elif isinstance(value, dict) and "properties" in form:
                self._gather_object(form, value, path, wrong)
                return  # Where it may also be text in two languages, a probe is read as the first.
            elif isinstance(value, dict) and isinstance(form.get("additionalProperties"), dict):
                for key, item in value.items():
                    self._gather(form["additionalProperties"], item, f"{path}.{key}", wrong)

    def _gather_object(self, form, value, path, wrong):
        kind, own = "", {}
        for branch in form.get("allOf", ()):
            for key, rule in branch["if"].get("properties", {}).items():
                usual = None if "required" in branch["if"] else rule["const"]
                if value.get(key, usual) == rule["const"]:
                    kind, own = rule["const"], branch["then"]
        declared = form["properties"] | own.get("properties", {})
        name = " ".join(filter(None, (re.sub(r"\[\d+\]", "[]", path), kind)))
        place = self.places.setdefault((id(form), kind), Place(name, declared))
        inside = f"{path}." if path else ""
        for key in self._keys[path]:
            asked = place.asked[key]
            for span, options, default in self._values[inside + key]:
                asked.spans |= {(span.low, span.high)} if span else set()
                asked.options |= set(options)
                asked.defaults += [] if default is None else [default]
        for key in (*form.get("required", ()), *own.get("required", ())):
            missed = any(f"{each}.".startswith(f"{inside}{key}.") for each in wrong)
            if self._keys[path] and key not in value and not missed:
                self.needless.add(f"{name}: {key}")
        for key in value.keys() & declared.keys():
            self._gather(declared[key], value[key], inside + key, wrong)

    def _spy(self, monkeypatch):
        get = Fields.__getitem__

        def ask(fields, key):
            written = fields._members is fields.whole.node.value  # and so is not implied
            if written and fields.whole.report.name == _NAME:
                self._keys[fields.whole.path].add(key)
            return get(fields, key)

        monkeypatch.setattr(Fields, "__getitem__", ask)
        monkeypatch.setattr(Fields, "all", lambda f: {key: get(f, key) for key in f._members})
        for method, fact in {
            "number": lambda span, default: (span, (), default),
            "integer": lambda span, default: (span, (), default),
            "numbers": lambda span, *names: (span, (), None),
            "vector": lambda span, default: (span, (), default and list(default)),
            "choice": lambda options, default: (None, options, default or None),
            "boolean": lambda default: (None, (), default),
        }.items():
            monkeypatch.setattr(Value, method, self._noting(getattr(Value, method), fact))

    def _noting(self, read, fact):
        def noted(value, *given):
            if value.report.name == _NAME:
                self._values[re.sub(r"(\[\d+\])+$", "", value.path)].append(fact(*given))
            return read(value, *given)

        return noted
