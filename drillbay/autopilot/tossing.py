"""The plan for throwing a part straight up and catching it again."""

import math
from collections.abc import Sequence
from itertools import product

from drillbay.autopilot.figure import Figure, Moves, StuckError
from drillbay.autopilot.handling import carry, hand_for, holders_of, intended, let_go, pick_up
from drillbay.components.flight import Flight
from drillbay.components.input import TICK_RATE
from drillbay.formats.pack import Goal
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import Frame
from drillbay.kernels.vector import Vec, add, along, dot, length, mix, scale, sub, unit
from drillbay.sim.simulation import DT

_FASTEST = 6.0  # m/s: a person's underarm throw
_SPARE_SHARE, _SPARE = 1.1, 0.02  # times the rise asked for, then m more
_SWING = 0.2  # m through which the hand speeds up
_STEADY_TICKS = 12  # more than the motion from which a throw's velocity is taken
_FOLLOW_THROUGH = 0.4  # s at most
_HEADROOM = 0.05  # m


def toss(figure: Figure, row: int, later: Sequence[Goal]) -> Moves:
    """It throws high enough for all the throws and catches that are asked for in a row."""
    survey, name, rise = figure.survey, figure.survey.name(row), 0.0
    for goal in later:
        if goal.kind in ("throw", "catch") and goal.target == name:
            rise = max(rise, _SPARE_SHARE * goal.rise + _SPARE)
        elif rise:
            break
    gravity = survey.cast.scene.gravity
    up, speed = unit(scale(gravity, -1.0)), math.sqrt(2.0 * length(gravity) * rise)
    if speed > _FASTEST:
        raise StuckError(f"that rise takes {speed:.1f} m/s, and a hand throws at {_FASTEST:g} m/s")
    yield from pick_up(figure, row, later)
    side, flight = figure.working, survey.world.view(row, Flight)
    if len(holders_of(figure, row)) > 1:
        raise StuckError(f'"{name}" is too heavy for one hand to throw')
    height = _SWING + speed * _STEADY_TICKS * DT + rise
    yield from carry(figure, row, _clear_columns(figure, row, scale(up, height + _HEADROOM)), NONE)
    figure.focus = along(survey.frame(row)[0], up, _SWING + 0.5 * rise)
    yield from figure.wait(0.3)

    yield from _swing(figure, side, up, speed)
    figure.input.hands[side].squeeze = 0.0
    waiting = survey.middle(row)
    seconds = min(_FOLLOW_THROUGH, speed / length(gravity))
    yield from _follow_through(figure, side, scale(up, speed), waiting, seconds)

    def arriving() -> bool:
        above = dot(sub(survey.middle(row), waiting), up)
        return not flight.flying or (flight.climb < 0.0 and above < -2.0 * flight.climb * DT)

    yield from figure.wait(1.0 + 2.0 * speed / length(gravity), arriving)
    yield from figure.squeeze(side, 1.0, 0.3)
    if survey.grip(side).held != row:
        yield from let_go(figure, side)
        raise StuckError(f'"{name}" rose {flight.apex_rise:.3f} m, and missed the waiting hand')


def _clear_columns(figure: Figure, row: int, column: Vec) -> list[Frame]:
    """Places before the body with nothing over them."""
    side, orientation = figure.working, intended(figure, row)
    chest, here = figure.shoulder(side), figure.survey.frame(row)[0]
    offsets = product((-0.3, -0.1, 0.1), (-0.55, -0.3, 0.2), (-0.1, 0.2, -0.4))
    spots = [*(add(chest, (x, y, z)) for y, z, x in offsets), here]

    for probe, spot in product(figure.survey.probes(side), spots):
        ends = (hand_for(figure, side, (at, orientation)) for at in (spot, add(spot, column)))
        if probe.clear(*ends):
            return [(spot, orientation)]
    name = figure.survey.name(row)
    raise StuckError(f'no place has the {length(column):.2f} m of headroom to throw "{name}"')


def _swing(figure: Figure, side: int, up: Vec, speed: float) -> Moves:
    ticks = math.ceil(2.0 * _SWING / speed * TICK_RATE)
    for tick in range(1, ticks + _STEADY_TICKS + 1):
        position, orientation = figure.hands[side]
        figure.put(side, (along(position, up, speed * min(tick / ticks, 1.0) * DT), orientation))
        yield


def _follow_through(figure: Figure, side: int, velocity: Vec, end: Vec, seconds: float) -> Moves:
    """A cubic that leaves at the hand's velocity and comes to rest at `end`."""
    (start, orientation), ticks = figure.hands[side], math.ceil(seconds * TICK_RATE)
    for tick in range(1, ticks + 1):
        time = tick / ticks
        place = mix(start, end, time * time * (3.0 - 2.0 * time))
        figure.put(side, (along(place, velocity, tick * DT * (1.0 - time) ** 2), orientation))
        yield
