"""The words that the schemas are written in. Most match a method of `fields.Value`."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeAlias

from drillbay.formats.fields import Span
from drillbay.formats.ids import LONGEST_ID
from drillbay.formats.jsonc import LONGEST_TEXT
from drillbay.formats.schema1.limits import ANGLE, MOST_IN_LIST, POSITION

Schema: TypeAlias = dict[str, Any]
Keys: TypeAlias = Mapping[str, Schema]
"""A key that ends in "!" is required."""


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def told(about: str, schema: Schema, default: object = None) -> Schema:
    """Draft 7 ignores whatever stands beside a `$ref`, so that goes a level down."""
    body = {"allOf": [schema]} if "$ref" in schema else schema
    return {"description": about, **({} if default is None else {"default": default}), **body}


def either(*forms: Schema) -> Schema:
    return {"anyOf": list(forms)}


def ranged(span: Span, kind: str = "number") -> Schema:
    return {"type": kind, "minimum": span.low, "maximum": span.high}


def row(span: Span, count: int) -> Schema:
    return listed(ranged(span), count, count)


def listed(item: Schema, most: int = MOST_IN_LIST, fewest: int = 0) -> Schema:
    least = {"minItems": fewest} if fewest else {}
    return {"type": "array", **least, "maxItems": most, "items": item}


def one_or_more(item: Schema, most: int = MOST_IN_LIST) -> Schema:
    return either(listed(item, most), item)


def table(item: Schema) -> Schema:
    """An object whose keys the author chooses."""
    return {"type": "object", "additionalProperties": item}


def record(keys: Keys) -> Schema:
    return {"type": "object", **members(keys), "additionalProperties": False}


def members(keys: Keys) -> Schema:
    required = [key.rstrip("!") for key in keys if key.endswith("!")]
    properties = {key.rstrip("!"): schema for key, schema in keys.items()}
    return {**({"required": required} if required else {}), "properties": properties}


def kinds(key: str, common: Keys, own: Mapping[str, Keys], usual: str = "") -> Schema:
    """An object whose other keys depend on `key`, which if absent is taken to be `usual`."""
    branches = []
    for kind, keys in own.items():
        named = {"properties": {key: {"const": kind}}}
        allowed = [name.rstrip("!") for name in (*common, *keys)]
        then = {**members(keys), "propertyNames": {"enum": allowed}}
        branches.append(
            {"if": named if kind == usual else {**named, "required": [key]}, "then": then}
        )
    return {"type": "object", **members(common), "allOf": branches}


def open_kinds(key: str, common: Keys, own: Mapping[str, Keys], other: Keys) -> Schema:
    """As `kinds`, where `key` may also be any other word, which brings the keys of `other`."""
    known = kinds(key, common, own)
    allowed = [name.rstrip("!") for name in (*common, *other)]
    rest = {
        "if": {"not": {"properties": {key: {"enum": list(own)}}}},
        "then": {**members(other), "propertyNames": {"enum": allowed}},
    }
    return {**known, "allOf": [*known["allOf"], rest]}


def number(about: str, span: Span, default: float | None = None) -> Schema:
    return told(_in_unit(about, span), ranged(span), default)


def integer(about: str, span: Span, default: int | None = None) -> Schema:
    return told(about, ranged(span, "integer"), default)


def numbers(about: str, span: Span, count: int, default: Iterable[float] | None = None) -> Schema:
    return told(_in_unit(about, span), row(span, count), default and list(default))


def position(about: str, default: Iterable[float] | None = None) -> Schema:
    return told(_in_unit(about, POSITION), ref("position"), default and list(default))


def rotation(about: str = "Its turn, as XYZ Euler angles") -> Schema:
    return told(_in_unit(about, ANGLE), ref("rotation"))


def direction(about: str, default: object = None) -> Schema:
    return told(about, ref("direction"), default)


def boolean(about: str, default: bool | None = None) -> Schema:
    return told(about, {"type": "boolean"}, default)


def switch(about: str, default: bool | None = None) -> Schema:
    return told(about, ref("switch"), default)


def string(about: str) -> Schema:
    return told(about, ref("string"))


def choice(about: str, options: Iterable[str], default: str | None = None) -> Schema:
    return told(about, {"enum": list(options)}, default)


def loose_choice(about: str, options: Collection[str], default: str, joint: str) -> Schema:
    """In any letter case, with its words joined as the pattern `joint` allows."""
    spelt = (
        "".join(f"[{c.upper()}{c.lower()}]" if c.isalpha() else joint for c in option)
        for option in options
    )
    loose = {"type": "string", "pattern": f"^({'|'.join(spelt)})$"}
    return told(about, either({"enum": list(options)}, loose), default)


def suggested(about: str, known: Iterable[str], kind: str = "name") -> Schema:
    """An editor offers those that are `known`, and marks no other."""
    return {**told(about, ref(kind)), "examples": list(known)}


def text(about: str) -> Schema:
    return told(about, ref("text"))


def color(about: str) -> Schema:
    return told(about, ref("color"))


def name(about: str, default: str | None = None) -> Schema:
    """An id, a reference to one, or the name of a flag or an event."""
    return told(about, ref("name"), default)


def names(about: str, most: int = MOST_IN_LIST) -> Schema:
    return told(about, one_or_more(ref("name"), most))


def group(about: str, keys: Keys) -> Schema:
    return told(about, record(keys))


def records(about: str, keys: Keys, most: int = MOST_IN_LIST) -> Schema:
    return told(about, listed(record(keys), most))


def _in_unit(about: str, span: Span) -> str:
    return f"{about} ({span.unit})" if span.unit else about


BASICS: dict[str, Schema] = {
    "string": {"type": "string", "maxLength": LONGEST_TEXT},
    "name": {"type": "string", "minLength": 1, "maxLength": LONGEST_ID},
    "text": either(record({"en": string("In English"), "ar": string("In Arabic")}), ref("string")),
    "color": {"type": "string", "pattern": "^(#([0-9a-fA-F]{3}){1,2}|[a-zA-Z]+)$"},
    "switch": either({"type": "boolean"}, {"enum": ["on", "off"]}),
    "position": row(POSITION, 3),
    "rotation": row(ANGLE, 3),
    "direction": either({"enum": ["x", "y", "z"]}, row(Span(-1e6, 1e6), 3)),
}
