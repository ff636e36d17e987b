"""Plans for a mission's tools: touching a target with one, and turning a nut in strokes."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from drillbay.autopilot.figure import Figure, Moves, StuckError
from drillbay.autopilot.handling import carry, feel_the_way, hand_for, intended, pick_up
from drillbay.components.tool import Tool
from drillbay.components.touching import Touchable
from drillbay.formats.mission import Task
from drillbay.formats.pack import Goal
from drillbay.kernels.approach import AT_WORK
from drillbay.kernels.jit import NONE
from drillbay.kernels.ratchet import LEASH
from drillbay.kernels.vector import Vec, along, dot, length, vec
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.tools import turning_axis, turns_done
from drillbay.sim.approach import STANDOFF, Approach, approaches, probes_at_work, swung
from drillbay.sim.probe import Probe
from drillbay.sim.simulation import DT

_STROKE_SPEED = 3.0  # rad/s, on average
_TRIES, _SIDES, _CANDIDATES = 3, 5, 100
_ALIKE = 0.7  # the cosine between two sides that count as one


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
        grip, body = survey.grip(side), figure.shoulder(side)
        found = approaches(survey, task, grip, intended(figure, row), body)
        sides = _unlike(found, tried)
        if done() or not sides:
            break
        approach = yield from _line_up(figure, row, sides)
        tried.append(approach.out)
        yield from figure.glide(side, hand_for(figure, side, approach.pose), done)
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


def _unlike(found: Iterator[Approach], tried: Sequence[Vec]) -> list[Approach]:
    """The first few from sides that differ from each other, and from those that were tried."""
    chosen: list[Approach] = []
    for approach in islice(found, _CANDIDATES):
        if all(dot(approach.out, out) < _ALIKE for out in (*tried, *(a.out for a in chosen))):
            chosen.append(approach)
        if len(chosen) == _SIDES:
            break
    return chosen


def _line_up(
    figure: Figure, row: int, sides: Sequence[Approach]
) -> Generator[None, None, Approach]:
    """Brings the tool near its target on the first side that has a way to it."""
    side, harmless = figure.working, _harmless(figure)
    for approach in sides:
        on_it = hand_for(figure, side, approach.pose)
        standoffs = [approach.backed(STANDOFF * times) for times in (2, 1, 4, 8, 16)]
        standoffs = [s for s in standoffs if harmless.clear(hand_for(figure, side, s), on_it)]
        with suppress(StuckError):
            yield from carry(figure, row, standoffs or [approach.backed(STANDOFF)], NONE)
            return approach
    yield from feel_the_way(figure, row, sides[0].backed(STANDOFF))
    return sides[0]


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
            figure.put(side, swung(middle, centre, axis, angle))
            yield

    before = -1.0
    while not done() and before < (before := turns_done(survey, task)):
        yield from swing(-0.5 * sweep, done)
        yield from swing(0.5 * sweep, done)
    yield from figure.wait(0.3)
    yield from swing(0.0, lambda: False)


def _withdraw(figure: Figure, approach: Approach, by: float) -> Moves:
    """Straight back, as far as that is safe."""
    side = figure.working
    start, careful = figure.hands[side], _harmless(figure)
    ends = [(along(start[0], approach.out, share * by), start[1]) for share in (1.0, 0.75, 0.5)]
    yield from figure.glide(side, next((e for e in ends if careful.clear(start, e)), ends[-1]))
    yield from figure.wait(0.2)


def _harmless(figure: Figure) -> Probe:
    return probes_at_work(figure.survey, figure.survey.grip(figure.working), NONE)[1]
