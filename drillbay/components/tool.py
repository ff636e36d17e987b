"""A mission's tools, and the jobs that its tasks give them."""

import numpy as np

from drillbay.ecs import Component, Float, Floats, Link, PoolKind, World
from drillbay.kernels.jit import NONE, Rows
from drillbay.kernels.rotation import UPRIGHT

JOBS = PoolKind(
    "jobs",
    np.dtype(
        [
            ("state", "<i8"),  # IDLE, WAITING or OPEN, from kernels.job
            ("tool", "<i8"),  # its row, or -1
            ("target", "<i8"),  # row of what the task acts on, or -1
            ("zone", "<i8"),  # row of where a `place` puts that, or -1
            ("turns", "<i8"),  # strokes do it, and not a touch
            ("nut", "<i8"),  # row of what is seen to turn, or -1
            ("axis", "<f8", 3),  # unit vector, world
            ("sense", "<f8"),  # 1 for a right-handed turn about it, or -1
            ("needed", "<f8"),  # rad
            ("turned", "<f8"),  # rad so far, from 0 to `needed`
            ("travel", "<f8"),  # m along the axis that the nut moves in the whole job
            ("torque", "<i8"),  # it ends with a click
            ("pace", "<f8"),  # rad/s at which it turns by itself while open, for an assist
        ],
        align=True,
    ),
)
"""A record for each of a mission's tasks, at `Task.index`. Most stay idle."""


class Tool(Component):
    jaw = Floats(3, "m, in its frame: the end that works")
    tail = Floats(3, "m, in its frame: the other end")
    flat = Floats(3, "unit vector in its frame, square to its length: its thinnest way")
    nearing = Link("the target of an unfinished job that it is close to")
    working = Link("what it came close to while that job was open, until it leaves again")
    seat = Link("the target that it sits on, out of the solver's hands")
    axis = Floats(3, "unit vector, world, that it swings about there")
    pivot = Floats(3, "m, in its frame: the point that lies on that axis")
    orientation = Floats(4, "quaternion, world, that it has there", UPRIGHT)
    settled = Float("0 to 1: how far it has moved from the hand's pose into its seat")
    leash = Float("m from the target within which the hand keeps it seated")
    slack = Float("rad that the wrist has gone back since it last drove the ratchet")
    stroke = Float("rad of a new stroke, too few yet to tell from a tremor")
    driving = Float("the sense in which the ratchet is caught, or 0 while it runs free")
    ringing = Float("s for which the torque click is still felt")


def carrying_jobs(world: World) -> Rows:
    """The indices of those that have a tool or a zone."""
    jobs = world.pool(JOBS).used
    return np.flatnonzero((jobs["tool"] != NONE) | (jobs["zone"] != NONE)).astype(np.int64)
