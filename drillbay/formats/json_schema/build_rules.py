"""A produce scenario's steps."""

from typing import get_args

from drillbay.formats.facility.build_rules import (
    COUNT,
    DISTANCE,
    SEQUENCE_MODES,
    SPATIAL_MODES,
    TOLERANCE,
)
from drillbay.formats.facility.builds import PassMode
from drillbay.formats.facility.decor.connectors import STYLES
from drillbay.formats.facility.decor.looks import builtin_signs
from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.layout import DECORATION_TYPES
from drillbay.formats.json_schema.site import equipment_type
from drillbay.formats.json_schema.terms import Keys, Schema
from drillbay.formats.schema1.limits import MOST_IN_LIST, POINTS, SHARE


def _filter(about: str) -> Schema:
    return t.told(about, t.ref("filter"))


_FILTER: Keys = {
    "equipmentType": equipment_type("It is equipment of this type"),
    "decorationType": t.suggested("It is a decoration of this type", DECORATION_TYPES),
    "tag": t.name("It has this tag"),
    "space": t.name("It is in this space"),
    "signType": t.suggested("It is a sign of this type", builtin_signs()),
}
_PAIRED: Keys = {
    "subject!": _filter("The items that are judged"),
    "target!": _filter("The items that they are measured to"),
}
_LINKED: Keys = {
    "style": t.suggested("Of the connectors that count. Without it, any does.", STYLES),
    "tolerance": t.number("How near an item a connector's point must be", TOLERANCE, 0.5),
}
_PRIMITIVES: dict[str, Keys] = {
    "item_count": {
        "filter!": _filter("The items that are counted"),
        "min": t.integer("The fewest that pass", COUNT, 0),
        "max": t.integer("The most that pass", COUNT),
    },
    "spatial": {
        **_PAIRED,
        "distance!": t.number("On the floor plan", DISTANCE),
        "mode": t.choice("Each has a target that near, or none has", SPATIAL_MODES, "within"),
    },
    "coverage": {**_PAIRED, "radius!": t.number("How far a target covers", DISTANCE)},
    "spacing": {
        "filter!": _filter("The items that must stand apart"),
        "minDistance!": t.number("Between any two", DISTANCE),
    },
    "connectivity": {
        "from!": _filter("The items that must each be linked"),
        "to!": _filter("The items that they may be linked to"),
        **_LINKED,
    },
    "sequence": {
        "items!": t.told("Filters, in the path's order", t.listed(t.ref("filter"), fewest=2)),
        "mode": t.choice("Which of the last filter's items it must reach", SEQUENCE_MODES, "any"),
        **_LINKED,
    },
}
_RULE: Keys = {
    "id": t.name("Unique in its step. Without it, rule-N."),
    "primitive!": t.choice("What it checks", _PRIMITIVES),
    "weight": t.number("Its share, in a weighted step", POINTS, 1),
    "mandatory": t.boolean("If it fails, so does its step, in any mode", False),
}
_STEP: Keys = {
    "id": t.name("Unique among the steps. Without it, step-N."),
    "title": t.text("Its heading"),
    "description": t.text("What to build"),
    "validationType": t.choice("The only one that a build has", ("build_rules",)),
    "buildRules!": t.told(
        "What grades it", t.listed(t.kinds("primitive", _RULE, _PRIMITIVES), fewest=1)
    ),
    "passMode": t.choice("How many of its rules must pass", get_args(PassMode), "all"),
}
_PASS_MODES: dict[str, Keys] = {
    "all": {"threshold": t.told("It is ignored, since every rule must pass", {"type": "number"})},
    "at_least": {"threshold!": t.integer("How many rules must pass", Span(0, MOST_IN_LIST))},
    "weighted": {"threshold!": t.number("The share of the weight that must pass", SHARE)},
}
STEP = t.kinds("passMode", _STEP, _PASS_MODES, "all")
DEFINITIONS: dict[str, Schema] = {"filter": t.record(_FILTER)}
