"""Parts that fly by themselves, and the motion that they share with a demonstration's ghost."""

import numpy as np

from drillbay.ecs import Component, Flag, Float, Floats, Int, Link, PoolKind
from drillbay.kernels.rotation import UPRIGHT

GESTURES = PoolKind(
    "gestures",
    np.dtype(
        [
            ("tapped", "<i8"),  # row of what a first tap fell on, or -1
            ("hand", "<i8"),  # row of the hand that tapped
            ("direction", "<f8", 3),  # of its ray
            ("at", "<f8"),  # s: when
            ("deadline", "<f8"),  # s: until when a second tap counts, or 0
            ("pulls", "<i8"),  # with no second tap, it is a pull
            ("part", "<i8"),  # row of the part that its seat attracts, or -1
            ("furthest", "<f8"),  # m that it has been from that seat since it was last at rest
        ],
        align=True,
    ),
)
"""One record: what the trainee's hands are part of the way through."""


class Route(Component):
    """An arc from one pose to another, and then a tool's strokes there."""

    start_position = Floats(3, "m, world")
    start_orientation = Floats(4, "quaternion, world", UPRIGHT)
    position = Floats(3, "m, world: where the arc ends")
    orientation = Floats(4, "quaternion, world", UPRIGHT)
    seconds = Float("s that the arc takes", 1.0)
    pivot = Floats(3, "m, world: the point that strokes turn about")
    axis = Floats(3, "unit vector, world")
    stroke = Float("rad of each stroke, right-handed about `axis`")
    strokes = Int("how many there are")
    stroke_seconds = Float("s for one stroke and its return", 1.0)
    feed = Floats(3, "m, world, that the work moves through all the strokes")


class Errand(Component):
    """While it has a job, the part is parked and follows its `Route`."""

    job = Int("IDLE, FETCH, WAIT, TRIED, SEAT, APPLY, TURN or HOME, from kernels.errand")
    target = Link("the hand, the zone or the work")
    step = Int("index of the step that it serves, or -1", -1)
    phase = Int("index of the phase in which it began")
    time = Float("s since it set out")
    owed = Float("rad that its strokes must turn the nut")
    locked = Flag("it has switched its `Grabbable` off for a moment")
    position = Floats(3, "m, world: where it last put the part")


class Ghost(Component):
    """Marks two rows with no pose, for a demonstration's labels to follow.

    The renderer keeps the point over the ghost in the first, and that over its work in the second.
    """
