"""A piece of equipment that moves on its unit as values change: a door, a lever, a fork."""

import numpy as np

from drillbay.ecs import Component, Flag, Float, Floats, Int, Link, PoolKind
from drillbay.kernels.rotation import UPRIGHT

STIRRING = PoolKind("stirring mounts", np.dtype("<i8"))
"""The rows of those that may move in this tick, in rising order. No other costs anything."""


class Mount(Component):
    parent = Link("what it is mounted on, which has a lower row")
    position = Floats(3, "m, in the parent's frame: with `orientation`, its pose at rest")
    orientation = Floats(4, "quaternion, in the parent's frame", UPRIGHT)
    start = Floats(6, "m and rad, in its frame at rest: the offset and Euler angles that it left")
    end = Floats(6, "the same, for where it is going")
    share = Float("0 to 1: how far it has got", 1.0)
    seconds = Float("s that the whole way takes")
    base_position = Floats(3, "m, world: with `base_orientation`, its parent when it last moved")
    base_orientation = Floats(4, "quaternion, world")
    rides = Flag("its unit can be carried, so it may move at any time")
    shapes = Int("how many its collider has while it can be picked")
