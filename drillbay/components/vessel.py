"""A tube that scoops regolith, and the lid that seals it."""

import numpy as np

from drillbay.ecs import Component, Flag, Float, Floats, Int, Link, World
from drillbay.kernels.rotation import UPRIGHT


class Vessel(Component):
    """Its bore lies along the entity's Y. Its `Body` always includes the contents."""

    radius = Float("m, of the bore")
    bottom = Float("m, in the entity's frame: the height at which the bore starts")
    mouth = Float("m, in the entity's frame: the height at which it opens")
    capacity = Float("kg that fill it")
    contents = Float("kg")
    spilled = Float("kg that it cut and did not take in, or has poured out")
    empty_mass = Float("kg without the contents, and with the lid once that is sealed", 1.0)
    empty_centre = Floats(3, "m, of that mass, in the entity's frame")
    empty_inertia = Floats((3, 3), "kg m^2 about that centre, in the entity's frame", np.eye(3))

    lid = Link("what seals it. Once it has, its own body is PARKED and counts for nothing")
    lid_shapes = Int("copies of the lid's shapes that follow the collider's run, then one speck")
    position = Floats(3, "m: with `orientation`, the sealed lid's pose in the entity's frame")
    orientation = Floats(4, "quaternion, in the entity's frame", UPRIGHT)
    most_distance = Float("m from its seat within which the lid seals")
    most_angle = Float("rad from the axis within which it seals")
    least_force = Float("N with which lid and vessel must press on each other")
    least_contents = Float("kg without which the lid does not seat")
    refused = Float("s for which the lid has been at its seat without sealing")
    sealable = Flag("false keeps the lid from seating", 1)
    sealed = Flag("the lid is part of it for good")
    seal_distance = Float("m from the lid to its seat. The three stop changing at the seal")
    seal_angle = Float("rad between the lid's axis and the bore's")
    seal_force = Float("N with which they pressed on each other in the last tick")


def seated_lids(world: World) -> dict[int, int]:
    """The row of each lid that has sealed a vessel, with that vessel's."""
    vessels = world.table(Vessel)
    return {int(vessels["lid"][row]): int(row) for row in np.flatnonzero(vessels["sealed"])}
