"""The autopilot as one of a team, perhaps far from the host.

Its moves are steered by what they do in the very next tick, which a delay would spoil. So it plays
each turn on a copy of the simulation, and the host gets the same inputs later. Before another
turn it waits for the host to have used them all, and takes up the state that really came of them.
"""

from drillbay.autopilot.figure import Moves, StuckError
from drillbay.autopilot.missions import tidy_for
from drillbay.autopilot.pilot import Autopilot, Stuck
from drillbay.autopilot.turns import doer_of, task_to_do, whose_turn
from drillbay.components.input import Command, Input
from drillbay.sim.simulation import Simulation

_AT_WORK = 0.01
"""It pushes its left stick so far during a turn, which moves nothing, and the others then wait."""
_LOOK_EVERY = 12  # calls


class TeamPilot(Autopilot):
    def __init__(self, sim: Simulation) -> None:
        """`sim` is the shared simulation, as this seat has it. It is only read."""
        self._shared = sim
        super().__init__(sim.twin())
        self._turn: Moves | None = None
        self._began_at: object = None
        self._untidy = self._seen = False
        self._others = [each.copy() for each in sim.inputs]
        self._calls = 0

    def next(self, pending: int = 0) -> Input | None:
        """Call it once a tick. None leaves its last input standing.

        `pending` counts the inputs that it has given and the shared simulation has yet to use.
        """
        if self.stuck or self._shared.finished:
            return None
        if not self._seen:
            self._seen = True
            return self._steered()
        self._calls += 1
        if self._turn is None and not (pending or self._calls % _LOOK_EVERY):
            self._begin_turn()
        return None if self._turn is None else self._play_turn(self._turn)

    def _begin_turn(self) -> None:
        shared, own = self._shared, self._sim
        here = (s for s in range(len(shared.team)) if s not in shared.progress.crew.away)
        pilots = [s for s in here if shared.team[s].played_by == "autopilot" and s != shared.seat]
        if any(shared.inputs[seat].left.stick[0] for seat in pilots):
            return
        mine = whose_turn(shared) == shared.seat
        if mine or self._untidy:
            own.restore(shared.snapshot())
            for other, last in zip(self._others, shared.inputs, strict=True):
                other.values[:], other.command = last.values, Command.NONE
            self._began_at, self._untidy = _position(shared), False
            self._turn = self._take_turn(mine)

    def _take_turn(self, mine: bool) -> Moves:
        own = self._sim
        if mine:
            yield from self._one_step()
        if mission := own.mission:
            tasks = [t for t in mission.phase.tasks if t not in mission.done]
            later = [t.goal for t in tasks if t.kind == "goal" and doer_of(mission, t) == own.seat]
            due = task_to_do(mission)
            task = due if doer_of(mission, due) == own.seat else None
            yield from tidy_for(self._figure, task, later)
        elif not own.procedure:
            yield from self._tidy()

    def _play_turn(self, turn: Moves) -> Input | None:
        own, given = self._sim, self._given
        given.command, place = Command.NONE, own.progress.place
        overtaken = _position(self._shared) != self._began_at == _position(own)
        try:
            goes_on = not (overtaken or own.finished) and next(turn, False) is None
        except StuckError as reason:
            self.stuck, goes_on = Stuck(place.get("step") or place["phase"], str(reason)), False
        if not goes_on:
            self._turn, self._untidy = None, overtaken
            for hand in given.hands:
                hand.trigger, hand.primary, hand.secondary = 0.0, False, False
        given.left.stick[0] = _AT_WORK if goes_on else 0.0
        sent = self._steered()
        self._others[own.seat].values[:] = sent.values
        own.tick(*self._others)
        return sent


def _position(sim: Simulation) -> object:
    """It changes when what is to be done next does."""
    progress = sim.progress
    visits = len(sim.procedure.path) if sim.procedure else 0
    return progress.place, progress.preparing, visits
