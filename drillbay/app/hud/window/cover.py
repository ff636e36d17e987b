"""How much of the work the window would hide from a place."""

from collections.abc import Iterable

import numpy as np

from drillbay.components.collider import Collider
from drillbay.components.grab import Grabbable
from drillbay.components.pick import Button, Dwell
from drillbay.components.pose import Pose
from drillbay.components.snap import SnapZone
from drillbay.kernels.jit import NONE, Floats, Rows, Table, kernel
from drillbay.kernels.rotation import UPRIGHT, Frame, to_local
from drillbay.kernels.vector import ZERO, Vec, mix, vec
from drillbay.sim.simulation import Simulation

NEEDED = 10.0
"""The cost of hiding a thing that is in the hand, or that the next task names."""
_OTHERS = 3.0
"""That of hiding all else that can be worked."""
_CLEARANCE = 0.05  # m round the window


class Cover:
    def __init__(self, sim: Simulation) -> None:
        self._sim, world = sim, sim.world
        kinds = (Grabbable, Button, SnapZone, Dwell)
        self._others = sorted({row for kind in kinds for row in world.rows(kind, Pose).tolist()})
        self._needed: list[int] | None = None
        self.need(())
        self.cost(ZERO, (ZERO, UPRIGHT), 1.0, 1.0)  # which loads the kernel before play begins

    def need(self, rows: Iterable[int]) -> None:
        if (needed := [row for row in rows if row != NONE]) != self._needed:
            self._needed, others = needed, self._others
            self._rows = np.array(needed + others, np.int64)
            self._costs = np.full(len(self._rows), _OTHERS / max(len(others), 1))
            self._costs[: len(needed)] = NEEDED

    def cost(self, eye: Vec, top: Frame, width: float, height: float) -> float:
        """`top` is the middle of the window's top edge."""
        world, size = self._sim.world, (0.5 * width + _CLEARANCE, height + _CLEARANCE)
        tables = world.table(Pose), world.table(Collider)
        return _hidden(self._rows, self._costs, *tables, eye, top, size)


@kernel
def _hidden(
    rows: Rows,
    costs: Floats,
    poses: Table,
    colliders: Table,
    eye: Vec,
    top: Frame,
    size: tuple[float, float],
) -> float:
    """A thing in front of the window counts too, since it hides the window."""
    total, start = 0.0, to_local(top, eye)
    for index in range(len(rows)):
        collider, point = colliders[rows[index]], vec(poses[rows[index]].position)
        if collider.count:
            point = mix(vec(collider.low), vec(collider.high), 0.5)
        end = to_local(top, point)
        if start[2] > 0.0 and end[2] < start[2] - 1e-6:
            x, y, _ = mix(start, end, start[2] / (start[2] - end[2]))
            if abs(x) < size[0] and -size[1] < y < _CLEARANCE:
                total += costs[index]
    return total
