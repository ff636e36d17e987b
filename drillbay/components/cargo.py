"""Equipment that a trainee can carry: on the belt, in the inventory, or as a tool in a hand."""

import numpy as np

from drillbay.ecs import Component, Flag, Floats, Int, Link, PoolKind
from drillbay.kernels.rotation import UPRIGHT

RIGHT_RAY, EVERY_RAY = 2, 7
"""`Borne.sides` in the inventory, and on the belt."""
INVENTORY = PoolKind("inventory", np.dtype("<i8"), bound=False)
"""The rows of what has been taken, oldest first."""


class Cargo(Component):
    """On the body of a unit that can be carried."""

    place = Int("STANDING, ON_BELT, HUNG and so on, from kernels.cargo")
    low = Floats(3, "m, in its own frame: lowest corner of the box round it and its pieces")
    high = Floats(3, "m, in its own frame: highest corner")
    tool = Flag("it can be used on other equipment")
    worn = Flag("it is not shown in the hand")
    bulky = Flag("in the inventory, it follows the ray")
    heavy = Flag("it stays on the floor, and a squeeze tows it")
    host = Link("the belt, or the object that it hangs on")
    position = Floats(3, "m, in its host's frame; while towed, from the hand in the rig's axes")
    orientation = Floats(4, "quaternion, in its host's frame, or the rig's", UPRIGHT)
    hotspot = Int("while it hangs, the place of that hotspot among its unit's")
    rank = Int("while it hangs, its place among what hangs there")


class Borne(Component):
    """On such a body, and on each of its pieces."""

    unit = Link("the body")
    sides = Int("whose rays pass through it: 1 for the left hand, 2 the right and 4 the gaze")


class Belt(Component):
    rig_position = Floats(3, "m, world: the play space's origin in the last tick")
    rig_orientation = Floats(4, "quaternion, world", UPRIGHT)


class Porter(Component):
    """On the head of a trainee who has an inventory."""

    in_use = Link("the inventory's item that is shown, used and dropped")
    offered = Link("what X would take")
    offered_to = Link("the hand that holds, touches or points at it")
    x_down = Flag("X is down")
    y_down = Flag("Y is down")
    taking = Flag("X went down in this tick, or a cursor clicked on the belt")
    dropping = Flag("Y went down in this tick")


class Wield(Component):
    """On a hand: its tool, and what that is used on."""

    aim = Floats(4, "quaternion, in the grip's frame: its aim, when that was last known", UPRIGHT)
    tool = Link("the tool that it holds, or else the one in use")
    clear = Flag("the tool has been out of touch with everything since the hand got it")
    aiming = Flag("the trigger has been down since it was pulled with this tool")
    met = Link("the object that the tool touches or is aimed at")
    point = Floats(3, "m, world: where")
    using = Link("the body of the unit on which a use has begun")
    used = Link("the tool that began it")
    tried = Int("the hotspot that this use last tried to change, or -1", -1)
