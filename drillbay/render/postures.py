"""The joints of a hand that holds a controller, which reports none.

They are in the fist's frame: its origin is inside the curled fingers, the thumb is up, and the hand
points along -Z. The figures are for a right hand, whose palm faces -X.
"""

import math

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.hand import INDEX_TIP, THUMB_TIP
from drillbay.kernels.scalar import lerp
from drillbay.kernels.vector import FORWARD, Vec, along, mix, sub, unit, vec
from drillbay.render.glove import TIP_RADIUS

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


def posture(side: int, index: float, fingers: float, thumb: float) -> NDArray[np.float64]:
    """Each curl is from 0 to 1. At 0, the index points and the others rest round a handle."""
    joints = [mix(_WRIST, _FINGERS[1][1], 0.5), _WRIST]
    joints += (mix(up, down, thumb) for up, down in zip(_THUMB_UP, _THUMB_ROUND, strict=True))
    for finger, (base, knuckle, bones) in enumerate(_FINGERS):
        joints += (base, knuckle)
        opened, curl = (_RESTING, fingers) if finger else (_POINTING, index)
        for bone, least, most in zip(bones, opened, _CLENCHED, strict=True):
            angle = math.radians(lerp(least, most, curl))
            joints.append(along(joints[-1], (-math.sin(angle), 0.0, -math.cos(angle)), bone))
    return np.array([(x if side else -x, y, z) for x, y, z in joints])


def pinch_point(side: int) -> Vec:
    """Just ahead of where the index finger and the thumb meet, at the curls of `PINCH`."""
    index, thumb = map(vec, posture(side, *PINCH)[[INDEX_TIP, THUMB_TIP]].tolist())
    return along(mix(index, thumb, 0.5), FORWARD, 0.016)


def fingertip(side: int) -> Vec:
    """The very end of the pointing finger's glove."""
    last, tip = map(vec, posture(side, 0.0, 0.0, 0.0)[INDEX_TIP - 1 : INDEX_TIP + 1].tolist())
    return along(tip, unit(sub(tip, last)), TIP_RADIUS)
