"""Where an entity is."""

import numpy as np
from numpy.typing import NDArray

from drillbay.ecs import Component, Floats
from drillbay.kernels.rotation import UPRIGHT, Frame


class Pose(Component):
    position = Floats(3, "m, world")
    orientation = Floats(4, "quaternion, world", UPRIGHT)
    last_position = Floats(3, "m, world, one tick ago: frames are drawn between the two")
    last_orientation = Floats(4, "quaternion, world, one tick ago", UPRIGHT)

    @property
    def frame(self) -> Frame:
        return plain_frame(self.position, self.orientation)


def plain_frame(position: NDArray[np.float64], orientation: NDArray[np.float64]) -> Frame:
    """Two columns' values as Python floats, which are quicker than numpy's outside a kernel."""
    return tuple(position.tolist()), tuple(orientation.tolist())


class Masonry(Component):
    """A facility's building or decoration. It never moves, so its pose is not watched."""
