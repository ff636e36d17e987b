"""Results and poses of pyopenxr's raw functions.

The frame loop calls those with structs that it keeps. pyopenxr's wrappers build new ones on each
call, and raise on success codes such as XR_SESSION_NOT_FOCUSED.
"""

import math
import struct
from typing import Any

import xr

from drillbay.kernels.rotation import Frame, normalised

POSE_VALID = 0b11
"""The orientation and position bits, of both XrSpaceLocationFlags and XrViewStateFlags."""
_POSE = struct.Struct("7f")
_LOSS_PENDING = int(xr.Result.SESSION_LOSS_PENDING)


def check(result: int) -> int:
    """Raises pyopenxr's exception for a failure or a coming loss, and returns any other code."""
    if result < 0 or result == _LOSS_PENDING:
        raise xr.check_result(xr.Result(result))
    return result


def code_of(error: Any) -> str:
    """The specification's name for the result behind one of pyopenxr's exceptions."""
    result = error.get_result_enum()
    return "an unnamed error" if result is None else f"XR_{result.name}"


def read_pose(pose: Any) -> Frame | None:
    """An XrPosef, or None if it is no pose: runtimes flag even NaN as valid."""
    qx, qy, qz, qw, x, y, z = _POSE.unpack_from(pose)
    if not (math.isfinite(x + y + z) and 0.9 < qx * qx + qy * qy + qz * qz + qw * qw < 1.1):
        return None
    return (x, y, z), normalised((qx, qy, qz, qw))


class Locator:
    """Finds one space in another."""

    def __init__(self) -> None:
        self._location = xr.SpaceLocation()
        self._pose = self._location.pose

    def __call__(self, space: Any, base: Any, time: int) -> Frame | None:
        check(xr.raw_functions.xrLocateSpace(space, base, time, self._location))
        valid = self._location._location_flags & POSE_VALID == POSE_VALID
        return read_pose(self._pose) if valid else None
