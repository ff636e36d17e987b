"""A player's head and hands, as the simulation understands them."""

from drillbay.ecs import Component, Flag, Float, Floats, Int, Link
from drillbay.kernels.hand import HISTORY, JOINTS
from drillbay.kernels.rotation import UPRIGHT


class Head(Component):
    player = Int("index of the player's input")
    rig_position = Floats(3, "m, world: the origin of the play space")
    rig_orientation = Floats(4, "quaternion, world", UPRIGHT)


class Hand(Component):
    """Its `Pose` is the grip's. While it is not valid, every pose keeps its last good value."""

    head = Link("the player's head")
    side = Int("0 is left, 1 is right")
    valid = Flag("its pose is known")
    tracked = Flag("a bare hand, not a controller")
    lost = Float("s since it was last valid")
    tip = Floats(3, "m, world: the fingertip")
    joints = Floats((JOINTS, 3), "m, world, while tracked")
    closed = Flag("squeezed, pinched or made into a fist")
    closing = Flag("it closed in this tick")
    recent = Int("ticks of unbroken motion in the two histories")
    past_positions = Floats((HISTORY, 3), "m, world, newest first")
    past_orientations = Floats((HISTORY, 4), "quaternions, world, newest first")
    buzz = Float("0 to 1: haptic amplitude")
