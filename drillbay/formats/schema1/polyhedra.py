"""The `points` and `triangles` of hulls and meshes."""

import numpy as np

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.hulls import Triangles, hull_of, thickness
from drillbay.formats.scene import ObjectSpec, Outline
from drillbay.formats.schema1.limits import (
    MOST_MESH_POINTS,
    MOST_POINTS,
    MOST_TRIANGLES,
    POSITION,
    SIZE,
)

_THINNEST = 1e-4  # of a hull's length
_NO_AREA = 1e-14  # m^2


def read_hull(fields: Fields) -> tuple[Outline, Triangles]:
    """Its corners and outward triangles. Like `read_mesh`, it gives none if they are unusable."""
    value = fields["points"]
    points = _read_points(value, 4, MOST_POINTS)
    if not points:
        return (), ()
    least = max(SIZE.low, _THINNEST * np.ptp(points, axis=0).max())
    if thickness(points) < least * (1.0 - 1e-9):
        value.error(
            "these points lie in one plane, so their hull has no volume. Move one at least "
            f'{least:.3g} m out of it, or use a "mesh" for a sheet that never moves.'
        )
        return (), ()
    return hull_of(points)


def read_mesh(fields: Fields) -> tuple[Outline, Triangles]:
    points, value = _read_points(fields["points"], 3, MOST_MESH_POINTS), fields["triangles"]
    wanted = 'a list of [a, b, c], each an index into "points"'
    items = value.required(wanted).items(MOST_TRIANGLES)
    if not points:
        return (), ()
    span, triangles = Span(0, len(points) - 1), []
    for item in items:
        corners = item.required("a triangle").numbers(span, "a", "b", "c")
        if corners is None:
            return (), ()
        if not all(corner.is_integer() for corner in corners):
            item.error('a corner is an index into "points". Give whole numbers, counted from 0.')
            return (), ()
        triangles.append((int(corners[0]), int(corners[1]), int(corners[2])))
    if triangles:
        p, q, r = np.array(points)[np.array(triangles).T]
        if np.abs(np.cross(q - p, r - p)).max() > _NO_AREA:
            return points, tuple(triangles)
    if isinstance(value.node.value, list):
        value.error("no triangle here has an area. Give one whose corners are not in one line.")
    return (), ()


def check_meshes(spec: ObjectSpec, fields: Fields) -> None:
    meshes = [shape for shape in spec.shapes if shape.kind == "mesh"]
    has_mass = bool(spec.grab or spec.dynamic or spec.joint)
    if any(mesh.solid for mesh in meshes) and (has_mass or spec.motion):
        fields.whole.error(
            'a solid "mesh" is only for an object that never moves. Build this one from hulls or '
            'other primitives. The mesh can stay, to be drawn, with "solid": false.'
        )
    elif meshes and has_mass and not any(s.solid and s.when != "snapped" for s in spec.shapes):
        fields.whole.error(
            'it moves, and a "mesh" has no volume to collide with. Add a solid hull or other '
            'primitive to its "parts".'
        )


def _read_points(value: Value, fewest: int, most: int) -> Outline:
    wanted = f"a list of at least {fewest} [x, y, z]"
    points = []
    for item in value.required(wanted).items(most):
        point = item.required("a point").numbers(POSITION, "x", "y", "z")
        if point is None:
            return ()
        points.append(point)
    if len(points) >= fewest:
        return tuple(points)
    if isinstance(value.node.value, list):
        value.error(f"too few points. Give {wanted}.")
    return ()
