"""What makes a mission's room a maintenance bay. All of it keeps to the walls and the roof."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from drillbay.formats.bounds import Box
from drillbay.formats.scene import Material, ObjectSpec, Shape
from drillbay.kernels.rotation import UPRIGHT, Quat, about
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import Vec, X, Y, Z, add, mix, sub

APRON = 0.7
"""Metres from each wall that its furniture may take up."""
_SLAB_PITCH, _MOST_JOINTS = 2.0, 9  # m, and each way
_LAMP_ROWS = 1.6  # m, the pitch of the ceiling's lamps from front to back

_STEELWORK = Material((0.2, 0.29, 0.4), rough=0.5, grain=0.1)
_GALVANISED = Material((0.72, 0.74, 0.76), metal=0.8, rough=0.5, grain=0.25)
_SLATS = Material((0.36, 0.42, 0.48), rough=0.55, grain=0.08)
"""Dark, since it is what the work is seen against."""
_GROOVES = Material((0.29, 0.34, 0.4), rough=0.6)
_BRIGHT = Material((0.8, 0.82, 0.84), metal=1.0, rough=0.3)
_DARK = Material((0.11, 0.12, 0.13), rough=0.7)
_JOINT = Material((0.38, 0.39, 0.39), rough=0.9)
_RED = Material((0.66, 0.1, 0.09), rough=0.35)
_YELLOW = Material((0.88, 0.7, 0.1), rough=0.45)
_BLUE = Material((0.14, 0.33, 0.58), rough=0.45)
_GREY = Material((0.52, 0.56, 0.6), rough=0.5)
_WHITE = Material((0.9, 0.9, 0.88), rough=0.5)
_CARTON = Material((0.66, 0.52, 0.35), rough=0.9, grain=0.2)
_WOOD = Material((0.68, 0.55, 0.38), rough=0.55, grain=0.35)
_DAYLIGHT = Material((0.1, 0.12, 0.15), emissive=(0.78, 0.88, 1.0), emissive_intensity=1.1)


def bay_fittings(room: Box) -> list[ObjectSpec]:
    """Each wall's are an object, drawn as if that wall were z = 0 and the room were at +Z."""
    (left, _, back), (right, height, front) = room
    x, z, width, depth = 0.5 * (left + right), 0.5 * (back + front), right - left, front - back
    to_left, to_right = about(Y, 0.5 * PI), about(Y, -0.5 * PI)
    return [
        _fitted("@bay.back", (x, 0.0, back), UPRIGHT, _back_wall(width, height)),
        _fitted("@bay.left", (left, 0.0, z), to_left, _left_wall(depth, height)),
        _fitted("@bay.right", (right, 0.0, z), to_right, _right_wall(depth, height)),
        _fitted("@bay.roof", (x, height, z), UPRIGHT, _roof(width, depth)),
        _fitted("@bay.floor", (x, 0.0, z), UPRIGHT, _floor(width, depth)),
    ]


def _fitted(id: str, position: Vec, turn: Quat, shapes: Iterable[Shape]) -> ObjectSpec:
    return ObjectSpec(id, tuple(shapes), position=position, orientation=turn, supplied=True)


def _box(low: Vec, high: Vec, material: Material, solid: bool = False) -> Shape:
    return Shape("box", sub(high, low), material, mix(low, high, 0.5), solid=solid)


def _pipe(middle: Vec, radius: float, length: float, material: Material, way: Vec = Y) -> Shape:
    turn = {X: about(Z, 0.5 * PI), Y: UPRIGHT, Z: about(X, 0.5 * PI)}[way]
    return Shape("cylinder", (radius, length), material, middle, turn, solid=False)


def _at(x: float, shapes: Iterable[Shape]) -> Iterator[Shape]:
    return (replace(shape, position=add(shape.position, (x, 0.0, 0.0))) for shape in shapes)


def _back_wall(width: float, height: float) -> Iterator[Shape]:
    yield from _shutter()
    yield from _at(-2.75, _cabinet(_YELLOW, 1.65))
    yield from _at(2.75, _tool_chest())
    yield from _at(1.98, _extinguisher())
    yield from _at(-2.75, _window(height))
    yield from _at(2.75, _window(height))
    for side in (-1.0, 1.0):
        yield from _at(side * (0.5 * width - 0.12), _column(height))


def _left_wall(depth: float, height: float) -> Iterator[Shape]:
    yield from _at(1.25, _shelves())
    yield from _at(-1.0, _cabinet(_GREY, 1.9))
    yield from _at(-1.95, _cabinet(_GREY, 1.9))
    yield from _side_wall(depth, height)


def _right_wall(depth: float, height: float) -> Iterator[Shape]:
    yield from _at(-1.25, _side_bench())
    yield from _at(0.75, _drum())
    yield from _at(1.4, _drum())
    yield from _side_wall(depth, height)


def _side_wall(depth: float, height: float) -> Iterator[Shape]:
    yield from _column(height)
    for x in (-1.5, 1.5):
        yield from _at(x, _window(height))
    yield _pipe((0.0, 2.3, 0.06), 0.022, depth, _BLUE, X)
    yield _pipe((0.0, 2.2, 0.05), 0.013, depth, _GALVANISED, X)


def _column(height: float) -> Iterator[Shape]:
    """An I-beam with a guard at its foot."""
    yield _box((-0.11, 0.0, 0.0), (0.11, height, 0.02), _STEELWORK)
    yield _box((-0.01, 0.0, 0.02), (0.01, height, 0.2), _STEELWORK)
    yield _box((-0.11, 0.0, 0.2), (0.11, height, 0.22), _STEELWORK)
    for band in range(5):
        low, paint = 0.16 * band, _DARK if band % 2 else _YELLOW
        yield _box((-0.12, low, 0.0), (0.12, low + 0.16, 0.235), paint)


def _shutter() -> Iterator[Shape]:
    slats, slat, half = 20, 0.14, 1.6
    top = slats * slat
    for at in range(slats):
        low = slat * at
        yield _box((-half, low + 0.02, 0.0), (half, low + slat, 0.024), _SLATS if at else _YELLOW)
    yield _box((-half, 0.0, 0.0), (half, top, 0.018), _GROOVES)
    for x in (-half - 0.1, half):
        yield _box((x, 0.0, 0.0), (x + 0.1, top, 0.08), _STEELWORK)
    yield _box((-half - 0.14, top, 0.0), (half + 0.14, top + 0.32, 0.2), _STEELWORK)


def _window(height: float) -> Iterator[Shape]:
    low, high = height - 1.15, height - 0.55
    yield _box((-0.68, low - 0.04, 0.0), (0.68, high + 0.04, 0.02), _STEELWORK)
    for x in (-0.64, -0.205, 0.23):
        yield _box((x, low, 0.0), (x + 0.41, high, 0.024), _DAYLIGHT)


def _cabinet(paint: Material, tall: float) -> Iterator[Shape]:
    yield _box((-0.45, 0.0, 0.0), (0.45, tall, 0.45), paint, solid=True)
    yield _box((-0.452, 0.0, 0.0), (0.452, 0.08, 0.452), _DARK)
    yield _box((-0.004, 0.08, 0.0), (0.004, tall - 0.03, 0.452), _DARK)
    for side in (-1.0, 1.0):
        yield _pipe((0.05 * side, 1.0, 0.47), 0.008, 0.16, _BRIGHT)
        for y in (tall - 0.2, tall - 0.24, tall - 0.28):
            x = 0.23 * side
            yield _box((x - 0.11, y, 0.0), (x + 0.11, y + 0.012, 0.453), _DARK)


def _tool_chest() -> Iterator[Shape]:
    yield _box((-0.5, 0.12, 0.08), (0.5, 0.98, 0.56), _RED, solid=True)
    yield _box((-0.51, 0.98, 0.07), (0.51, 1.0, 0.57), _DARK)
    for top in (0.95, 0.85, 0.75, 0.62, 0.47, 0.3):
        yield _box((-0.47, top, 0.1), (0.47, top + 0.008, 0.562), _DARK)
        yield _box((-0.42, top - 0.035, 0.55), (0.42, top - 0.015, 0.58), _BRIGHT)
    for x in (-0.42, 0.42):
        for z in (0.15, 0.49):
            yield _pipe((x, 0.06, z), 0.06, 0.04, _DARK, Z)


def _extinguisher() -> Iterator[Shape]:
    yield Shape("capsule", (0.075, 0.36), _RED, (0.0, 0.85, 0.1), solid=False)
    yield _pipe((0.0, 0.87, 0.1), 0.077, 0.14, _WHITE)
    yield _box((-0.02, 1.09, 0.08), (0.08, 1.15, 0.12), _DARK)
    yield _pipe((0.09, 0.95, 0.1), 0.009, 0.34, _DARK)
    yield _box((-0.1, 1.45, 0.0), (0.1, 1.65, 0.01), _RED)
    # The sign's picture: a bottle, its neck, its lever and its hose.
    yield _box((-0.035, 1.475, 0.0), (0.025, 1.585, 0.012), _WHITE)
    yield _box((-0.015, 1.585, 0.0), (0.005, 1.61, 0.012), _WHITE)
    yield _box((-0.045, 1.61, 0.0), (0.055, 1.622, 0.012), _WHITE)
    yield _box((0.043, 1.52, 0.0), (0.055, 1.61, 0.012), _WHITE)


def _shelves() -> Iterator[Shape]:
    for x in (-0.8, 0.76):
        for z in (0.03, 0.47):
            yield _box((x, 0.0, z), (x + 0.04, 2.0, z + 0.04), _STEELWORK)
    loads = (
        ((-0.7, 0.5, 0.34, _CARTON), (-0.1, 0.36, 0.26, _CARTON), (0.33, 0.38, 0.3, _GREY)),
        tuple((-0.72 + 0.29 * at, 0.25, 0.16, _RED if at == 3 else _BLUE) for at in range(5)),
        ((-0.68, 0.3, 0.22, _WHITE), (-0.3, 0.42, 0.3, _CARTON), (0.3, 0.25, 0.16, _BLUE)),
        ((-0.5, 0.55, 0.24, _CARTON), (0.2, 0.45, 0.2, _CARTON)),
    )
    for level, load in enumerate(loads):
        y = 0.16 + 0.52 * level
        yield _box((-0.79, y - 0.04, 0.04), (0.79, y, 0.5), _GALVANISED)
        for x, wide, tall, material in load:
            yield _box((x, y, 0.1), (x + wide, y + tall, 0.46), material)


def _side_bench() -> Iterator[Shape]:
    yield _box((-0.85, 0.86, 0.0), (0.85, 0.9, 0.62), _WOOD, solid=True)
    for x in (-0.8, 0.35):
        yield _box((x, 0.0, 0.03), (x + 0.45, 0.86, 0.57), _BLUE)
        for top in (0.8, 0.6, 0.38):
            yield _box((x + 0.1, top - 0.02, 0.56), (x + 0.35, top, 0.59), _BRIGHT)
    yield _box((-0.85, 1.05, 0.0), (0.85, 1.85, 0.02), _STEELWORK)
    for at in range(8):  # A row of spanners on the board.
        x, size = -0.7 + 0.1 * at, 0.16 + 0.025 * at
        yield _box((x - 0.009, 1.7 - size, 0.02), (x + 0.009, 1.7, 0.028), _BRIGHT)
        for y in (1.7, 1.7 - size):
            yield Shape("torus", (0.018, 0.007), _BRIGHT, (x, y, 0.028), solid=False)
    for z in (0.04, 0.07):  # A coil of air hose.
        yield Shape("torus", (0.18 + 0.3 * z, 0.014), _YELLOW, (0.48, 1.47, z), solid=False)


def _drum() -> Iterator[Shape]:
    yield replace(_pipe((0.0, 0.44, 0.36), 0.285, 0.88, _BLUE), solid=True)
    for y in (0.015, 0.3, 0.58, 0.875):
        yield _pipe((0.0, y, 0.36), 0.295, 0.03, _BLUE)


def _roof(width: float, depth: float) -> Iterator[Shape]:
    """Its beams lie between the rows of lamps."""
    for z in _spaced(depth, _LAMP_ROWS):
        yield _box((-0.5 * width, -0.26, z - 0.01), (0.5 * width, 0.0, z + 0.01), _STEELWORK)
        yield _box((-0.5 * width, -0.28, z - 0.08), (0.5 * width, -0.26, z + 0.08), _STEELWORK)
    yield _pipe((1.0, -0.2, 0.0), 0.16, depth, _GALVANISED, Z)
    yield _pipe((-1.0, -0.33, 0.0), 0.025, depth, _RED, Z)


def _floor(width: float, depth: float) -> Iterator[Shape]:
    """The joints of its slabs, which lie lower than a puddle is drawn."""
    x1, z1, top = 0.5 * width, 0.5 * depth, 0.0003
    for x in _spaced(width, _SLAB_PITCH):
        yield _box((x - 0.008, -0.01, -z1), (x + 0.008, top, z1), _JOINT)
    for z in _spaced(depth, _SLAB_PITCH):
        yield _box((-x1, -0.01, z - 0.008), (x1, top, z + 0.008), _JOINT)


def _spaced(span: float, pitch: float) -> list[float]:
    """Places `pitch` apart, to each side of the middle. A very long span has none at its ends."""
    places = (pitch * (at + 0.5) for at in range(-_MOST_JOINTS, _MOST_JOINTS))
    return [place for place in places if abs(place) < 0.5 * span - 0.2]
