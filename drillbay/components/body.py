"""Rigid bodies and the contacts between them."""

import numpy as np

from drillbay.ecs import Component, Flag, Float, Floats, Int, Ints, Link, PoolKind
from drillbay.kernels.body import CONTACT_POINTS, PARKED, PASSABLE_LIMIT
from drillbay.kernels.rotation import UPRIGHT

CONTACTS = PoolKind(
    "contacts",
    np.dtype(
        [
            # Rows of a solved body and of what it touches, then shapes of the second and the first.
            ("pair", "<i8", 4),
            ("count", "<i8"),  # points in use
            ("normal", "<f8", 3),  # world, pushing the first body away from the second
            ("point", "<f8", (CONTACT_POINTS, 3)),  # m, world
            ("gap", "<f8", CONTACT_POINTS),  # m, negative where they overlap
            ("impulse", "<f8", (CONTACT_POINTS, 3)),  # N s, world, kept to start the next tick
            ("rolling", "<f8", 3),  # N m s, world, against rolling and spinning
            # By which it follows the bodies, for as long as it is kept:
            ("facing", "<f8", 3),  # the normal, in the second body's frame
            ("height", "<f8", CONTACT_POINTS),  # m along it, at which each point would touch
            ("anchor", "<f8", (CONTACT_POINTS, 3)),  # m: each point, in the first body's frame
        ],
        align=True,
    ),
)


class Body(Component):
    mode = Int("PARKED, FREE, ASLEEP, SNAPPED, DRIVEN or LINKED, from kernels.body", PARKED)
    mass = Float("kg", 1.0)
    centre = Floats(3, "m, of mass, in the entity's frame")
    inertia = Floats((3, 3), "kg m^2 about the centre of mass, in the entity's frame", np.eye(3))
    velocity = Floats(3, "m/s, world, of the centre of mass")
    spin = Floats(3, "rad/s, world")
    linkage = Link("the first link of its linkage, whose links do not collide with each other")
    holders = Int("how many hands hold it")
    handled = Flag("it has been grabbed, or can be and is dynamic: a recall brings it back")
    impact = Float("N s that contacts gave it in the last tick")
    still = Float("s for which it has barely moved")
    island = Link("while it sleeps, one of the bodies that fell asleep with it")
    support = Link("what it last rested on")
    home_position = Floats(3, "m, world: where a recall puts it")
    home_orientation = Floats(4, "quaternion, world", UPRIGHT)
    disturbed = Flag("what it may pass through must be looked up again, as after a grab")
    passable = Ints(PASSABLE_LIMIT, "rows of the solids that it passes through, then -1", -1)
    hiding = Ints(PASSABLE_LIMIT, "1 where that solid hides one of its zones, 0 for an overlap")


class Restless(Component):
    """Keeps a body awake, and so all that it touches."""


class Repose(Component):
    """What a collider was when its contacts were last found. Without it, none are ever kept."""

    state = Int("MOVING, CALM or UNCHANGED, from kernels.repose")
    tick = Int("in which `state` was last judged", -1)
    mode = Int("of its body")
    first = Int("index of its first shape")
    count = Int("number of shapes")
    position = Floats(3, "m, world")
    orientation = Floats(4, "quaternion, world", UPRIGHT)
