"""What each kind of control is made of, in its own frame."""

from collections.abc import Iterator

from drillbay.formats.scene import Material, Shape
from drillbay.formats.station import ControlKind, HandleSpec
from drillbay.kernels.rotation import about, rotate, swing
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import Vec, X, Y, Z

STEEL = Material((0.78, 0.8, 0.83), metal=0.85, rough=0.34)
BLACK = Material((0.06, 0.065, 0.07), rough=0.42)
WHITE = Material((0.96, 0.96, 0.94), rough=0.5)
_PLATE = Material((0.11, 0.125, 0.145), rough=0.55)
_GUNMETAL = Material((0.3, 0.32, 0.35), metal=0.7, rough=0.4)
_BRASS = Material((0.8, 0.62, 0.28), metal=0.8, rough=0.36)
_RED = Material((0.82, 0.08, 0.06), rough=0.38)

PLATE_SIZE = (0.124, 0.136)
GAUGE_RADIUS = 0.042
GAUGE_FACE = 0.016
"""How far a gauge's face stands out from its base."""
RADII: dict[ControlKind, float] = {"rotary": 0.03, "breaker": 0.02, "valve": 0.03, "gauge": 0.05}
"""Of the room that each takes on a panel."""
OUTLET: tuple[Vec, Vec] = (0.0, -0.036, 0.02), (0.0, -1.0, 0.0)
"""Where an open valve drains, and which way."""

_Y_TO_Z = swing(Y, Z)


def turned(material: Material, *profile: tuple[float, float], sides: int = 0) -> Shape:
    """A drawn solid of revolution about Z, from points (radius, z)."""
    return Shape(
        "lathe", (), material, orientation=_Y_TO_Z, solid=False, points=profile, sides=sides
    )


def disc(material: Material, radius: float, back: float, front: float, sides: int = 0) -> Shape:
    return turned(material, (radius, back), (radius, front), sides=sides)


def bar(material: Material, size: Vec, position: Vec) -> Shape:
    """A drawn box."""
    return Shape("box", size, material, position, solid=False)


def screws(width: float, height: float, z: float, radius: float) -> Iterator[Shape]:
    """At the corners of a rectangle about the origin."""
    head = ((radius, 0.0), (radius, 0.25 * radius), (0.55 * radius, 0.55 * radius))
    for x in (-0.5 * width, 0.5 * width):
        for y in (-0.5 * height, 0.5 * height):
            yield Shape("lathe", (), STEEL, (x, y, z), _Y_TO_Z, solid=False, points=head)


def dial_case(radius: float, face: float) -> tuple[Shape, ...]:
    """Round a face of that radius at z = `face`, which lies sunk behind the bezel."""
    rim, top = 1.16 * radius, face + 0.14 * radius
    bezel = [(0.99 * radius, 0.0), (rim, 0.0), (rim, top - 0.05 * radius), (1.11 * radius, top)]
    bezel += [(1.04 * radius, top), (0.99 * radius, face), (0.99 * radius, 0.0)]
    return turned(STEEL, *bezel), disc(BLACK, radius, 0.0, face - 0.0005)


def _knob() -> Iterator[Shape]:
    yield turned(BLACK, (0.022, 0.003), (0.022, 0.007), (0.016, 0.012))
    pointer = ((-0.007, -0.021), (0.007, -0.021), (0.007, 0.008), (0.002, 0.026), (-0.002, 0.026))
    outline = (*pointer, (-0.007, 0.008))
    yield Shape("prism", (0.021,), BLACK, (0.0, 0.0, 0.0185), solid=False, points=outline)
    yield bar(WHITE, (0.003, 0.026, 0.021), (0.0, 0.0135, 0.019))


HANDLES: dict[ControlKind, HandleSpec] = {
    "rotary": HandleSpec(tuple(_knob()), angles=(0.25 * PI, -0.25 * PI)),
    # Pushed in, the collar is inside the bushing.
    "breaker": HandleSpec(
        (
            disc(WHITE, 0.0088, 0.0005, 0.0125),
            turned(BLACK, (0.009, 0.0125), (0.009, 0.017), (0.0115, 0.019), (0.0115, 0.024)),
        ),
        lifts=(0.012, 0.0),
    ),
    # Open, the handle lies along the spout.
    "valve": HandleSpec(
        (
            disc(STEEL, 0.0035, 0.03, 0.0525),
            disc(_RED, 0.008, 0.039, 0.0515),
            Shape("capsule", (0.0055, 0.046), _RED, (0.0, 0.0, 0.046), swing(Y, X), solid=False),
        ),
        angles=(0.0, 0.5 * PI),
    ),
}


def _rotary() -> Iterator[Shape]:
    yield disc(_GUNMETAL, 0.029, 0.0, 0.003)
    for angle in HANDLES["rotary"].angles:
        turn = about(Z, angle)
        place = rotate(turn, (0.0, 0.0255, 0.002))
        yield Shape("box", (0.0025, 0.006, 0.003), WHITE, place, turn, solid=False)


def _breaker() -> Iterator[Shape]:
    yield disc(_GUNMETAL, 0.0175, 0.0, 0.005, sides=6)
    yield disc(_GUNMETAL, 0.0112, 0.005, 0.013)


def _valve() -> Iterator[Shape]:
    yield disc(_BRASS, 0.017, 0.0, 0.007, sides=6)
    body = ((0.009, 0.007), (0.0125, 0.013), (0.0125, 0.027), (0.008, 0.031), (0.008, 0.036))
    yield turned(_BRASS, *body)
    _, tip, z = OUTLET[0]
    spout = ((0.0045, tip), (0.006, tip + 0.006), (0.005, tip + 0.007), (0.006, 0.0))
    yield Shape("lathe", (), _BRASS, (0.0, 0.0, z), solid=False, points=spout)


def _gauge() -> Iterator[Shape]:
    yield from dial_case(GAUGE_RADIUS, GAUGE_FACE)


_BODIES = {"rotary": _rotary, "breaker": _breaker, "valve": _valve, "gauge": _gauge}
_DEPTHS: dict[ControlKind, float] = {"rotary": 0.03, "breaker": 0.03, "valve": 0.05, "gauge": 0.022}


def body_of(kind: ControlKind, plate: bool) -> tuple[Shape, ...]:
    """What stays still. Its first shape is its one collider, which takes in the handle."""
    across, depth = 2.0 * RADII[kind], _DEPTHS[kind]
    shapes = [Shape("box", (across, across, depth), position=(0.0, 0.0, 0.5 * depth), when="never")]
    shapes += _BODIES[kind]()
    if plate:
        width, height = PLATE_SIZE
        shapes.append(bar(_PLATE, (width, height, 0.006), (0.0, 0.0, -0.0025)))
        shapes += screws(width - 0.009, height - 0.009, 0.0005, 0.0022)
    return tuple(shapes)
