"""Plans for a mission's tools: touching a target with one, and turning a nut in strokes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from drillbay.autopilot.figure import STROKE, Figure, Moves, StuckError
from drillbay.autopilot.handling import carry, feel_the_way, hand_for, intended, pick_up
from drillbay.components.tool import Tool
from drillbay.components.touching import Touchable
from drillbay.formats.mission import Task
from drillbay.formats.pack import Goal
from drillbay.kernels.jit import NONE
from drillbay.kernels.job import square_to
from drillbay.kernels.ratchet import LEASH
from drillbay.kernels.rotation import Frame, about, multiply, rotate, turn_between
from drillbay.kernels.scalar import PI
from drillbay.kernels.touching import AT_WORK
from drillbay.kernels.vector import Vec, Y, add, along, dot, length, sub, unit, vec
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.tools import turning_axis, turns_done, working_pose
from drillbay.sim.probe import Probe
from drillbay.sim.simulation import DT

_SWEEPS = (2.0 * PI / 3.0, PI / 2.0, PI / 3.0, PI / 6.0)
"""Radians a stroke, the widest that has room first."""
_STROKE_SPEED = 3.0  # rad/s, on average
_WAYS = 12  # round the target
_STANDOFF = 0.75 * AT_WORK
_TRIES = 3


class _Approach(NamedTuple):
    pose: Frame
    """Of the tool on its target, in the middle of a stroke."""
    out: Vec
    """The way back along its handle."""
    sweep: float

    def backed(self, by: float) -> Frame:
        return along(self.pose[0], self.out, by), self.pose[1]


def use_tool(figure: Figure, task: Task, progress: MissionProgress, later: Sequence[Goal]) -> Moves:
    survey, goal = figure.survey, task.goal
    row, tool = survey.cast.rows[goal.tool], survey.view(goal.tool, Tool)
    tried: list[Vec] = []

    def done() -> bool:
        return task not in progress.open

    def arrived() -> bool:
        return done() or (goal.kind == "turn" and tool.seat == survey.cast.rows[goal.target])

    for _ in range(_TRIES):
        yield from pick_up(figure, row, later)
        side, figure.focus = figure.working, turning_axis(survey, task)[0]
        fresh = (a for a in _approaches(figure, task) if all(dot(a.out, t) < 0.7 for t in tried))
        if done() or (approach := next(fresh, None)) is None:
            break
        tried.append(approach.out)
        standoffs = [approach.backed(_STANDOFF * times) for times in (2, 1, 4, 8, 16)]
        try:
            yield from carry(figure, row, standoffs, NONE)
        except StuckError:
            yield from feel_the_way(figure, row, standoffs[0])
        yield from figure.glide(side, hand_for(figure, side, approach.pose))
        yield from figure.wait(0.5, arrived)
        if arrived() and not done():
            yield from _stroke(figure, task, approach.sweep, done)
        if survey.grip(side).held == row:
            clear = LEASH + AT_WORK + length(vec(survey.view(goal.target, Touchable).extent))
            yield from _withdraw(figure, approach, clear)
        if done():
            return
    if done():
        return
    if not tried:
        raise StuckError(
            f'"{goal.tool}" cannot get to "{goal.target}" without entering a safety zone '
            "or pressing a button"
        )
    if turned := turns_done(survey, task):
        raise StuckError(f'"{goal.target}" stopped after {turned:.2f} of {abs(goal.turns):g} turns')
    raise StuckError(f'"{goal.tool}" was stopped short of "{goal.target}" from {len(tried)} sides')


def _approaches(figure: Figure, task: Task) -> Iterator[_Approach]:
    """Those with room for the tool come first, and then those that only make no mistake."""
    survey, side = figure.survey, figure.working
    poses = _poses(figure, task)
    roomy, harmless = survey.round_the_work(side, survey.cast.rows[task.goal.target])
    for probe in (roomy, harmless):
        for sweep in _SWEEPS if task.goal.kind == "turn" else (0.0,):
            for pose, out in poses:
                approach = _Approach(pose, out, sweep)
                if _has_room(figure, task, approach, probe, harmless):
                    yield approach


def _poses(figure: Figure, task: Task) -> list[tuple[Frame, Vec]]:
    """Those nearest the body and the wrist's present turn first."""
    survey, goal = figure.survey, task.goal
    (centre, axis), now = turning_axis(survey, task), intended(figure, survey.cast.rows[goal.tool])
    toward_body = unit(sub(figure.shoulder(figure.working), centre))
    first = square_to(toward_body, axis)
    ways = [rotate(about(axis, 2.0 * PI * step / _WAYS), first) for step in range(_WAYS)]
    if goal.kind != "turn":
        ways += [toward_body, Y, *(unit(add(way, Y)) for way in ways)]
    ranked = []
    for way in ways:
        position, orientation = working_pose(survey, task, toward=add(centre, way))
        over = _swung((position, orientation), centre, way, PI)
        for pose in ((position, orientation), over):
            if (turn := length(turn_between(now, pose[1]))) <= STROKE:
                ranked.append((turn - 2.0 * dot(way, toward_body), pose, way))
    return [(pose, way) for _, pose, way in sorted(ranked)]


def _has_room(figure: Figure, task: Task, approach: _Approach, probe: Probe, safe: Probe) -> bool:
    """`probe` has the tool a little back from its target, which other things may crowd."""
    side, (centre, axis) = figure.working, turning_axis(figure.survey, task)
    angles = [approach.sweep * (step / 8.0 - 0.5) for step in range(9)]
    for each, back in ((probe, _STANDOFF), (safe, 0.0)):
        start, out = (hand_for(figure, side, approach.backed(by)) for by in (back, 3 * _STANDOFF))
        arc = [_swung(start, centre, axis, angle) for angle in angles]
        if not (each.clear(start, out) and all(each.clear(*step) for step in pairwise(arc))):
            return False
    return True


def _stroke(figure: Figure, task: Task, sweep: float, done: Callable[[], bool]) -> Moves:
    """Swings the handle round the nut and back, for as long as that gains anything."""
    survey, side = figure.survey, figure.working
    middle, (centre, axis), angle = figure.hands[side], turning_axis(survey, task), 0.0

    def swing(end: float, until: Callable[[], bool]) -> Moves:
        nonlocal angle
        start = angle
        ticks = round((abs(end - start) / _STROKE_SPEED + 0.1) / DT)
        for tick in range(1, ticks + 1):
            if until():
                return
            time = tick / ticks
            angle = start + (end - start) * time * time * (3.0 - 2.0 * time)
            figure.put(side, _swung(middle, centre, axis, angle))
            yield

    before = -1.0
    while not done() and before < (before := turns_done(survey, task)):
        yield from swing(-0.5 * sweep, done)
        yield from swing(0.5 * sweep, done)
    yield from figure.wait(0.3)
    yield from swing(0.0, lambda: False)


def _withdraw(figure: Figure, approach: _Approach, by: float) -> Moves:
    """Straight back, as far as that is safe."""
    side = figure.working
    start, careful = figure.hands[side], figure.survey.round_the_work(side, NONE)[1]
    ends = [(along(start[0], approach.out, share * by), start[1]) for share in (1.0, 0.75, 0.5)]
    yield from figure.glide(side, next((e for e in ends if careful.clear(start, e)), ends[-1]))
    yield from figure.wait(0.2)


def _swung(frame: Frame, centre: Vec, axis: Vec, angle: float) -> Frame:
    turn = about(axis, angle)
    return add(centre, rotate(turn, sub(frame[0], centre))), multiply(turn, frame[1])
