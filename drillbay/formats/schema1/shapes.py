"""One primitive: its kind, size, outline and material."""

from typing import NamedTuple

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.scene import Material, Outline, Shape, ShapeKind
from drillbay.formats.schema1.limits import MOST_HOLES, MOST_POINTS, POSITION, SHARE, SIZE


class _Kind(NamedTuple):
    size_names: tuple[str, ...]
    default_size: tuple[float, ...]
    point_names: tuple[str, ...] = ()
    fewest_points: int = 0


_KINDS: dict[ShapeKind, _Kind] = {
    "box": _Kind(("x", "y", "z"), (0.05, 0.05, 0.05)),
    "cylinder": _Kind(("radius", "height"), (0.025, 0.05)),
    "sphere": _Kind(("radius",), (0.025,)),
    "torus": _Kind(("radius", "tube"), (0.025, 0.005)),
    "capsule": _Kind(("radius", "height"), (0.015, 0.05)),
    "lathe": _Kind((), (), ("radius", "y"), 2),
    "prism": _Kind(("depth",), (0.005,), ("x", "y"), 3),
    "tube": _Kind(("radius", "bend radius"), (0.005, 0.01), ("x", "y", "z"), 2),
}
_PLAIN = Material()
PLAIN_CUBE = Shape("box", _KINDS["box"].default_size)


def read_shape(fields: Fields) -> Shape:
    """The shape at the origin. A part's place, `solid` and `when` are read with its group's."""
    name = fields["type"].choice(_KINDS, None) if fields["type"].given else "box"
    if name is None:
        fields.all()
        return PLAIN_CUBE
    kind = _KINDS[name]
    size = _read_size(fields["size"], kind) if kind.size_names else ()
    material = _read_material(fields)
    sides = _read_sides(fields["sides"]) if name in ("cylinder", "lathe") else 0
    if not kind.point_names:
        return Shape(name, size, material, sides=sides)
    points = _read_outline(fields["points"], name)
    holes = fields["holes"].items(MOST_HOLES) if name == "prism" else []
    outlines = tuple(filter(None, (_read_outline(hole, name) for hole in holes)))
    if not points:
        return PLAIN_CUBE
    return Shape(name, size, material, points=points, holes=outlines, sides=sides)


def _read_size(value: Value, kind: _Kind) -> tuple[float, ...]:
    if len(kind.size_names) == 1 and isinstance(value.node.value, float):
        return (value.number(SIZE, kind.default_size[0]),)
    return value.numbers(SIZE, *kind.size_names) or kind.default_size


def _read_sides(value: Value) -> int:
    sides = value.integer(Span(0, 64), 0)
    if sides in (1, 2):
        value.error("a shape needs at least 3 sides. Give 3 to 64, or 0 for a round one.")
    return sides


def _read_material(fields: Fields) -> Material:
    return Material(
        color=fields["color"].color(_PLAIN.color),
        metal=fields["metal"].number(SHARE, _PLAIN.metal),
        rough=fields["rough"].number(SHARE, _PLAIN.rough),
        emissive=fields["emissive"].color(_PLAIN.emissive),
        emissive_intensity=fields["emissiveIntensity"].number(Span(0, 100), 1.0),
        grain=fields["grain"].number(SHARE, _PLAIN.grain),
    )


def _read_outline(value: Value, name: ShapeKind) -> Outline:
    """Its points, or none if they are unusable."""
    kind = _KINDS[name]
    wanted = f"a list of at least {kind.fewest_points} different [{', '.join(kind.point_names)}]"
    points: list[tuple[float, ...]] = []
    for item in value.required(wanted).items(MOST_POINTS):
        point = item.required("a point").numbers(POSITION, *kind.point_names)
        if point is None:
            return ()
        if not points or point != points[-1]:
            points.append(point)
    if name == "prism" and len(points) > 1 and points[0] == points[-1]:
        points.pop()
    if len(points) >= kind.fewest_points:
        return tuple(points)
    if isinstance(value.node.value, list):
        value.error(f"too few points. Give {wanted}.")
    return ()
