"""The grip, aim and menu gesture of a tracked hand, from its joints."""

import math

from drillbay.components.input import LEFT, HandInput
from drillbay.devices.locomotion import heading
from drillbay.kernels.hand import INDEX_BASE, INDEX_TIP, PINCH_OFF, PINCH_ON, THUMB_TIP
from drillbay.kernels.rotation import Frame, Quat, about, multiply, rotate
from drillbay.kernels.vector import Vec, X, Y, add, distance, dot, mix, sub, unit, vec

# The palm joint has -Z along the fingers and +Y out of the back of the hand. A grip has -Z toward
# the thumb and +Y toward the wrist, as when it holds a controller.
_PALM_TO_GRIP: tuple[Quat, Quat] = ((0.5, -0.5, -0.5, 0.5), (0.5, 0.5, 0.5, 0.5))
_SHOULDERS: tuple[Vec, Vec] = ((-0.17, -0.2, 0.1), (0.17, -0.2, 0.1))
"""From the eyes of an adult who faces -Z."""
_KNUCKLE = INDEX_BASE + 1
_SMOOTHING_SECONDS = 0.05
_FACING = math.cos(math.radians(35.0))


class BareHand:
    def __init__(self, side: int) -> None:
        self._side = side
        self._direction: Vec | None = None
        self._time = 0.0
        self._pinched = self._menu = False

    def lose(self) -> None:
        self._direction, self._menu = None, False

    def complete(self, hand: HandInput, palm: Frame, head: Frame, seconds: float) -> None:
        """Fills in the rest of a hand whose joints are set."""
        joints = hand.joints
        hand.valid = hand.tracked = True
        hand.grip.frame = palm[0], multiply(palm[1], _PALM_TO_GRIP[self._side])
        hand.aim.frame = self._aim(vec(joints[_KNUCKLE]), head, seconds)
        if self._side == LEFT:
            gap = distance(vec(joints[THUMB_TIP]), vec(joints[INDEX_TIP]))
            hand.menu = self._menu_gesture(gap, palm, head)

    def _aim(self, knuckle: Vec, head: Frame, seconds: float) -> Frame:
        """From the shoulder through the knuckle: a long baseline that a pinch does not move."""
        shoulder = add(head[0], rotate(about(Y, heading(head[1])), _SHOULDERS[self._side]))
        direction = unit(sub(knuckle, shoulder))
        if self._direction is not None:
            kept = math.exp(-max(seconds - self._time, 0.0) / _SMOOTHING_SECONDS)
            direction = unit(mix(direction, self._direction, kept))
        self._direction, self._time = direction, seconds
        x, y, z = direction
        yaw, pitch = math.atan2(-x, -z), math.atan2(y, math.hypot(x, z))
        return knuckle, multiply(about(Y, yaw), about(X, pitch))

    def _menu_gesture(self, gap: float, palm: Frame, head: Frame) -> bool:
        """A pinch begun with the palm toward the face. Looking at a held part is not one."""
        pinched = gap < (PINCH_OFF if self._pinched else PINCH_ON)
        if pinched and not self._pinched:
            self._menu = dot(rotate(palm[1], Y), unit(sub(palm[0], head[0]))) > _FACING
        self._pinched = pinched
        return pinched and self._menu
