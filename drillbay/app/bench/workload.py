"""What is timed: a pack, and an input for each tick."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from drillbay.app.bench.scenes import BenchScene
from drillbay.app.playthrough import Idle
from drillbay.autopilot.pilot import Autopilot
from drillbay.components.input import TICK_RATE, Input
from drillbay.formats.pack import Pack
from drillbay.sim.simulation import Simulation


@dataclass(frozen=True)
class Workload:
    pack: Pack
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
    if scene.idle_seconds is None:
        return _autopilot_workload(scene.pack)
    standing = Idle(scene.pack.scene).next().values
    return Workload(scene.pack, [standing] * round(scene.idle_seconds * TICK_RATE), None)


def _autopilot_workload(pack: Pack) -> Workload:
    sim = Simulation(pack)
    pilot, rows = Autopilot(sim), []
    while not sim.finished and (given := pilot.next()) is not None:
        sim.tick(given)
        rows.append(sim.input.values.copy())
    stuck = None if pilot.stuck is None else f'"{pilot.stuck.step}": {pilot.stuck.reason}'
    return Workload(pack, rows, stuck)
