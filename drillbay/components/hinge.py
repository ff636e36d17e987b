"""Levers, wheels and doors that turn about an axis fixed in the world."""

import numpy as np

from drillbay.ecs import Component, Flag, Float, Floats, Int, PoolKind
from drillbay.kernels.rotation import UPRIGHT

TORQUES = PoolKind("torques", np.dtype("<f8"))


class Hinge(Component):
    """It turns about the entity's position."""

    axis = Floats(3, "unit vector, world")
    rest = Floats(4, "quaternion, world: the orientation at angle 0", UPRIGHT)
    inertia = Float("kg m^2 about the axis", 0.01)
    low = Float("rad, lower limit")
    high = Float("rad, upper limit")
    first = Int("index of its first sample in the pool of torques, which are N m")
    count = Int("samples, spread evenly from `low` to `high`")
    seat = Float("rad, where it latches")
    seat_tolerance = Float("rad; negative for a hinge with no latch", -1.0)
    enabled = Flag("false holds it fast", 1)
    latched = Flag("it has seated, for good")
    angle = Float("rad")
    speed = Float("rad/s")
    still = Float("s since it last moved", 1.0)
