"""A work glove over the 26 joints of XR_EXT_hand_tracking."""

import math

import numpy as np

from drillbay.kernels.hand import WRIST
from drillbay.kernels.jit import Floats, Rows, helper
from drillbay.kernels.vector import across, add, along, cross, dot, length, scale, sub, unit, vec
from drillbay.render.kernels.instance import ONES, Sink, append, append_rod
from drillbay.render.kernels.palette import linear

TIP_RADIUS = 0.0078
CLOTH, RUBBER, BRIGHT = (0.5, 0.53, 0.57), (0.22, 0.235, 0.26), (1.0, 0.52, 0.08)
ROD, PALM, CUFF, CONTROLLERS = range(4)
"""Places in the array of the meshes' numbers. The left controller comes first."""

_KNUCKLES = (7, 12, 17, 22)
"""The joint at the root of each finger, index first. The next three run to its tip."""
_OWN_LIGHT = 0.1
"""A glove shines a little, so that the trainee can find their hands in a dark scene."""
_PALM_LENGTH, _PALM_SQUASH, _CUFF_SQUASH = 0.083, 0.42, 0.76
_INSET = 0.24
"""A pad leaves this share of its bone bare at each end."""


def _rods() -> Floats:
    """Each one's joints, its radii there, how far it lies towards the hand's back, and its tint."""
    cloth, rubber, bright = map(linear, (CLOTH, RUBBER, BRIGHT))
    rows = [(2, 3, 0.0175, 0.0125, 0.0, *cloth), (3, 4, 0.0125, 0.0108, 0.0, *cloth)]
    rows += [(4, 5, 0.0113, 0.0092, 0.0, *rubber)]
    for knuckle, girth in zip(_KNUCKLES, (1.0, 1.02, 0.96, 0.88), strict=True):
        root, middle, last = 0.0108 * girth, 0.0098 * girth, 0.0088 * girth
        tip = bright if knuckle == _KNUCKLES[0] else rubber  # The one that presses stands out.
        rows += [
            (knuckle - 1, knuckle, 0.012, root + 0.0012, 0.0, *cloth),
            (knuckle, knuckle + 1, root, middle, 0.0, *cloth),
            (knuckle + 1, knuckle + 2, middle, last, 0.0, *cloth),
            (knuckle + 2, knuckle + 3, last + 0.0005, TIP_RADIUS * girth, 0.0, *tip),
            (knuckle, knuckle + 1, 0.0072 * girth, 0.006 * girth, 0.0056, *bright),
            (knuckle - 1, knuckle, 0.004, 0.0062, 0.0115, *bright),
        ]
    return np.array(rows)


_RODS = _rods()
PIECES = len(_RODS) + 2


@helper
def dress(sink: Sink, meshes: Rows, joints: Floats, side: int) -> None:
    """Adds `PIECES` instances: the rods, the palm and the cuff."""
    wrist, middle = vec(joints[WRIST]), vec(joints[_KNUCKLES[1]])
    index, little = vec(joints[_KNUCKLES[0]]), vec(joints[_KNUCKLES[3]])
    palm = sub(along(scale(middle, 0.4), add(index, little), 0.3), wrist)
    onward = unit(palm)
    sideways = unit(across(sub(little, index) if side else sub(index, little), onward))
    for rod in range(len(_RODS)):
        start = vec(joints[int(_RODS[rod, 0])])
        bone, lift = sub(vec(joints[int(_RODS[rod, 1])]), start), _RODS[rod, 4]
        back, inset = cross(sideways, bone), _INSET if lift > 0.0 else 0.0
        start = along(start, back, lift / math.sqrt(dot(back, back) + 1e-12))
        ends = along(start, bone, inset), along(start, bone, 1.0 - inset)
        tint = _RODS[rod, 5], _RODS[rod, 6], _RODS[rod, 7]
        append_rod(sink, meshes[ROD], ends, (_RODS[rod, 2], _RODS[rod, 3]), tint, _OWN_LIGHT)
    size = max(length(palm) / _PALM_LENGTH, 1e-3)
    x, y, z = scale(sideways, size), scale(onward, size), scale(cross(sideways, onward), size)
    append(sink, meshes[PALM], (x, y, scale(z, _PALM_SQUASH)), wrist, ONES, _OWN_LIGHT)
    append(sink, meshes[CUFF], (x, y, scale(z, _CUFF_SQUASH)), wrist, ONES, _OWN_LIGHT)
