"""Where an entity is."""

from drillbay.ecs import Component, Floats
from drillbay.kernels.rotation import UPRIGHT, Frame


class Pose(Component):
    position = Floats(3, "m, world")
    orientation = Floats(4, "quaternion, world", UPRIGHT)
    last_position = Floats(3, "m, world, one tick ago: frames are drawn between the two")
    last_orientation = Floats(4, "quaternion, world, one tick ago", UPRIGHT)

    @property
    def frame(self) -> Frame:
        x, y, z = self.position.tolist()
        qx, qy, qz, qw = self.orientation.tolist()
        return (x, y, z), (qx, qy, qz, qw)
