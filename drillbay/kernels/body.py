"""A rigid body's modes, and the small sums that the solver's stages share."""

from drillbay.kernels.jit import NONE, Record, helper
from drillbay.kernels.rotation import frame_of, to_world
from drillbay.kernels.vector import ZERO, Vec, put, vec

PARKED = 0
"""Immovable until it is grabbed: as authored, recalled, or left inside another solid."""
FREE = 1
"""Moved by the solver, in a hand or not."""
ASLEEP = 2
"""At rest, and immovable until something near it moves."""
SNAPPED = 3
"""Seated in a zone."""
DRIVEN = 4
"""Moved by another system, such as a hinge. It pushes free bodies, which do not push back."""
LINKED = 5
"""Moved by the solver as one link of a jointed linkage. It never sleeps."""

CONTACT_POINTS = 4
PASSABLE_LIMIT = 16
MOST_JOINTS = 18
"""Of one linkage."""


@helper
def is_solved(body: Record) -> bool:
    """Whether contacts push it in this tick."""
    return bool(body.mode == FREE or body.mode == LINKED)


@helper
def is_loose(body: Record) -> bool:
    """Free, and carrying no joints."""
    return bool(body.mode == FREE and body.linkage == NONE)


@helper
def centre_of_mass(body: Record, pose: Record) -> Vec:
    return to_world(frame_of(pose), vec(body.centre))


@helper
def halt(body: Record, mode: int) -> None:
    body.mode = mode
    body.still = 0.0
    body.impact = 0.0
    put(body.velocity, ZERO)
    put(body.spin, ZERO)
