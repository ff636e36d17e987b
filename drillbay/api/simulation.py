"""`drillbay.Simulation`: a pack that a program steps, reads and draws."""

import copy
import numbers
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay.app.playthrough import Idle
from drillbay.components.input import Input
from drillbay.ecs import WorldState
from drillbay.errors import UnusableError
from drillbay.formats.mission import Difficulty
from drillbay.formats.pack import Pack, PackSource
from drillbay.sim import simulation
from drillbay.sim.open_world import World

if TYPE_CHECKING:
    from drillbay.api.pictures import Studio


@dataclass(frozen=True, repr=False)
class Snapshot:
    """A copy of a whole world, its plugins' state and its events included. It lives in memory."""

    _state: WorldState
    _inputs: tuple[Input, Input]
    _source: PackSource
    _settings: tuple[int, str]


class Simulation:
    """One attempt at a pack. Any number can live in one process, used from one thread."""

    def __init__(
        self, pack: Pack, *, seed: int = 0, difficulty: Literal["guided", "assessment"] = "guided"
    ) -> None:
        if not isinstance(pack, Pack):
            raise UnusableError(f"{pack!r} is not a pack. Give what drillbay.load_pack returns.")
        if not (isinstance(seed, numbers.Integral) and 0 <= seed < 2**63):
            raise UnusableError(f"the seed {seed!r} is not a whole number from 0 to 2**63 - 1.")
        if difficulty not in get_args(Difficulty):
            raise UnusableError(f'the difficulty {difficulty!r} is not "guided" or "assessment".')
        self._sim: simulation.Simulation = simulation.Simulation(pack, int(seed), difficulty)
        self._idle: Input = Idle(pack.scene).next()
        self._settings: tuple[int, str] = int(seed), difficulty
        self._studio: Studio | None = None
        self.world: World = self._sim.opened()

    @property
    def finished(self) -> bool:
        """The pack's last step has passed. The physics can go on."""
        return self._sim.finished

    @property
    def events(self) -> list[dict[str, Any]]:
        """All so far, oldest first, each with `t` and `type`."""
        return copy.deepcopy([event.as_dict() for event in self._sim.events])

    def standing(self) -> Input:
        """A new input: the trainee stands at the start, with no hands up."""
        return self._idle.copy()

    def step(self, input: Input | None = None, ticks: int = 1) -> None:
        """Runs ticks of 1/240 s, each with this input, or else with `standing()`."""
        if not isinstance(input, Input | None):
            raise UnusableError(f"{input!r} is not an Input. For many ticks, write step(ticks=N).")
        if not (isinstance(ticks, numbers.Real) and ticks >= 0 and ticks % 1 == 0):
            raise UnusableError(
                f"{ticks!r} is not a whole number of ticks. There are 240 a second."
            )
        self._sim.plugins.take_up_writes()
        for _ in range(int(ticks)):
            self._sim.tick(input or self._idle)

    def autopilot(self) -> Iterator[Input]:
        """Yields the input for each next `step`, until the pack is finished.

        It raises `DrillbayError`, with the reason, where the autopilot is stuck.
        """
        from drillbay.autopilot.pilot import Autopilot

        pilot = Autopilot(self._sim)
        while (given := pilot.next()) is not None:
            ticks = self._sim.ticks
            yield given.copy()
            if self._sim.ticks == ticks:
                raise UnusableError("the autopilot plans from what it sees. Step with each input.")
        if stuck := pilot.stuck:
            raise UnusableError(f'the autopilot is stuck at step "{stuck.step}": {stuck.reason}')

    def result(self) -> dict[str, Any]:
        """`outcome`, `score`, `objects` and the rest, as `drillbay run --json` gives them."""
        return copy.deepcopy(self._sim.summary())

    def state_hash(self) -> str:
        return self._sim.state_hash()

    def snapshot(self) -> Snapshot:
        self._sim.plugins.take_up_writes()
        inputs = self._sim.input.copy(), self._sim.acted.copy()
        return Snapshot(self._sim.snapshot(), inputs, self._sim.pack.source, self._settings)

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot of this simulation, or of another that was made alike."""
        if (snapshot._source, snapshot._settings) != (self._sim.pack.source, self._settings):
            raise UnusableError(
                "this snapshot is of another pack, or of other overrides, plugins, seed or "
                "difficulty. Make the simulation as that one was made."
            )
        self._sim.restore(snapshot._state)
        for own, then in zip((self._sim.input, self._sim.acted), snapshot._inputs, strict=True):
            own.values[:] = then.values

    def render(
        self,
        size: tuple[int, int] = (640, 400),
        *,
        eye: ArrayLike | None = None,
        target: ArrayLike | None = None,
    ) -> NDArray[np.uint8]:
        """The scene in sRGB, indexed [row from the top, column, channel]. It needs OpenGL 4.5.

        `size` is the width and the height. The view is the trainee's, unless `eye` says from
        where to look, or `target` at what. It spans 70 degrees from top to bottom.
        """
        from drillbay.api.pictures import Studio

        self._sim.plugins.take_up_writes()
        self._studio = self._studio or Studio(self._sim)
        return self._studio.picture(size, eye, target)
