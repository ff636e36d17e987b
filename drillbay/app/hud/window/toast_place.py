"""Where toasts stand in a headset: near the gaze, and clear of the window and the work."""

import math
from typing import NamedTuple

from drillbay.app.hud.window.cover import NEEDED, Cover
from drillbay.devices.locomotion import heading
from drillbay.kernels.rotation import Frame, about, multiply, rotate, to_world
from drillbay.kernels.vector import FORWARD, Vec, X, Y, along, sub

_DISTANCE = 0.9
_OVER_THE_GAZE, _GAP = 0.2, 0.02  # rad
_FURTHEST, _LOST = 0.5, 0.62  # rad from the gaze: at which they are put, and are moved again


class _Patch(NamedTuple):
    """A rectangle of directions: its middle and its half sizes, in radians."""

    yaw: float
    pitch: float
    across: float = 0.0
    up: float = 0.0

    def turn_to(self, other: "_Patch") -> float:
        return math.remainder(other.yaw - self.yaw, math.tau)

    def apart(self, other: "_Patch") -> float:
        return math.hypot(self.turn_to(other) * math.cos(self.pitch), other.pitch - self.pitch)

    def overlaps(self, other: "_Patch") -> bool:
        beside = abs(self.turn_to(other)) >= self.across + other.across
        return not beside and abs(other.pitch - self.pitch) < self.up + other.up


def _patch(eye: Vec, top: Frame, size: tuple[float, float]) -> _Patch:
    x, y, z = sub(along(top[0], rotate(top[1], Y), -size[1] / 2), eye)
    far = 2 * math.hypot(x, y, z)
    angles = math.atan2(-x, -z), math.atan2(y, math.hypot(x, z))
    return _Patch(*angles, math.atan2(size[0], far), math.atan2(size[1], far))


def toast_place(
    head: Frame,
    last: Frame | None,
    size: tuple[float, float],
    window: tuple[Frame, tuple[float, float]],
    cover: Cover,
) -> Frame:
    """They keep their `last` place while it will do. Sizes are widths and heights in metres."""
    eye, rise = head[0], rotate(head[1], FORWARD)[1]
    gaze = _Patch(heading(head[1]), math.asin(max(-1.0, min(rise, 1.0))))
    taken, now = _patch(eye, *window), _patch(eye, last, size) if last else None
    kept = last if now and gaze.apart(now) < _LOST else None
    if kept and now and not now.overlaps(taken):
        return kept
    across, up = (math.atan2(side, 2 * _DISTANCE) for side in size)
    best = _Patch(gaze.yaw, gaze.pitch + _OVER_THE_GAZE + up / 2, across, up)
    beside = (
        *(best._replace(yaw=taken.yaw + w * (taken.across + across + _GAP)) for w in (1, -1)),
        *(best._replace(pitch=taken.pitch + w * (taken.up + up + _GAP)) for w in (1, -1)),
    )
    for patch in (best, *sorted(beside, key=best.apart)):
        if gaze.apart(patch) < _FURTHEST and not patch.overlaps(taken):
            frame = _top(eye, patch, size[1])
            if cover.cost(eye, frame, *size) < NEEDED:
                return frame
    return kept or _top(eye, best._replace(pitch=best.pitch + _OVER_THE_GAZE / 2), size[1])


def _top(eye: Vec, patch: _Patch, height: float) -> Frame:
    turn = multiply(about(Y, patch.yaw), about(X, patch.pitch))
    return to_world((eye, turn), (0.0, height / 2, -_DISTANCE)), turn
