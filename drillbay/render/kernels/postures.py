"""The joints of a hand that holds a controller, which reports none.

They are in the fist's frame: its origin is inside the curled fingers, the thumb is up, and the hand
points along -Z. The figures are for a right hand, whose palm faces -X.
"""

import math

import numpy as np

from drillbay.kernels.hand import INDEX_TIP, JOINTS, THUMB_TIP
from drillbay.kernels.jit import Floats, helper
from drillbay.kernels.rotation import UPRIGHT, Frame, to_world
from drillbay.kernels.scalar import lerp
from drillbay.kernels.vector import FORWARD, ZERO, Vec, along, mix, put, sub, unit, vec
from drillbay.render.kernels.glove import TIP_RADIUS

FIST, PINCH = (1.0, 1.0, 1.0), (0.42, 0.9, 1.0)
"""The curls of the index finger, the other fingers and the thumb, in two ways to hold a thing."""

_WRIST: Vec = (0.026, -0.004, 0.086)
# The metacarpal's base, the knuckle, and the lengths of the three bones, index first.
_FINGERS: tuple[tuple[Vec, Vec, Vec], ...] = (
    ((0.027, 0.01, 0.068), (0.029, 0.026, 0.002), (0.039, 0.023, 0.016)),
    ((0.029, 0.0, 0.068), (0.031, 0.006, -0.001), (0.042, 0.026, 0.017)),
    ((0.028, -0.009, 0.068), (0.029, -0.013, 0.003), (0.039, 0.024, 0.017)),
    ((0.026, -0.017, 0.07), (0.025, -0.031, 0.011), (0.032, 0.019, 0.015)),
)
# Degrees from straight ahead, of each of the three bones.
_POINTING, _RESTING, _CLENCHED = (12.0, 22.0, 28.0), (24.0, 78.0, 122.0), (46.0, 130.0, 182.0)
_THUMB_UP: tuple[Vec, ...] = (
    (0.016, 0.012, 0.066),
    (0.008, 0.043, 0.047),
    (0.004, 0.061, 0.024),
    (0.002, 0.0625, 0.002),
)
_THUMB_ROUND: tuple[Vec, ...] = (
    (0.014, 0.012, 0.066),
    (-0.004, 0.034, 0.043),
    (-0.022, 0.04, 0.016),
    (-0.031, 0.036, -0.011),
)


@helper
def _put_joint(joints: Floats, joint: int, side: int, fist: Frame, place: Vec) -> None:
    put(joints[joint], to_world(fist, (place[0] if side else -place[0], place[1], place[2])))


@helper
def put_posture(joints: Floats, side: int, curls: Vec, fist: Frame) -> None:
    """Each curl is from 0 to 1. At 0, the index points and the others rest round a handle."""
    _put_joint(joints, 0, side, fist, mix(_WRIST, _FINGERS[1][1], 0.5))
    _put_joint(joints, 1, side, fist, _WRIST)
    for joint in range(4):
        place = mix(_THUMB_UP[joint], _THUMB_ROUND[joint], curls[2])
        _put_joint(joints, 2 + joint, side, fist, place)
    for finger in range(4):
        base, place, bones = _FINGERS[finger]
        first = 6 + 5 * finger
        _put_joint(joints, first, side, fist, base)
        _put_joint(joints, first + 1, side, fist, place)
        opened, curl = (_RESTING, curls[1]) if finger else (_POINTING, curls[0])
        for bone in range(3):
            angle = math.radians(lerp(opened[bone], _CLENCHED[bone], curl))
            place = along(place, (-math.sin(angle), 0.0, -math.cos(angle)), bones[bone])
            _put_joint(joints, first + 2 + bone, side, fist, place)


def posture(side: int, index: float, fingers: float, thumb: float) -> Floats:
    joints = np.empty((JOINTS, 3))
    put_posture(joints, side, (index, fingers, thumb), (ZERO, UPRIGHT))
    return joints


def pinch_point(side: int) -> Vec:
    """Just ahead of where the index finger and the thumb meet, at the curls of `PINCH`."""
    index, thumb = map(vec, posture(side, *PINCH)[[INDEX_TIP, THUMB_TIP]].tolist())
    return along(mix(index, thumb, 0.5), FORWARD, 0.016)


def fingertip(side: int) -> Vec:
    """The very end of the pointing finger's glove."""
    last, tip = map(vec, posture(side, 0.0, 0.0, 0.0)[INDEX_TIP - 1 : INDEX_TIP + 1].tolist())
    return along(tip, unit(sub(tip, last)), TIP_RADIUS)
