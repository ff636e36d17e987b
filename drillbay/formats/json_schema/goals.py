"""The goals of steps and of tasks."""

from collections.abc import Mapping

from drillbay.formats.fields import Span
from drillbay.formats.json_schema import terms as t
from drillbay.formats.json_schema.equipment_types import value
from drillbay.formats.json_schema.terms import Keys, Schema
from drillbay.formats.schema1.limits import ANGLE, PRESSURE, TOLERANCE
from drillbay.formats.schema2.goals import TURNS
from drillbay.formats.sequence import STATES

_PRESSED = t.name("The button or the object to press")
_OF_BOTH: dict[str, Keys] = {
    "poke": {"target!": _PRESSED},
    "toggle": {
        "target!": t.name("The toggle, the control or the object to switch"),
        "state": t.switch("The state that it must be in", True),
    },
    "grab": {"target!": t.name("The object to pick up")},
    "place": {"target!": t.name("The object to move"), "zone!": t.name("The snap zone for it")},
    "inspect": {
        "target!": t.name("The object, the panel or the button to look at"),
        "seconds": t.number("How long the ray or the gaze stays on it", Span(0, 600, "s"), 2),
    },
    "work": {
        "target!": t.name("The unit of equipment, or its part, to click or press"),
        "property": t.name("Which of its controls, if not the first"),
        "value": value("What that must be left at. Without it, any click will do."),
        "blocked": t.boolean("It must be tried while a rule holds it back", False),
    },
}
_ON_A_LINE: Keys = {
    "line": t.name("The pressure line, if there are several"),
    "below": t.number("What it must be under, if not its bleedTo", PRESSURE),
}
_TOSS: Keys = {
    "target!": t.name("The object that flies"),
    "rise": t.number("How far above the hand it must go", Span(0.05, 10, "m"), 0.2),
}
OF_A_STEP: dict[str, Keys] = {
    **_OF_BOTH,
    "quiz": {},
    "sequence": {"until": t.choice("The robot's state to wait for", STATES, "complete")},
    "rotate": {
        "target!": t.name("The hinged object to turn"),
        "angle": t.number("Without it, the latch's or the end of the travel", ANGLE),
        "tolerance": t.number("Without it, the latch's or 0.05", TOLERANCE),
    },
    "bleed": _ON_A_LINE,
    "verify": {"target!": _PRESSED, **_ON_A_LINE},
    "collect": {
        "target!": t.name("The vessel to fill"),
        "mass!": t.number("The least that it must hold", Span(0.0001, 1000, "kg")),
    },
    "seal": {"target!": t.name("The vessel to close")},
    "throw": _TOSS,
    "catch": _TOSS,
    "wait": {"seconds!": t.number("How long the step lasts", Span(0, 86_400, "s"))},
}
OF_A_TASK: dict[str, Keys] = {
    **_OF_BOTH,
    "poke": {"target!": _PRESSED, "tool": t.name("The held tool that must touch it")},
    "turn": {
        "target!": t.name("The nut to turn"),
        "tool!": t.name("The tool that is held on it"),
        "turns": t.number("How far", TURNS, 1),
        "dir": t.choice("ccw is right-handed about the nut's axis", ("ccw", "cw"), "ccw"),
        "torque": t.boolean("It ends with a torque wrench's click", False),
    },
}


def goal(types: Mapping[str, Keys]) -> Schema:
    """A plugin may add any type, so it is for the pack's top level to insist on these."""
    kind = t.either({"enum": list(types)}, {"type": "string"})
    return t.kinds("type", {"type!": t.told("What the trainee must do", kind)}, types)


def only(types: Mapping[str, Keys], *lists: str) -> Schema:
    """Of a pack with no plugins: each goal, under these nested lists, has one of `types`."""
    # VS Code would otherwise offer a goal to every kind of task.
    known = {"doNotSuggest": True, "properties": {"type": {"enum": list(types)}}}
    rule: Schema = {"properties": {"goal": known}}
    for key in reversed(lists):
        rule = {"properties": {key: {"items": rule}}}
    return {"if": {"required": ["plugins"]}, "else": rule}
