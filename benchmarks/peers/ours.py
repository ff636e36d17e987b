"""Our side of a match: the whole tick of one of `drillbay bench`'s scenes."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from drillbay.app.bench.scenes import BenchScene
from drillbay.components.input import Input
from drillbay.sim.simulation import Simulation


class WholeTick:
    def __init__(self, scene: BenchScene, ticks: int, result: Callable[[Simulation], Any]) -> None:
        self.sim = scene.simulation()
        self._result, self._inputs = result, [Input() for _ in range(ticks)]
        for copy, given in zip(self._inputs, scene.inputs(), strict=False):
            copy.values[:] = given.values
        self._start = self.sim.snapshot()

    def reset(self) -> None:
        self.sim.restore(self._start)
        self.sim.bind()

    def run(self, ticks: int) -> None:
        tick = self.sim.tick
        for given in islice(self._inputs, ticks):
            tick(given)

    def result(self) -> Any:
        return self._result(self.sim)
