"""The meshes of a work glove's palm and cuff, and of the controller that it holds."""

from drillbay.formats.scene import Material, Shape
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import X
from drillbay.render.kernels.glove import BRIGHT, CLOTH, RUBBER


def _turned(material: Material, *points: tuple[float, float]) -> Shape:
    return Shape("lathe", material=material, points=points)


# Y runs from the wrist to the middle knuckle. Each is squashed along Z, the back of the hand.
PALM = (
    _turned(
        Material(CLOTH, rough=0.72, grain=0.3),
        *((0.0, -0.012), (0.018, -0.01), (0.027, -0.002), (0.033, 0.012), (0.038, 0.028)),
        *((0.041, 0.046), (0.0415, 0.062), (0.039, 0.074), (0.031, 0.084), (0.018, 0.089)),
        (0.0, 0.09),
    ),
)
CUFF = (
    _turned(
        Material(CLOTH, rough=0.72, grain=0.3),
        *((0.0275, -0.01), (0.0275, 0.002), (0.0265, 0.012), (0.022, 0.022), (0.012, 0.034)),
    ),
    _turned(
        Material(RUBBER, rough=0.8, grain=0.4),
        *((0.0, -0.034), (0.028, -0.04), (0.032, -0.04), (0.0295, -0.02), (0.0295, -0.002)),
    ),
    _turned(Material(BRIGHT, rough=0.6), (0.0318, -0.031), (0.0308, -0.023)),
)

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
