"""A mesh of two-sided triangles, in a tree of boxes.

Its parts are the tree, depth first. A box's `count` is how many records lie under it, so a search
skips them by adding, and needs no stack.
"""

from drillbay.kernels.bounds import Bounds, joined, ray_meets, shape_bounds, within
from drillbay.kernels.jit import NONE, Record, Table, helper
from drillbay.kernels.rotation import compose, frame_of, relative, rotate, to_local, unrotate
from drillbay.kernels.shapes import MESH, MISS, TRIANGLE, Convex, cast, nearest
from drillbay.kernels.triangle import on_triangle, triangle_corners
from drillbay.kernels.vector import ZERO, Vec, Y, add, distance, dot, length, sub, vec

_ON = 1e-6  # m within which a point lies on a triangle


@helper
def seen_from(shape: Convex, other: Convex) -> Bounds:
    """The box round `other` that `next_piece` takes."""
    if shape[0] != MESH:
        return ZERO, ZERO
    return shape_bounds((other[0], relative(shape[1], other[1]), other[2], other[3], other[4]))


@helper
def next_piece(shape: Convex, after: int, near: Bounds, margin: float) -> int:
    """Steps, from NONE to NONE, through a mesh's triangles that are within `margin` of a box in its
    own frame. Any other shape is its own one piece."""
    if shape[0] != MESH:
        return 0 if after == NONE else NONE
    parts, index = shape[4], after + 1
    while index < len(parts):
        part = parts[index]
        if part.kind == TRIANGLE:
            p, q, r = triangle_corners(frame_of(part), vec(part.core))
            if within(joined(joined((p, p), (q, q)), (r, r)), near, margin):
                return index
        elif not within(_box(part), near, margin):
            index += part.count
        index += 1
    return NONE


@helper
def piece(shape: Convex, index: int) -> Convex:
    if shape[0] != MESH:
        return shape
    part = shape[4][index]
    return part.kind, compose(shape[1], frame_of(part)), vec(part.core), shape[3], shape[4]


@helper
def rises_toward(mesh: Convex, point: Vec, direction: Vec, slope: float) -> bool:
    """Whether the surface climbs along `direction` from a point of it, by more than `slope`.

    If it does, what lies that way is nearer to another place, and the point is on no real edge. It
    needs no list of neighbours, so it holds for triangles that share no corners too.
    """
    here, up = to_local(mesh[1], point), unrotate(mesh[1][1], direction)
    index = next_piece(mesh, NONE, (here, here), _ON)
    while index != NONE:
        frame, core = frame_of(mesh[4][index]), vec(mesh[4][index].core)
        local = to_local(frame, here)
        if distance(on_triangle(core, local), local) < _ON:
            for corner in triangle_corners(frame, core):
                if dot(sub(corner, here), up) > slope * distance(corner, here) + _ON:
                    return True
        index = next_piece(mesh, index, (here, here), _ON)
    return False


@helper
def mesh_nearest(mesh: Convex, point: Vec) -> tuple[float, Vec]:
    """The distance to `point`, and the way to it."""
    parts, here = mesh[4], to_local(mesh[1], point)
    # The nearer box at each fork leads to a near triangle, which rules out most of the others.
    index = 0
    while parts[index].kind != TRIANGLE:
        index += 1
        if parts[index].kind != TRIANGLE:
            second = index + 1 + parts[index].count
            if _from_box(parts[second], here) < _from_box(parts[index], here):
                index = second
    best, normal, guess = MISS, Y, True
    while index < len(parts):
        part = parts[index]
        if part.kind == TRIANGLE:
            gap, way = nearest(_triangle(parts, index), here)
            if gap < best:
                best, normal = gap, way
        elif _from_box(part, here) >= best:
            index += part.count
        index, guess = 0 if guess else index + 1, False
    return best, rotate(mesh[1][1], normal)


@helper
def mesh_cast(mesh: Convex, origin: Vec, direction: Vec, radius: float, reach: float) -> float:
    """As `shapes.cast`."""
    start, way = to_local(mesh[1], origin), unrotate(mesh[1][1], direction)
    parts, index, best = mesh[4], 0, MISS
    while index < len(parts):
        part = parts[index]
        if part.kind == TRIANGLE:
            best = min(best, cast(_triangle(parts, index), start, way, radius, min(best, reach)))
        elif not ray_meets(_box(part), start, way, radius + _ON, min(best, reach)):
            index += part.count
        index += 1
    return best


@helper
def _triangle(parts: Table, index: int) -> Convex:
    return parts[index].kind, frame_of(parts[index]), vec(parts[index].core), 0.0, parts


@helper
def _box(node: Record) -> Bounds:
    return sub(vec(node.position), vec(node.core)), add(vec(node.position), vec(node.core))


@helper
def _from_box(node: Record, point: Vec) -> float:
    x, y, z = sub(point, vec(node.position))
    x, y, z = sub((abs(x), abs(y), abs(z)), vec(node.core))
    return length((max(x, 0.0), max(y, 0.0), max(z, 0.0)))
