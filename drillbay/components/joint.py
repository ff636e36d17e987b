"""Hinge and slider joints between bodies, with their motors."""

import math

from drillbay.ecs import Component, Flag, Float, Floats, Link
from drillbay.kernels.rotation import UPRIGHT


class Joint(Component):
    """Ties its entity to a parent. A hinge's units are rad and N m, and a slider's m and N."""

    slides = Flag("it is a slider; otherwise a hinge")
    parent = Link("what it hangs on, or -1 for the world")
    leader = Link("the joint whose value it shares, or -1")
    position = Floats(3, "m: with `orientation`, the entity's pose in its parent's frame at 0")
    orientation = Floats(4, "quaternion", UPRIGHT)
    axis = Floats(3, "unit vector, in the entity's frame")
    low = Float("lower limit", -math.inf)
    high = Float("upper limit", math.inf)
    friction = Float("effort that resists any movement")
    rotor = Float("kg m^2 or kg that its motor adds")
    effort = Float("the most that its motor gives; 0 without one")
    rate = Float("its motor's top speed, per second")
    target = Float("where the motor should have it as the tick starts")
    feed = Float("how fast that target moves through the tick, per second")
    value = Float("its angle or travel")
    speed = Float("per second")
    drive = Float("impulse that the motor gave in the last tick")
    drag = Float("impulse that friction gave")
    stop = Float("impulse that a limit gave")
