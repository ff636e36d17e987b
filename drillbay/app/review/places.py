"""Where the bar stands: along the bottom of a window, or under the gaze in a headset."""

import math

from drillbay.app.hud.facility.follower import Follower
from drillbay.app.review.faces import GAP, HEIGHT
from drillbay.components.input import Input
from drillbay.devices.locomotion import heading
from drillbay.kernels.rotation import Frame, about, multiply, rotate, to_world
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import FORWARD, X, Y

_HALF_HEIGHT = math.tan(math.radians(35.0))
DISTANCE = 0.5  # m, which is within a fingertip's reach
_RADIANS = 0.0014
"""To a pixel, in a headset."""
_USUAL_PITCH, _UNDER_THE_GAZE = math.radians(-40.0), math.radians(-20.0)
_PITCHES = math.radians(-70.0), math.radians(35.0)


class WindowPlace:
    width, scale = 1000.0, _HALF_HEIGHT * DISTANCE / 400

    def __init__(self, foot: float) -> None:
        """`foot` is the height, in pixels, of what lies along the bottom already."""
        self._offset = 0.0, (foot + GAP - 400) * self.scale, -DISTANCE

    def frame(self, viewer: Input, now: float, pointed_at: bool) -> Frame:
        """Of the middle of its lower edge."""
        head = viewer.head.frame
        return to_world(head, self._offset), head[1]

    def fetch(self, viewer: Input) -> None:
        """It is always in view."""


class HeadsetPlace:
    """It goes with the play space as a facility's tablet does."""

    width, scale = 790.0, _RADIANS * DISTANCE

    def __init__(self, still: bool) -> None:
        self._follower, self._still, self._pitch = Follower(), still, _USUAL_PITCH

    def frame(self, viewer: Input, now: float, pointed_at: bool) -> Frame:
        follower, rig = self._follower, viewer.rig.frame
        follower.update(viewer.head.frame, rig, now, pointed_at, self._still)
        eye = to_world(rig, follower.position)
        turn = multiply(about(Y, heading(rig[1]) + follower.yaw), about(X, self._pitch))
        return to_world((eye, turn), (0.0, -0.5 * HEIGHT * self.scale, -DISTANCE)), turn

    def fetch(self, viewer: Input) -> None:
        """Brings it to just under the gaze."""
        rise = clamp(rotate(viewer.head.frame[1], FORWARD)[1], -1.0, 1.0)
        self._follower, self._pitch = (
            Follower(),
            clamp(math.asin(rise) + _UNDER_THE_GAZE, *_PITCHES),
        )
