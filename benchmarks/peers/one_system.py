"""Our side of a match: one of the liquid's systems, bound to a scene as the schedule binds it."""

from collections.abc import Callable
from typing import Any

from drillbay.ecs import World
from drillbay.kernels.vector import Vec
from drillbay.sim.simulation import DT, Simulation


class OneSystem:
    def __init__(
        self,
        sim: Simulation,
        system: Callable[[Vec, World, float], Callable[[], object]],
        result: Callable[[World], Any],
    ) -> None:
        self._sim, self._system, self._result, self._start = sim, system, result, sim.snapshot()

    def reset(self) -> None:
        self._sim.restore(self._start)
        x, y, z = map(float, self._sim.pack.scene.gravity)
        self._step = self._system((x, y, z), self._sim.world, DT)

    def run(self, ticks: int) -> None:
        step = self._step
        for _ in range(ticks):
            step()

    def result(self) -> Any:
        return self._result(self._sim.world)
