"""How much of the work the window would hide from a place."""

from collections.abc import Iterable

import numpy as np

from drillbay.components.collider import Collider
from drillbay.components.grab import Grabbable
from drillbay.components.pick import Button, Dwell
from drillbay.components.pose import Pose
from drillbay.components.snap import SnapZone
from drillbay.formats.engine import engine_cuts
from drillbay.kernels.jit import NONE, Floats, Rows, Table, kernel
from drillbay.kernels.rotation import UPRIGHT, Frame, to_local
from drillbay.kernels.vector import ZERO, Vec, mix, vec
from drillbay.sim.simulation import Simulation

NEEDED = 10.0
"""The cost of hiding a thing that is in the hand, or that the next task names."""
_OTHERS = 3.0
"""That of hiding all else that can be worked."""
_CLEARANCE = 0.05  # m round the window
_SUBTITLE = (0.2, 0.22)
"""Metres, at the window's distance, that one reaches to each side of the work and above it."""
_ENGINE, _ENGINE_POINTS = 2.5, 7
"""The cost of hiding all of the engine, and the points along it that share that."""


class Cover:
    def __init__(self, sim: Simulation) -> None:
        self._sim, world = sim, sim.world
        kinds = (Grabbable, Button, SnapZone, Dwell)
        self._others = sorted({row for kind in kinds for row in world.rows(kind, Pose).tolist()})
        self._needed: list[int] | None = None
        self._engine = _along_engine(sim)
        self.show(None, opened=False)
        self.need(())
        self.cost(ZERO, (ZERO, UPRIGHT), 1.0, 1.0)  # which loads the kernel before play begins

    def need(self, rows: Iterable[int]) -> None:
        if (needed := [row for row in rows if row != NONE]) != self._needed:
            self._needed, others = needed, self._others
            self._rows = np.array(needed + others, np.int64)
            self._costs = np.full(len(self._rows), _OTHERS / max(len(others), 1))
            self._costs[: len(needed)] = NEEDED

    def show(self, work: Vec | None, opened: bool) -> None:
        """`work` has a subtitle over it. `opened` is whether the engine's insides are on view."""
        each = NEEDED / 3 if opened else _ENGINE / _ENGINE_POINTS
        sights = [(*point, each, 0.0, 0.0) for point in self._engine]
        sights += [(*work, NEEDED, *_SUBTITLE)] if work else []
        self._sights = np.array(sights, np.float64).reshape(-1, 6)

    def cost(self, eye: Vec, top: Frame, width: float, height: float) -> float:
        """`top` is the middle of the window's top edge."""
        world, size = self._sim.world, (0.5 * width + _CLEARANCE, height + _CLEARANCE)
        tables = world.table(Pose), world.table(Collider)
        return _hidden(self._rows, self._costs, self._sights, *tables, eye, top, size)


def _along_engine(sim: Simulation) -> list[Vec]:
    """Points on the long axis of the box round it."""
    mission, colliders = sim.pack.mission, sim.world.table(Collider)
    cuts = engine_cuts(sim.cast.scene, mission) if mission else ()
    solid = colliders[[sim.cast.rows[cut.spec.id] for cut in cuts if not cut.stand]]
    if not len(solid := solid[solid["count"] > 0]):
        return []
    low, high = solid["low"].min(axis=0), solid["high"].max(axis=0)
    middle, reach = (low + high) / 2, (high - low) * (np.arange(3) == np.argmax(high - low))
    return [vec(middle + share * reach) for share in np.linspace(-0.4, 0.4, _ENGINE_POINTS)]


@kernel
def _crosses(start: Vec, end: Vec, size: tuple[float, float]) -> bool:
    if start[2] <= 0.0 or end[2] >= start[2] - 1e-6:
        return False
    x, y, _ = mix(start, end, start[2] / (start[2] - end[2]))
    return abs(x) < size[0] and -size[1] < y < _CLEARANCE


@kernel
def _hidden(
    rows: Rows,
    costs: Floats,
    sights: Floats,
    poses: Table,
    colliders: Table,
    eye: Vec,
    top: Frame,
    size: tuple[float, float],
) -> float:
    """A thing in front of the window counts too, since it hides the window.

    A row of `sights` is a point, its cost, and how far it reaches aside and up.
    """
    total, start = 0.0, to_local(top, eye)
    for index in range(len(rows)):
        collider, point = colliders[rows[index]], vec(poses[rows[index]].position)
        if collider.count:
            point = mix(vec(collider.low), vec(collider.high), 0.5)
        if _crosses(start, to_local(top, point), size):
            total += costs[index]
    for sight in sights:
        if _crosses(start, to_local(top, vec(sight)), (size[0] + sight[4], size[1] + sight[5])):
            total += sight[3]
    return total
