"""Scripted spinning and oscillation, and the clocks of clips."""

from drillbay.ecs import Component, Flag, Float, Floats
from drillbay.kernels.rotation import UPRIGHT


class Motion(Component):
    """A spin or an oscillation ends for good when the entity is first grabbed."""

    running = Flag("it is switched on")
    plays = Flag("it moves nothing, and `phase` is the seconds into its model's clips")
    spins = Flag("it turns about `direction`; otherwise it swings along it")
    direction = Floats(3, "unit vector, world")
    speed = Float("rad/s")
    amplitude = Float("m, of an oscillation")
    phase = Float("rad")
    position = Floats(3, "m, world: with `orientation`, the pose at phase 0")
    orientation = Floats(4, "quaternion, world", UPRIGHT)
