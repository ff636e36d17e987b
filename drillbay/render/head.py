"""The meshes of a player's head, whose origin is between the eyes and which looks along -Z."""

import math

from drillbay.formats.scene import Material, Shape
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import X, Z

_CLAY = Material((0.44, 0.45, 0.48), rough=0.8)
"""A mannequin's, so that it is nobody's skin."""
_SHELL = Material((0.95, 0.95, 0.95), rough=0.45)
_FOAM = Material((0.1, 0.105, 0.12), rough=0.85)
_GLASS = Material((0.03, 0.035, 0.05), rough=0.15)
_BACK = 0.062  # m from the eyes to the skull's axis
_SKULL = (
    *((0.0, -0.128), (0.026, -0.124), (0.048, -0.11), (0.066, -0.084), (0.078, -0.05)),
    *((0.085, -0.01), (0.086, 0.02), (0.082, 0.048), (0.071, 0.074), (0.053, 0.094)),
    *((0.029, 0.107), (0.0, 0.111)),
)
_BAND = ((0.084, -0.006), (0.091, -0.003), (0.092, 0.016), (0.089, 0.035), (0.082, 0.038))


def _slab(size: tuple[float, float, float], corner: float, material: Material, z: float) -> Shape:
    """A box on the Z axis, with round corners as seen from the front."""
    points = []
    for quarter, (across, up) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        middle = across * (size[0] / 2 - corner), up * (size[1] / 2 - corner)
        for angle in (0.5 * math.pi * (quarter + step / 5) for step in range(6)):
            offset = corner * math.cos(angle), corner * math.sin(angle)
            points.append((middle[0] + offset[0], middle[1] + offset[1]))
    return Shape("prism", (size[2],), material, (0.0, 0.0, z), points=tuple(points))


def _ear(side: float, radius: float, length: float, material: Material) -> Shape:
    place = side * 0.088, -0.012, _BACK
    return Shape("cylinder", (radius, length), material, place, about(Z, 0.5 * math.pi))


HEAD = (
    Shape("lathe", (), _CLAY, (0.0, 0.0, _BACK), points=_SKULL),
    Shape("sphere", (0.058,), _CLAY, (0.0, -0.074, 0.036)),  # the jaw
    Shape("capsule", (0.011, 0.016), _CLAY, (0.0, -0.043, -0.021), about(X, 0.4)),  # the nose
    _slab((0.158, 0.074, 0.06), 0.028, _FOAM, 0.005),
    _slab((0.154, 0.058, 0.006), 0.025, _GLASS, -0.068),
    *(_ear(side, 0.021, 0.03, _FOAM) for side in (-1.0, 1.0)),
)
_OVER_THE_TOP = tuple(
    (0.0, 0.022 + 0.091 * math.sin(angle), _BACK - 0.087 * math.cos(angle))
    for angle in (math.pi * step / 10 for step in range(11))
)
HEADSET = (
    _slab((0.178, 0.084, 0.05), 0.034, _SHELL, -0.043),
    Shape("lathe", (), _SHELL, (0.0, 0.0, _BACK), points=_BAND),
    *(
        Shape("tube", (0.006, 0.02), _SHELL, (x, 0.0, 0.0), points=_OVER_THE_TOP)
        for x in (-0.009, 0.0, 0.009)
    ),
    _slab((0.09, 0.064, 0.03), 0.022, _SHELL, _BACK + 0.09),
    *(_ear(side, 0.032, 0.022, _SHELL) for side in (-1.0, 1.0)),
)
"""It is white, and takes the role's colour as its tint."""
