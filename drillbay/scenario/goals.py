"""The goal vocabulary: for each kind, what counts as working on it, meeting it and missing it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from drillbay.components.body import Body
from drillbay.components.flight import Flight
from drillbay.components.hinge import Hinge
from drillbay.components.line import Line
from drillbay.components.pick import Button
from drillbay.components.pose import Pose
from drillbay.components.snap import Snappable, SnapZone
from drillbay.components.vessel import Vessel
from drillbay.formats.pack import Goal, GoalKind
from drillbay.kernels.body import SNAPPED
from drillbay.kernels.snap import MISALIGNED_AFTER, misfit, seat_of
from drillbay.scenario.stage import Stage

Verb = Literal[
    "poke", "grab", "release", "place", "misalign", "point", "dwell", "cap", "fly", "touch", "turn",
]  # fmt: skip
AT_LEAST = frozenset({"mass", "force", "rise", "catches"})
"""The quantities that fail by being too small."""


class Act(NamedTuple):
    """Something that the trainee did."""

    verb: Verb
    target: str
    zone: str = ""
    tool: str = ""
    """What touched or turned the target, unless that was a finger."""


class Verdict(NamedTuple):
    passed: bool
    fields: dict[str, Any]
    """What was measured, for the event."""


def _never(*_: object) -> None:
    return None


@dataclass(frozen=True)
class Rule:
    verb: Verb | None
    """The act on the goal's target that is an attempt at it, and so out of turn in another step."""
    state: Callable[[Stage, Goal], Verdict | None] = _never
    """Asked at every tick: a pass if the scene is as the goal wants it."""
    judge: Callable[[Stage, Goal, Act], Verdict | None] = _never
    """Asked for each act on the goal's target."""


def attempts(goal: Goal, act: Act) -> bool:
    same_zone = goal.kind != "place" or act.zone == goal.zone
    same_way = act.verb == RULES[goal.kind].verb and act.tool == goal.tool
    return same_way and act.target == goal.target and same_zone


def _met(condition: bool, **fields: float) -> Verdict | None:
    return Verdict(True, fields) if condition else None


def _missed(quantity: str, unit: str, measured: float, required: float, **more: float) -> Verdict:
    fields = {"quantity": quantity, "unit": unit, "measured": measured, "required": required}
    return Verdict(False, fields | more)


def _seated(stage: Stage, goal: Goal) -> Verdict | None:
    if stage.view(goal.target, Body).mode != SNAPPED:
        return None
    part = stage.view(goal.target, Snappable)
    if part.zone != stage.cast.rows[goal.zone]:
        return None
    by_angle = stage.zones[goal.zone].tolerance is not None
    return _met(True, measured=part.angle if by_angle else part.distance)


def _judge_placing(stage: Stage, goal: Goal, act: Act) -> Verdict | None:
    body, part = stage.view(goal.target, Body), stage.view(goal.target, Snappable)
    let_go = act.verb == "release" and body.holders == 0 and body.mode != SNAPPED
    if not (let_go or (act.verb == "misalign" and act.zone == goal.zone)):
        return None
    zone = stage.view(goal.zone, SnapZone)
    seat = seat_of(zone.record, stage.view(goal.zone, Pose).record, part.record)
    distance, angle = map(float, misfit(zone.record, seat, stage.view(goal.target, Pose).frame))
    if distance < zone.radius and angle > zone.tolerance:
        already_told = let_go and part.refused >= MISALIGNED_AFTER
        return None if already_told else _missed("alignment", "rad", angle, zone.tolerance)
    if zone.hold and distance <= zone.near:
        return _missed("distance", "m", distance, zone.radius)
    return None


def _turned(stage: Stage, goal: Goal) -> Verdict | None:
    angle = stage.view(goal.target, Hinge).angle
    return _met(abs(angle - goal.angle) <= goal.tolerance, measured=angle)


def _judge_turning(stage: Stage, goal: Goal, act: Act) -> Verdict | None:
    if act.verb != "release" or stage.view(goal.target, Body).holders or _turned(stage, goal):
        return None
    angle = stage.view(goal.target, Hinge).angle
    return _missed("angle", "rad", angle, goal.angle, tolerance=goal.tolerance)


def _bled(stage: Stage, goal: Goal) -> Verdict | None:
    pressure = stage.view(goal.line, Line).pressure
    return _met(pressure < goal.below, measured=pressure)


def _judge_reading(stage: Stage, goal: Goal, act: Act) -> Verdict | None:
    if act.verb != "poke":
        return None
    pressure = stage.view(goal.line, Line).pressure
    return _bled(stage, goal) or _missed("pressure", "bar", pressure, goal.below)


def _collected(stage: Stage, goal: Goal) -> Verdict | None:
    vessel = stage.view(goal.target, Vessel)
    return _met(vessel.contents >= goal.mass, measured=vessel.contents)


def _sealed(stage: Stage, goal: Goal) -> Verdict | None:
    vessel = stage.view(goal.target, Vessel)
    return _met(vessel.sealed, measured=vessel.contents)


def _judge_sealing(stage: Stage, goal: Goal, act: Act) -> Verdict | None:
    if act.verb != "cap":
        return None
    vessel = stage.view(goal.target, Vessel)
    if vessel.contents < vessel.least_contents:
        return _missed("mass", "kg", vessel.contents, vessel.least_contents)
    if vessel.seal_angle > vessel.most_angle:
        return _missed("alignment", "rad", vessel.seal_angle, vessel.most_angle)
    return _missed("force", "N", vessel.seal_force, vessel.least_force)


def _thrown(stage: Stage, goal: Goal) -> Verdict | None:
    """At the apex, so that the whole rise is measured and the way down is left for a catch."""
    flight = stage.view(goal.target, Flight)
    over_the_top = flight.flying and flight.thrown and flight.climb <= 0.0
    return _met(over_the_top and flight.apex_rise >= goal.rise, measured=flight.apex_rise)


def _judge_throw(stage: Stage, goal: Goal, act: Act) -> Verdict | None:
    if act.verb != "fly":
        return None
    rise = stage.view(goal.target, Flight).apex_rise
    return _met(rise >= goal.rise, measured=rise) or _missed("rise", "m", rise, goal.rise)


def _judge_catch(stage: Stage, goal: Goal, act: Act) -> Verdict | None:
    if act.verb != "fly":
        return None
    flight = stage.view(goal.target, Flight)
    if not flight.caught:
        return _missed("catches", "", 0, 1)
    if flight.climb > 0.0:
        return _missed("climb", "m/s", flight.climb, 0.0)
    return _judge_throw(stage, goal, act)


RULES: dict[GoalKind, Rule] = {
    "poke": Rule("poke", judge=lambda _, __, act: _met(act.verb == "poke")),
    "toggle": Rule(
        "poke", lambda stage, goal: _met(stage.view(goal.target, Button).on == goal.state)
    ),
    "grab": Rule("grab", lambda stage, goal: _met(stage.view(goal.target, Body).holders > 0)),
    "place": Rule("place", _seated, _judge_placing),
    # A look falls on things by chance, so only a click on one is an attempt out of turn.
    "inspect": Rule("point", judge=lambda _, __, act: _met(act.verb == "dwell")),
    "rotate": Rule("grab", _turned, _judge_turning),
    "bleed": Rule(None, _bled),
    "verify": Rule("poke", judge=_judge_reading),
    "quiz": Rule(None),
    "collect": Rule(None, _collected),
    "seal": Rule("cap", _sealed, _judge_sealing),
    # A flight outlasts the step that it passes, so its end is never out of turn.
    "throw": Rule(None, _thrown, _judge_throw),
    "catch": Rule(None, judge=_judge_catch),
    "sequence": Rule(None),
    "wait": Rule(None),
    "plugin": Rule(None),
    "apply": Rule("touch", judge=lambda _, goal, act: _met(attempts(goal, act))),
    "turn": Rule("touch", judge=lambda _, __, act: _met(act.verb == "turn")),
    "window": Rule(None),
    "work": Rule(None),
}
