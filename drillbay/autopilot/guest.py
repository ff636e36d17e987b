"""`drillbay.Pilot`: the autopilot's moves, for a plugin's goal to act itself out with."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from drillbay.autopilot.figure import Figure, Moves, StuckError
from drillbay.autopilot.handling import free_hand, pick_up, put_down
from drillbay.autopilot.pointing import press
from drillbay.components.input import TICK_RATE
from drillbay.formats.pack import Goal
from drillbay.formats.plugin import failure
from drillbay.kernels.jit import NONE
from drillbay.kernels.rotation import normalised
from drillbay.sim.open_world import World
from drillbay.sim.simulation import Simulation

_PATIENCE = 300
"""Seconds for which a plugin may act out one goal."""


class Pilot:
    """Each move is used as `yield from pilot.move(...)`, and works one hand at a person's speed."""

    def __init__(self, figure: Figure, world: World, later: Sequence[Goal]) -> None:
        self._figure, self._later = figure, later
        self.world = world
        """Read-only."""

    @property
    def hand(self) -> int:
        """The row of the hand that it last used."""
        return self.world.hands[self._figure.working]

    def pick_up(self, id: str) -> Iterator[None]:
        yield from pick_up(self._figure, self.world.row(id), self._later)

    def put_down(self) -> Iterator[None]:
        figure = self._figure
        if figure.survey.grip(figure.working).held != NONE:
            yield from put_down(figure, figure.working, self._later)

    def press(self, id: str) -> Iterator[None]:
        yield from press(self._figure, self.world.row(id), self._later)

    def free_hand(self, near: ArrayLike) -> Iterator[None]:
        """Goes on with an empty hand: the nearer to a place, if both are."""
        x, y, z = np.asarray(near, float).tolist()
        yield from free_hand(self._figure, (x, y, z), self._later)

    def move(self, position: ArrayLike, orientation: ArrayLike | None = None) -> Iterator[None]:
        """Takes the hand there, round whatever is in the way of it or of what it holds."""
        figure, (x, y, z) = self._figure, np.asarray(position, float).tolist()
        turn = figure.hands[figure.working][1]
        if orientation is not None:
            qx, qy, qz, qw = np.asarray(orientation, float).tolist()
            turn = normalised((qx, qy, qz, qw))
        figure.focus = x, y, z
        yield from figure.travel(figure.working, [((x, y, z), turn)])

    def squeeze(self, amount: float) -> Iterator[None]:
        yield from self._figure.squeeze(self._figure.working, amount, 0.1)

    def trigger(self, amount: float) -> Iterator[None]:
        self._figure.input.hands[self._figure.working].trigger = amount
        yield from self._figure.wait(0.1)

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> Iterator[None]:
        yield from self._figure.wait(seconds, until)


def act_out(figure: Figure, sim: Simulation, goal: Goal, later: Sequence[Goal]) -> Moves:
    """Follows the goal's own plan, which may be endless, until the goal is met."""
    pilot = Pilot(figure, sim.plugins.looking(goal.plugin), later)
    try:
        if (plan := goal.custom.play(pilot)) is None:
            raise StuckError("its `play` yields nothing. Write `yield from` before each move")
        for tick, _ in enumerate(plan):
            yield
            if sim.progress.goal is not goal:
                break
            if tick >= _PATIENCE * TICK_RATE:
                raise StuckError(f"its plugin acted for {_PATIENCE} s, and it did not pass")
    except StuckError:
        raise
    except Exception as error:
        raise failure(goal.plugin, error) from error
    for side, hand in enumerate(figure.input.hands):
        hand.trigger = 0.0
        if figure.survey.grip(side).held == NONE:
            hand.squeeze = 0.0
