"""Works equipment until a goal is met, in any kind of pack."""

from collections.abc import Callable
from typing import Any

from drillbay.autopilot.figure import Moves, StuckError
from drillbay.autopilot.workings import Move, Weigh, Workings
from drillbay.formats.pack import Goal
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.events import Event
from drillbay.scenario.procedure.finding import Finding
from drillbay.sim.simulation import Simulation

_MOST_PLANS = 8


def work(
    sim: Simulation,
    goal: Goal,
    make: Callable[[Move], Moves],
    *,
    can: Callable[[Move], bool] = lambda move: move.verb == "click",
    weigh: Weigh | None = None,
    rank: Callable[[Values], Any] | None = None,
) -> Moves:
    """Where a move cannot be made, it plans again without it. See `Workings` for the rest."""
    assert sim.equipment is not None
    refused: dict[Move, StuckError] = {}
    for _ in range(_MOST_PLANS):
        workings = Workings(sim.progress.values, sim.equipment.owners)
        moves = [move for move in workings.moves_for(goal) if can(move)]
        moves = [move for move in moves if move not in refused]
        plan = workings.plan(moves, weigh or (lambda event: meets(goal, event)), rank)
        if plan is None:
            break
        for move in plan:
            try:
                yield from make(move)
            except StuckError as reason:
                refused[move] = reason
                break
            if sim.progress.goal is not goal:
                return
        else:
            return
    raise next(iter(refused.values()), None) or workings.why_not(goal)


def meets(goal: Goal, event: Event) -> Finding | None:
    """For a supposed event, where no judge of mistakes is at hand."""
    fields = event.fields
    there = (fields.get("object"), fields.get("key")) == goal.address
    if goal.blocked:
        met = event.type == "blocked" and there and fields["by"] == "trainee"
    elif goal.value is None:
        met = event.type == "worked" and (there or fields["target"] == goal.target)
    else:
        met = event.type in ("worked", "applied", "hotspotChanged") and there
        met = met and fields["value"] == goal.value
    return Finding(True, {}) if met else None
