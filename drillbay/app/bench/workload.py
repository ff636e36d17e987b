"""What is timed: a pack, and an input for each tick."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from drillbay.app.bench.scenes import BenchScene
from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import TICK_RATE, Input


@dataclass(frozen=True)
class Workload:
    scene: BenchScene
    rows: list[NDArray[np.float64]]
    """`Input.values` for each tick, planned beforehand so that planning is not timed."""
    stuck: str | None
    """Where and why the autopilot gave up, if it did."""

    def inputs(self) -> Iterator[Input]:
        given = Input()
        for row in self.rows:
            given.values[:] = row
            yield given


def workload_of(scene: BenchScene) -> Workload:
    if scene.seconds is None:
        return _autopilot_workload(scene)
    inputs = islice(scene.inputs(), round(scene.seconds * TICK_RATE))
    return Workload(scene, [given.values.copy() for given in inputs], None)


def _autopilot_workload(scene: BenchScene) -> Workload:
    sim = scene.simulation()
    pilot, rows = Autopilot(sim), []
    while not sim.finished and (given := pilot.next()) is not None:
        sim.tick(given)
        rows.append(sim.input.values.copy())
    stuck = None if pilot.stuck is None else f'"{pilot.stuck.step}": {pilot.stuck.reason}'
    return Workload(scene, rows, stuck)
