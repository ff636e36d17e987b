"""A mission's pin, and the pieces of its lockwire."""

import math

from drillbay.components.collider import Collider
from drillbay.ecs import Component, Flag, Float, Floats, Link
from drillbay.kernels.rotation import UPRIGHT


class Pin(Component):
    mouth = Floats(3, "m, world: its position when it is out")
    depth = Floats(3, "m, world: from there to its position when it is in")
    zone = Link("what seats it at the mouth")
    reach = Float("m from the mouth within which it counts as in its hole")
    wanted = Flag("the tasks have it in")
    entered = Flag("it has slid some of the way in, and no hand has moved it since")
    share = Float("0 to 1: how far in it is, if it has no body")


class Severed(Collider):
    """A wire's collider, kept here for while the wire is cut and has none."""


class Tail(Component):
    """It falls from one pose to another, and nothing stops it."""

    age = Float("s since the wire was cut; infinite before that", math.inf)
    seconds = Float("that the fall takes")
    start = Floats(3, "m, world")
    start_orientation = Floats(4, "quaternion, world", UPRIGHT)
    end = Floats(3, "m, world")
    end_orientation = Floats(4, "quaternion, world", UPRIGHT)
