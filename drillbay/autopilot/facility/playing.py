"""Plays a facility's steps, wherever their branches and timers lead."""

from contextlib import suppress

from drillbay.autopilot.facility.goals import Goals
from drillbay.autopilot.facility.hands import Hands
from drillbay.autopilot.facility.walker import Walker
from drillbay.autopilot.figure import Moves, StuckError
from drillbay.components.input import Command
from drillbay.formats.facility.procedure import ProcedureStep
from drillbay.sim.simulation import Simulation

_READING_SECONDS = 0.3
_TRIES = 2
_TOURED = 12  # spaces, at most


class FacilityPlayer:
    def __init__(self, sim: Simulation, walker: Walker) -> None:
        self._sim, self._walker, self._hands = sim, walker, Hands(sim, walker)
        self._goals = Goals(sim, walker, self._hands)

    def play(self) -> Moves:
        if not self._sim.pack.steps:
            yield from _tour(self._sim, self._hands)
        while self._sim.progress.step:
            yield from self.take_step()

    def take_step(self) -> Moves:
        progress = self._sim.procedure
        if progress is None or progress.open is None:
            return
        visits = len(progress.path)
        for _ in _visit(self._sim, self._walker, self._goals, progress.open):
            yield
            if len(progress.path) != visits:
                break
        self._walker.let_go()


def _visit(sim: Simulation, walker: Walker, goals: Goals, step: ProcedureStep) -> Moves:
    goal, progress = step.step.goal, sim.procedure
    assert progress is not None
    try:
        yield from walker.wait(_READING_SECONDS)
        if progress.narrative and progress.narrative.stop == "dismissable":
            yield from walker.send(Command.DISMISS)
        for _ in range(_TRIES):
            yield from goals.plans[goal.kind](goal)
            yield from walker.wait(_READING_SECONDS)
        raise StuckError("its goal was acted out, and the step still did not pass")
    except StuckError:
        if not step.optional:
            raise
    yield from walker.send(Command.SKIP)


def _tour(sim: Simulation, hands: Hands) -> Moves:
    """Of a layout with no steps. It passes by a space that has no way in."""
    plan = sim.pack.scene.floorplan
    for space in plan.spaces[:_TOURED] if plan else ():
        with suppress(StuckError):
            yield from hands.travel.enter(space.id)
