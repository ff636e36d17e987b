"""Zones that seat parts, and the parts that they accept."""

import numpy as np

from drillbay.ecs import Component, Flag, Float, Floats, Int, Link, PoolKind, World
from drillbay.kernels.rotation import UPRIGHT

SOCKETS = PoolKind("sockets", np.dtype("<i8"))
"""Rows of snap zones. Each part owns a run of them."""


class SnapZone(Component):
    """Its `Pose` is the seat."""

    enabled = Flag("false refuses every part", 1)
    radius = Float("m: a part's position must be nearer than this")
    oriented = Flag("parts take the zone's orientation, not their own upright one")
    tolerance = Float("rad that a part may be turned from its seat", 4.0)
    axis = Floats(3, "unit vector in the part's frame that must line up; zero compares all three")
    hold = Flag("it takes a part out of the hand, and never a loose one")
    locks = Flag("a seated part cannot be grabbed")
    near = Float("m inside which the proximity mark shows")
    close = Float("m inside which the alignment guide shows")


class Snappable(Component):
    first = Int("index of its first zone in the pool of sockets")
    count = Int("number of zones that accept it")
    upright = Floats(4, "quaternion, world: how it sits in a zone with no orientation", UPRIGHT)
    zone = Link("the zone it sits in or, while it moves, the nearest that accepts it")
    distance = Float("m from that zone")
    angle = Float("rad from the orientation that the zone asks for")
    band = Int("FAR, NEAR or CLOSE, from kernels.snap: the feedback to show while it is held")
    refused = Float("s for which it has been inside that zone without being taken")
    leaving = Flag("it was just taken out of that zone, and has not got clear of it")
    carried = Flag("it was in a hand at the last tick")


def zones_for(world: World, row: int) -> list[int]:
    """The rows of the zones that accept an entity. One that is not snappable has none."""
    part = world.view(row, Snappable)
    return [int(zone) for zone in world.pool(SOCKETS).items[part.first : part.first + part.count]]
