"""Reads a produce scenario."""

from dataclasses import replace
from typing import get_args

from drillbay.formats.facility.builds import (
    Build,
    BuildRule,
    BuildStep,
    Filter,
    PassMode,
    Primitive,
)
from drillbay.formats.facility.known_names import KnownNames
from drillbay.formats.facility.layout import SIGN, Layout
from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.ids import Ids
from drillbay.formats.problems import quoted, suggestion
from drillbay.formats.scene import Text
from drillbay.formats.schema1.limits import MOST_IN_LIST, POINTS, SHARE
from drillbay.formats.schema1.names import read_id, read_name

_PRIMITIVES: tuple[Primitive, ...] = get_args(Primitive)
_PASS_MODES: tuple[PassMode, ...] = get_args(PassMode)
COUNT, DISTANCE = Span(0, 1_000_000), Span(0.0, 10_000.0, "m")
TOLERANCE = Span(0.0, 10.0, "m")
SPATIAL_MODES, SEQUENCE_MODES = ("within", "none_within"), ("any", "each")


def read_build(top: Fields, file_name: str, layout: Layout) -> Build:
    names = KnownNames(layout)
    id, ids, steps = read_id(top["id"], file_name), Ids(), []
    if top["steps"].node.value in (None, []):
        top["steps"].error('a scenario needs at least one step, with "buildRules".')
    for number, fields in enumerate(top["steps"].records(MOST_IN_LIST), 1):
        steps.append(_read_step(fields, ids.claim(fields["id"], "step", f"step-{number}"), names))
    top["description"].text()
    top["difficulty"].string("")
    return Build(id, top["title"].text() or Text(id), tuple(steps))


def _read_step(fields: Fields, id: str, names: KnownNames) -> BuildStep:
    fields["validationType"].choice(("build_rules",), None)
    listed, ids = fields["buildRules"], Ids()
    if listed.node.value in (None, []):
        listed.error("a step needs at least one rule.")
    rules = tuple(
        _read_rule(each, ids.claim(each["id"], "rule", f"rule-{number}"), names)
        for number, each in enumerate(listed.records(MOST_IN_LIST), 1)
    )
    mode, written = fields["passMode"].choice(_PASS_MODES, _PASS_MODES[0]), fields["threshold"]
    threshold = 0.0
    if mode == "at_least":
        span = Span(0, len(rules), "(the number of its rules)")
        threshold = written.required("how many rules must pass").integer(span, 0)
    elif mode == "weighted":
        threshold = written.required("the share of the weight that must pass").number(SHARE, 0.0)
        if rules and not any(rule.weight for rule in rules):
            listed.error("every weight is 0, so there is nothing to weigh. Raise at least one.")
    title = fields["title"].text() or Text(id)
    return BuildStep(id, title, fields["description"].text(), rules, mode, threshold)


def _read_rule(fields: Fields, id: str, names: KnownNames) -> BuildRule:
    def filters(*keys: str) -> tuple[Filter, ...]:
        return tuple(_read_filter(fields[key], names) for key in keys)

    def metres(key: str) -> float:
        return fields[key].required("a distance in metres").number(DISTANCE, 0.0)

    named = fields["primitive"].required(f"one of {', '.join(_PRIMITIVES)}")
    weight, mandatory = fields["weight"].number(POINTS, 1.0), fields["mandatory"].boolean(False)
    primitive = named.choice(_PRIMITIVES, None)
    rule = BuildRule(id, primitive or "item_count", (), weight, mandatory)
    match primitive:
        case "item_count":
            return _with_counts(replace(rule, filters=filters("filter")), fields)
        case "spacing":
            return replace(rule, filters=filters("filter"), distance=metres("minDistance"))
        case "coverage":
            return replace(rule, filters=filters("subject", "target"), distance=metres("radius"))
        case "spatial":
            rule = replace(rule, filters=filters("subject", "target"), distance=metres("distance"))
            clear = fields["mode"].choice(SPATIAL_MODES, "") == "none_within"
            return replace(rule, mode="none_within" if clear else "within")
        case "connectivity":
            return _with_connector(replace(rule, filters=filters("from", "to")), fields, names)
        case "sequence":
            listed = fields["items"].required("two or more filters, in order")
            path = tuple(_read_filter(item, names) for item in listed.items(MOST_IN_LIST))
            if isinstance(listed.node.value, list) and len(path) < 2:
                listed.error("a sequence needs two or more items.")
            each = fields["mode"].choice(SEQUENCE_MODES, "") == "each"
            rule = replace(rule, filters=path, mode="each" if each else "any")
            return _with_connector(rule, fields, names)
    fields.all()
    return rule


def _with_counts(rule: BuildRule, fields: Fields) -> BuildRule:
    least, most = fields["min"].integer(COUNT, 0), fields["max"].integer(COUNT, None)
    if not (fields["min"].given or fields["max"].given):
        fields.whole.error('any count would pass. Give "min", "max" or both.')
    elif most is not None and most < least:
        fields["max"].error(f'it is less than "min", so no count could pass. Give {least} or more.')
    return replace(rule, least=least, most=most)


def _with_connector(rule: BuildRule, fields: Fields, names: KnownNames) -> BuildRule:
    names.check("style", fields["style"])
    tolerance = fields["tolerance"].number(TOLERANCE, 0.5)
    return replace(rule, distance=tolerance, style=read_name(fields["style"]))


def _read_filter(value: Value, names: KnownNames) -> Filter:
    fields = value.required('a filter such as { "equipmentType": "server_rack" }').fields()
    keys = ("equipmentType", "decorationType", "tag", "space", "signType")
    found = Filter(*(read_name(fields[key]) for key in keys))
    # A misspelt key would otherwise leave a filter that matches everything.
    for key in fields.unknown():
        fields[key].error(f"a filter has no key {quoted(key)}.{suggestion(key, keys)}")
    if found.equipment and (found.decoration or found.sign):
        value.error("nothing is both equipment and a decoration. Remove one of the types.")
    elif found.sign and found.decoration not in ("", SIGN):
        fields["signType"].error(f'only a "decorationType" of "{SIGN}" has one. Remove it.')
    for key in keys:
        names.check(key, fields[key])
    return found
