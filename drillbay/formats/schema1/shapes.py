"""One primitive: its kind, size, outline and material."""

from collections.abc import Callable
from typing import NamedTuple

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.scene import Material, Outline, Shape, ShapeKind
from drillbay.formats.schema1 import outlines
from drillbay.formats.schema1.limits import SHARE, SIZE
from drillbay.formats.schema1.polyhedra import read_hull, read_mesh


class _Kind(NamedTuple):
    size_names: tuple[str, ...]
    default_size: tuple[float, ...]
    read_points: Callable[[Value], Outline] | None = None


KINDS: dict[ShapeKind, _Kind] = {
    "box": _Kind(("x", "y", "z"), (0.05, 0.05, 0.05)),
    "cylinder": _Kind(("radius", "height"), (0.025, 0.05)),
    "sphere": _Kind(("radius",), (0.025,)),
    "torus": _Kind(("radius", "tube"), (0.025, 0.005)),
    "capsule": _Kind(("radius", "height"), (0.015, 0.05)),
    "lathe": _Kind((), (), outlines.read_profile),
    "prism": _Kind(("depth",), (0.005,), outlines.read_loop),
    "tube": _Kind(("radius", "bend radius"), (0.005, 0.01), outlines.read_path),
    "hull": _Kind((), ()),
    "mesh": _Kind((), ()),
}
_PLAIN = Material()
PLAIN_CUBE = Shape("box", KINDS["box"].default_size)


def read_shape(name: ShapeKind, fields: Fields) -> Shape:
    """The shape at the origin. A part's place, `solid` and `when` are read as a group's are."""
    kind = KINDS[name]
    size = read_size(fields["size"], kind.size_names, kind.default_size) if kind.size_names else ()
    material = read_material(fields, _PLAIN)
    sides = _read_sides(fields["sides"]) if name in ("cylinder", "lathe") else 0
    if name in ("hull", "mesh"):
        points, triangles = read_hull(fields) if name == "hull" else read_mesh(fields)
        shape = Shape(name, size, material, points=points, triangles=triangles)
        return shape if triangles else PLAIN_CUBE
    if kind.read_points is None:
        return Shape(name, size, material, sides=sides)
    points = kind.read_points(fields["points"])
    holes = outlines.read_holes(fields["holes"], points) if name == "prism" else ()
    if not points:
        return PLAIN_CUBE
    return Shape(name, size, material, points=points, holes=holes, sides=sides)


def read_size(value: Value, names: tuple[str, ...], usual: tuple[float, ...]) -> tuple[float, ...]:
    if len(names) == 1 and isinstance(value.node.value, float):
        return (value.number(SIZE, usual[0]),)
    return value.numbers(SIZE, *names) or usual


def _read_sides(value: Value) -> int:
    sides = value.integer(Span(0, 64), 0)
    if sides in (1, 2):
        value.error("a shape needs at least 3 sides. Give 3 to 64, or 0 for a round one.")
    return sides


def read_material(fields: Fields, usual: Material) -> Material:
    return Material(
        color=fields["color"].color(usual.color),
        metal=fields["metal"].number(SHARE, usual.metal),
        rough=fields["rough"].number(SHARE, usual.rough),
        emissive=fields["emissive"].color(usual.emissive),
        emissive_intensity=fields["emissiveIntensity"].number(Span(0, 100), 1.0),
        grain=fields["grain"].number(SHARE, usual.grain),
    )
