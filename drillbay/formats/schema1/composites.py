"""The primitives that are made of several shapes. Each collides as one or two plain ones."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from drillbay.formats.fields import Fields
from drillbay.formats.scene import Material, Shape
from drillbay.formats.schema1.shapes import read_material, read_size
from drillbay.kernels.rotation import swing
from drillbay.kernels.scalar import PI, sin_cos
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z

_STEEL = Material((0.78, 0.8, 0.83), metal=0.9, rough=0.32)
_FORGED = Material((0.42, 0.44, 0.47), metal=0.9, rough=0.38)
_ANODISED = Material((0.16, 0.36, 0.78), metal=0.6, rough=0.35)
_LINER = Material((0.05, 0.045, 0.04), rough=0.85)
_RUST = Material((0.42, 0.24, 0.13), metal=0.3, rough=0.8)
_BRAID = Material((0.72, 0.74, 0.77), metal=0.7, rough=0.45)
_RED = Material((0.8, 0.1, 0.08), rough=0.45)

_Y_TO_X, _Y_TO_Z, _Z_TO_Y = swing(Y, X), swing(Y, Z), swing(Z, Y)
_NUT = 1.55
"""The radius to a B-nut's corners, in radii of its hose."""
_STRANDS, _MOST_ROWS = 12, 90


def _drawn(shape: Shape) -> Shape:
    return replace(shape, solid=False)


def _collider(size: Vec, position: Vec = ZERO) -> Shape:
    return Shape("box", size, position=position, when="never")


def _hose(size: tuple[float, ...], braid: Material, fields: Fields) -> Iterator[Shape]:
    """Along X. Its length takes in both nuts."""
    radius, length = size
    nut = min(1.7 * radius, 0.14 * length)
    bare = length - 4.4 * nut
    # Flat sides, so that it stays where it is put down.
    yield _collider((length, 1.74 * _NUT * radius, 1.74 * _NUT * radius))
    yield from _weave(radius, bare, braid, fields["chafed"].boolean(False))
    crimps = [(1.08, 0), (1.22, 0.1), (1.22, 0.3), (1.14, 0.4), (1.22, 0.5), (1.14, 0.6)]
    crimps += [(1.22, 0.7), (1.22, 1.0), (0.8, 1.0), (0.8, 1.25)]
    ferrule = tuple((wide * radius, 0.5 * bare + far * nut) for wide, far in crimps)
    for side in (-1.0, 1.0):
        outward, end = swing(Y, (side, 0.0, 0.0)), side * 0.5 * length
        yield _drawn(Shape("lathe", (), _STEEL, ZERO, outward, points=ferrule))
        middle = (end - side * 0.51 * nut, 0.0, 0.0)
        yield _drawn(Shape("cylinder", (_NUT * radius, nut), _ANODISED, middle, outward, sides=6))
        bore = (0.8 * radius, 0.2 * nut), _LINER, (end - side * 0.1 * nut, 0.0, 0.0)
        yield _drawn(Shape("cylinder", *bore, outward))


def _weave(radius: float, length: float, braid: Material, chafed: bool) -> Iterator[Shape]:
    """Diamonds in two tones. A chafe is a band where they are worn through to the liner."""
    rows = max(6, min(_MOST_ROWS, round(length * _STRANDS / (PI * radius))))

    def corner(row: int, column: int) -> Vec:
        sine, cosine = sin_cos(PI * (2 * column + row % 2) / _STRANDS)
        return length * (row / rows - 0.5), radius * cosine, radius * sine

    def at(row: int, column: int) -> int:
        return min(max(row, 0), rows) * _STRANDS + column % _STRANDS

    points = tuple(corner(row, column) for row in range(rows + 1) for column in range(_STRANDS))
    red, green, blue = braid.color
    shaded = replace(braid, color=(0.62 * red, 0.62 * green, 0.62 * blue))
    patches: dict[Material, list[tuple[int, int, int]]] = {}
    wires = []
    for row in range(rows + 1):
        for column in range(_STRANDS):
            ragged = (7 * row + 5 * column * column) % 5
            wear = (abs(row - 0.62 * rows) + 0.6 * ragged) / (0.09 * rows + 2.0) if chafed else 9.0
            worn = _LINER if wear < 0.75 else _RUST if wear < 1.1 else None
            first, second, tip = at(row, column), at(row, column + 1), column + row % 2
            faces = patches.setdefault(worn or (braid if row % 2 else shaded), [])
            faces += [(first, second, at(row + 1, tip))] if row < rows else []
            faces += [(second, first, at(row - 1, tip))] if row else []
            if worn is _RUST and (row + column) % 5 == 0:
                wires.append(points[first])
    for material, faces in patches.items():
        yield _drawn(Shape("mesh", (), material, points=points, triangles=tuple(faces)))
    for x, y, z in wires:
        loose = (x + (0.5 if x < 0.12 * length else -0.5) * radius, 1.45 * y, 1.45 * z)
        yield _drawn(Shape("tube", (0.035 * radius,), _STEEL, points=((x, y, z), loose)))


def _pin(size: tuple[float, ...], handle: Material, fields: Fields) -> Iterator[Shape]:
    """Along Z, with its point at -Z. Its length takes in the handle, which lies along X."""
    radius, length = size
    bar, span = min(1.5 * radius, 0.2 * length), max(8.0 * radius, min(0.5 * length, 0.06))
    top = 0.5 * length - bar
    yield Shape("cylinder", (radius, length), orientation=_Y_TO_Z, when="never")
    yield _collider((span + 2.0 * bar, 2.0 * bar, 2.0 * bar), (0.0, 0.0, top))
    point = min(1.5 * radius, 0.15 * length) - 0.5 * length
    collar = top - 1.8 * bar
    shaft = [(0.45 * radius, -0.5 * length), (radius, point), (radius, collar)]
    shaft += [(1.45 * radius, collar), (1.45 * radius, top)]
    yield _drawn(Shape("lathe", (), _STEEL, ZERO, _Y_TO_Z, points=tuple(shaft)))
    yield _drawn(Shape("capsule", (bar, span), handle, (0.0, 0.0, top), _Y_TO_X))


def _cutters(size: tuple[float, ...], grips: Material, fields: Fields) -> Iterator[Shape]:
    """Along X and flat in XZ, with the jaws at +X."""
    [unit] = size
    yield _collider((0.68 * unit, 0.08 * unit, 0.3 * unit), (-0.16 * unit, 0.0, 0.0))
    yield _collider((0.32 * unit, 0.08 * unit, 0.15 * unit), (0.34 * unit, 0.0, 0.0))
    jaw = [(0.5, 0.014), (0.46, 0.045), (0.38, 0.072), (0.29, 0.075), (0.2, 0.05), (0.1, 0.066)]
    jaw += [(0.09, 0.025), (0.2, 0.0), (0.34, 0.0)]
    grip = ((0.12, 0.044), (-0.1, 0.115), (-0.32, 0.118), (-0.47, 0.085))
    for side in (-1.0, 1.0):
        outline = tuple((x * unit, side * y * unit) for x, y in jaw)
        yield _drawn(Shape("prism", (0.055 * unit,), _FORGED, ZERO, _Z_TO_Y, points=outline))
        path = tuple((x * unit, 0.0, side * z * unit) for x, z in grip)
        yield _drawn(Shape("tube", (0.036 * unit, 0.5 * unit), grips, points=path))
    yield _drawn(Shape("cylinder", (0.04 * unit, 0.07 * unit), _STEEL, (0.27 * unit, 0.0, 0.0)))


class _Composite(NamedTuple):
    make: Callable[[tuple[float, ...], Material, Fields], Iterator[Shape]]
    size_names: tuple[str, ...]
    default_size: tuple[float, ...]
    material: Material
    """Of the braid, the handle or the grips: what the pack's colour and finish replace."""


COMPOSITES = {
    "hose": _Composite(_hose, ("radius", "length"), (0.012, 0.3), _BRAID),
    "pin": _Composite(_pin, ("radius", "length"), (0.004, 0.1), _RED),
    "cutters": _Composite(_cutters, ("length",), (0.16,), _RED),
}


def read_composite(name: str, fields: Fields) -> tuple[Shape, ...]:
    kind = COMPOSITES[name]
    size = read_size(fields["size"], kind.size_names, kind.default_size)
    return tuple(kind.make(size, read_material(fields, kind.material), fields))
