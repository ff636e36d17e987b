"""A work glove over the 26 joints of XR_EXT_hand_tracking, and the controller that it holds."""

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Material, Shape
from drillbay.kernels.hand import WRIST
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import X, across, along, cross, length, scale, sub, unit, vec
from drillbay.render.instances import linear
from drillbay.render.kernels.instance import ORIGIN, PLAIN, SHAPE, TINT, Instances

KNUCKLES = (7, 12, 17, 22)
"""The joint at the root of each finger, index first. The next three run to its tip."""
TIP_RADIUS = 0.0078

_CLOTH = (0.5, 0.53, 0.57)
_RUBBER = (0.22, 0.235, 0.26)
_BRIGHT = (1.0, 0.52, 0.08)
_OWN_LIGHT = 0.1
"""A glove shines a little, so that the trainee can find their hands in a dark scene."""


def _turned(material: Material, *points: tuple[float, float]) -> Shape:
    return Shape("lathe", material=material, points=points)


# Y runs from the wrist to the middle knuckle. Each is squashed along Z, the back of the hand.
PALM = (
    _turned(
        Material(_CLOTH, rough=0.72, grain=0.3),
        *((0.0, -0.012), (0.018, -0.01), (0.027, -0.002), (0.033, 0.012), (0.038, 0.028)),
        *((0.041, 0.046), (0.0415, 0.062), (0.039, 0.074), (0.031, 0.084), (0.018, 0.089)),
        (0.0, 0.09),
    ),
)
CUFF = (
    _turned(
        Material(_CLOTH, rough=0.72, grain=0.3),
        *((0.0275, -0.01), (0.0275, 0.002), (0.0265, 0.012), (0.022, 0.022), (0.012, 0.034)),
    ),
    _turned(
        Material(_RUBBER, rough=0.8, grain=0.4),
        *((0.0, -0.034), (0.028, -0.04), (0.032, -0.04), (0.0295, -0.02), (0.0295, -0.002)),
    ),
    _turned(Material(_BRIGHT, rough=0.6), (0.0318, -0.031), (0.0308, -0.023)),
)
_PALM_LENGTH, _PALM_SQUASH, _CUFF_SQUASH = 0.083, 0.42, 0.76

_SHELL = Material((0.9, 0.91, 0.92), rough=0.38)
_KEYS = Material((0.07, 0.075, 0.085), rough=0.45)
_STICK = ((0.003, 0.0), (0.003, 0.007), (0.0072, 0.008), (0.0072, 0.0105), (0.0, 0.0098))
_FACE = 0.051


def controller(side: int) -> tuple[Shape, ...]:
    """In the frame of `postures`: upright in the fist, with its face under the thumb."""
    outward = 1.0 if side else -1.0
    head = (0.0, 0.0, -0.016)
    rim = ((0.012, 0.026), (0.017, 0.036), (0.0235, 0.042), (0.0275, 0.0465), (0.028, _FACE))
    keys = ((-0.013 * outward, -0.008), (-0.012 * outward, -0.025))
    return (
        Shape("capsule", (0.0145, 0.068), _SHELL, (0.0, -0.004, -0.002), about(X, -0.16)),
        Shape("lathe", (), _SHELL, head, points=rim),
        Shape("cylinder", (0.0255, 0.002), Material((0.2, 0.21, 0.23)), (0.0, _FACE, head[2])),
        Shape("lathe", (), _KEYS, (0.007 * outward, _FACE, -0.024), points=_STICK),
        *(Shape("cylinder", (0.0048, 0.005), _SHELL, (x, _FACE + 0.001, z)) for x, z in keys),
    )


def _rods() -> tuple[Instances, NDArray[np.float32]]:
    """The rods with their radii and tints, and for each its two joints and its lift."""
    cloth, rubber, bright = ((*linear(color), 0.0) for color in (_CLOTH, _RUBBER, _BRIGHT))
    # Its joints, its radii there, how far it lies towards the back of the hand, and its tint.
    rows = [(2, 3, 0.0175, 0.0125, 0.0, cloth), (3, 4, 0.0125, 0.0108, 0.0, cloth)]
    rows += [(4, 5, 0.0113, 0.0092, 0.0, rubber)]
    for knuckle, girth in zip(KNUCKLES, (1.0, 1.02, 0.96, 0.88), strict=True):
        root, middle, last = 0.0108 * girth, 0.0098 * girth, 0.0088 * girth
        tip = bright if knuckle == KNUCKLES[0] else rubber  # The one that presses stands out.
        rows += [
            (knuckle - 1, knuckle, 0.012, root + 0.0012, 0.0, cloth),
            (knuckle, knuckle + 1, root, middle, 0.0, cloth),
            (knuckle + 1, knuckle + 2, middle, last, 0.0, cloth),
            (knuckle + 2, knuckle + 3, last + 0.0005, TIP_RADIUS * girth, 0.0, tip),
            (knuckle, knuckle + 1, 0.0072 * girth, 0.006 * girth, 0.0056, bright),
            (knuckle - 1, knuckle, 0.004, 0.0062, 0.0115, bright),
        ]
    instances = np.zeros((len(rows) + 2, *SHAPE), np.float32)
    instances[:, TINT] = [row[5] for row in rows] + [PLAIN] * 2
    instances[:, TINT, 3] = _OWN_LIGHT
    instances[:-2, :2, 3] = [row[2:4] for row in rows]
    return instances, np.array([(*row[:2], row[4]) for row in rows], np.float32)


_BLANK, _TABLE = _rods()
_STARTS, _ENDS, _LIFTS = _TABLE[:, 0].astype(np.intp), _TABLE[:, 1].astype(np.intp), _TABLE[:, 2:]
_INSET = np.where(_LIFTS > 0.0, 0.24, 0.0)
"""A pad leaves this share of its bone bare at each end."""
RODS = len(_TABLE)


def dress(joints: NDArray[np.float64], side: int) -> Instances:
    """`RODS` rods, then the palm, then the cuff, in the frame that `joints` are given in."""
    wrist, index, middle, little = map(vec, joints[[WRIST, 7, 12, 22]].tolist())
    centre = along(scale(middle, 0.4), along(index, little, 1.0), 0.3)
    onward = unit(sub(centre, wrist))
    x, y, z = sideways = unit(across(sub(little, index) if side else sub(index, little), onward))
    back = cross(sideways, onward)

    starts = joints.take(_STARTS, 0)
    bones = joints.take(_ENDS, 0) - starts
    backs = bones @ np.array([[0.0, z, -y], [-z, 0.0, x], [y, -x, 0.0]])
    backs *= _LIFTS / np.sqrt(np.vecdot(backs, backs) + 1e-12)[:, None]
    insets = bones * _INSET
    instances = _BLANK.copy()
    instances[:RODS, ORIGIN, :3] = starts + backs + insets
    instances[:RODS, 1, :3] = bones - 2.0 * insets

    size = max(length(sub(centre, wrist)) / _PALM_LENGTH, 1e-3)
    instances[RODS:, :4, :3] = [
        (scale(sideways, size), scale(onward, size), scale(back, squash * size), wrist)
        for squash in (_PALM_SQUASH, _CUFF_SQUASH)
    ]
    return instances
