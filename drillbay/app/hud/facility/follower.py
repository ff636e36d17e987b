"""The place round which a headset's panels stand. It goes with the trainee, a little late."""

import math

from drillbay.devices.locomotion import heading
from drillbay.kernels.rotation import Frame, relative, rotate
from drillbay.kernels.vector import FORWARD, ZERO, Vec, distance, mix

_AHEAD, _FURTHEST = math.radians(14.0), math.radians(60.0)
"""A head that is turned less than the first moves nothing, and past the second it always does."""
_ABOVE, _BELOW, _LOWEST = math.radians(28.0), math.radians(14.0), math.radians(-50.0)
_SLACK, _LEFT_BEHIND = 0.3, 1.0  # m
_CALM_TURN, _CALM_STEP = math.radians(3.0), 0.03
_PATIENCE, _CALM_SECONDS, _GLIDE = 1.0, 0.3, 0.2  # s


class Follower:
    """It is kept in the play space, so a teleport, a turn or the stick carries it along at once.

    It stays still while the head looks about, or turns to read, and glides after one that has
    turned to other work.
    """

    def __init__(self) -> None:
        self.position: Vec = ZERO
        self.yaw = self.pitch = 0.0
        self.look = (0.0, 0.0)
        """The head's yaw from `yaw`, and its pitch."""
        self._goal: tuple[Vec, float, float] | None = None
        self._now = self._content = 0.0
        self._rig: Vec = ZERO
        self._stirred: float | None = None
        """While it follows: when the head last moved."""

    def update(self, head: Frame, rig: Frame, now: float, reading: bool, still: bool) -> None:
        """With `still` it jumps once the head is calm, in place of gliding."""
        position, orientation = relative(rig, head)
        yaw = heading(orientation)
        pitch = math.asin(min(max(rotate(orientation, FORWARD)[1], -1.0), 1.0))
        level = min(max(pitch, _LOWEST), 0.0)
        elapsed, self._now = max(now - self._now, 0.0), now
        if self._goal is None or distance(position, self.position) > _LEFT_BEHIND:
            self.position, self.yaw, self.pitch = self._goal = position, yaw, level
            self._content = now
        place, way, tilt = self._goal
        turn, step = _turn(way, yaw), distance(place, position)
        # One who walks or teleports is looking at the way, even if a panel is in front of it.
        gone, self._rig = distance(rig[0], self._rig), rig[0]
        if abs(turn) < _AHEAD or (reading and not gone):
            self._content = now
        elif gone > _LEFT_BEHIND:
            self._content = -math.inf
        if self._stirred is None:
            stirs = step > _SLACK or abs(turn) > _FURTHEST or now - self._content > _PATIENCE
        else:
            stirs = step > _CALM_STEP or abs(turn) > _CALM_TURN
        if stirs:
            place, way, self._stirred = position, way + turn, now
        elif self._stirred is not None and now - self._stirred > _CALM_SECONDS:
            self._stirred = None
        if not reading and not -_BELOW < level - tilt < _ABOVE:
            tilt = level
        self._goal = place, way, tilt
        if self._goal != (self.position, self.yaw, self.pitch):
            self._glide(float(self._stirred is None) if still else -math.expm1(-elapsed / _GLIDE))
        self.look = _turn(self.yaw, yaw), pitch

    def level_with_the_gaze(self) -> None:
        """For a new banner, which would cover the work after a look down."""
        if self._goal:
            self._goal = *self._goal[:2], max(self._goal[2], min(self.look[1], 0.0))

    def _glide(self, share: float) -> None:
        assert self._goal is not None
        place, way, tilt = self._goal
        self.position = mix(self.position, place, share)
        self.yaw += share * (way - self.yaw)
        self.pitch += share * (tilt - self.pitch)
        if distance(self.position, place) + abs(way - self.yaw) + abs(tilt - self.pitch) < 1e-3:
            self.position, self.yaw, self.pitch = self._goal


def _turn(start: float, end: float) -> float:
    return math.remainder(end - start, math.tau)
