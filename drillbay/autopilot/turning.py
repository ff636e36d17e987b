"""Plans for levers and wheels."""

from collections.abc import Sequence

from drillbay.autopilot.figure import Figure, Moves, StuckError
from drillbay.autopilot.handling import free_hand, let_go, put_down, take
from drillbay.components.grab import Grabbable
from drillbay.components.hinge import TORQUES, Hinge
from drillbay.components.line import Line
from drillbay.formats.pack import Goal
from drillbay.kernels.hinge import FULL_LAG, resisting_torque
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import about, rotate
from drillbay.kernels.scalar import clamp, lerp
from drillbay.kernels.vector import across, add, length, sub
from drillbay.sim.simulation import DT

_PULL_SPEED, _FASTEST_TURN = 0.35, 1.5  # m/s and rad/s
_STALLED = 2.0  # s without progress


def turn(figure: Figure, row: int, angle: float, tolerance: float, later: Sequence[Goal]) -> Moves:
    """Grips as far out as it can, with a second hand if one is too weak."""
    survey, name = figure.survey, figure.survey.name(row)
    hinge, pivot = survey.world.view(row, Hinge), survey.frame(row)[0]
    x, y, z = hinge.axis.tolist()
    axis = x, y, z
    if hinge.latched or not hinge.enabled:
        raise StuckError(f'"{name}" is latched or held fast at {hinge.angle:.3f} rad')
    points = sorted(survey.handholds(row), key=lambda p: -length(across(sub(p, pivot), axis)))[:2]
    radius = max(length(across(sub(points[0], pivot), axis)), 1e-3)
    one_hand = radius * survey.world.view(row, Grabbable).max_force
    needed = _peak_torque(figure, hinge, angle, tolerance)
    if needed >= 2.0 * one_hand:
        raise StuckError(
            f'"{name}" resists with {needed:.1f} N m, and two hands at {radius:.2f} m '
            f"from its axis give {2.0 * one_hand:.1f} N m"
        )
    yield from free_hand(figure, points[0], later)
    sides = [figure.working] if needed < 0.97 * one_hand else [figure.working, 1 - figure.working]
    for side in sides:
        if survey.grip(side).held != NONE:
            yield from put_down(figure, side, later)
        yield from take(figure, side, row, points)

    starts = {side: figure.hands[side] for side in sides}
    origin = pulled = furthest = hinge.angle
    rate, lead, idle = min(_PULL_SPEED / radius, _FASTEST_TURN), 2.0 * FULL_LAG / radius, 0.0
    while abs(hinge.angle - angle) > 0.5 * tolerance and not hinge.latched and idle < _STALLED:
        pulled += clamp(10.0 * (angle - hinge.angle), -rate, rate) * DT
        pulled = clamp(pulled, hinge.angle - lead, hinge.angle + lead)
        for side, (position, orientation) in starts.items():
            offset = tuple(survey.grip(side).offset.tolist())
            spoke = rotate(about(axis, pulled - origin), sub(add(position, offset), pivot))
            figure.put(side, (sub(add(pivot, spoke), offset), orientation))
        figure.focus = figure.hands[sides[0]][0]
        moved = abs(hinge.angle - furthest) > 1e-3
        furthest, idle = (hinge.angle, 0.0) if moved else (furthest, idle + DT)
        yield
    yield from let_go(figure, *sides)
    if abs(hinge.angle - angle) > tolerance:
        raise StuckError(f'"{name}" stopped at {hinge.angle:.3f} rad, short of {angle:.3f} rad')


def bleed(figure: Figure, goal: Goal, later: Sequence[Goal]) -> Moves:
    """Brings a line under the goal's pressure, if it is not already."""
    survey = figure.survey
    line = survey.view(goal.line, Line)

    def low() -> bool:
        return line.pressure < goal.below

    if low():
        return
    if not line.isolated or line.bleed == NONE:
        lack = "has no bleed valve" if line.isolated else "has not been isolated"
        raise StuckError(f'"{goal.line}" is at {line.pressure:.3f} bar, and {lack}')
    if not line.venting:
        valve = survey.world.view(line.bleed, Hinge)
        wide_open = valve.high if valve.high >= -valve.low else valve.low
        yield from turn(figure, line.bleed, wide_open, 0.1 * abs(wide_open), later)
        yield from figure.travel(figure.working, [figure.rest(figure.working)])
    for spec in survey.objects.values():
        if spec.gauge and spec.gauge.line == goal.line:
            figure.focus = spec.position
    yield from figure.wait(min(30.0 / line.bleed_rate, 3600.0), low)
    if not low():
        raise StuckError(f'"{goal.line}" was still at {line.pressure:.3g} bar after bleeding')


def _peak_torque(figure: Figure, hinge: Hinge, angle: float, tolerance: float) -> float:
    curve = figure.survey.world.pool(TORQUES).items[hinge.first : hinge.first + hinge.count]
    enough = clamp(hinge.angle, angle - tolerance, angle + tolerance)
    angles = (lerp(hinge.angle, enough, step / 200) for step in range(201))
    return max(resisting_torque(curve, a - hinge.low, hinge.high - hinge.low) for a in angles)
