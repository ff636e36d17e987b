"""The contacts between two shapes, of which the second may be a mesh."""

import math

from drillbay.kernels.closest import closest
from drillbay.kernels.impact import Path, approach_bounds, first_impact, swing_of
from drillbay.kernels.jit import NONE, Floats, Record, Table, helper
from drillbay.kernels.manifold import (
    GAP,
    PATCH,
    POLYGONS_SHAPE,
    favoured_way,
    keep_widest,
    patch_between,
    patch_over,
)
from drillbay.kernels.mesh import next_piece, piece, rises_toward
from drillbay.kernels.rotation import rotate
from drillbay.kernels.shapes import CYLINDER, MESH, MISS, Convex
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    Z,
    across,
    along,
    distance,
    dot,
    length,
    put,
    scale,
    sub,
    vec,
)

MARGIN = 0.003
"""Metres, beyond what the bodies' speeds cover: gravity and a hand can add to those."""
MOST_PATCHES = 8
"""Contacts of one shape with one mesh. Triangles that face the same way share a contact."""
_GATHERED = POLYGONS_SHAPE[0]
PATCHES_SHAPE = (_GATHERED + MOST_PATCHES, *POLYGONS_SHAPE[1:])
"""Scratch: the polygons for clipping, then the points gathered for each contact."""
_GRAZE = 2.5e-4  # m within which passing counts as touching, since a path leaves gravity out
_SAME_WAY = 0.9999  # cosine
_SAME_POINT = 1e-5  # m
# The slopes that noise in a measured normal can explain. GJK only converges on a curved core.
_NOISE, _CURVED_NOISE = 1e-5, 2e-3


@helper
def touch(
    a: Convex,
    path_a: Path,
    b: Convex,
    path_b: Path,
    margin: float,
    leeway: float,
    found: Table,
    simplex: Floats,
    patches: Floats,
) -> int:
    """Fills in the normals, points and gaps of the contacts within `margin`, and counts them.

    Where they will strike further than `leeway` from their nearest points, it is left to the sweep.
    """
    near, made = approach_bounds(a, path_a, b, path_b)[1] if b[0] == MESH else (ZERO, ZERO), 0
    index = next_piece(b, NONE, near, MARGIN)
    while index != NONE:
        part = piece(b, index)
        index = next_piece(b, index, near, MARGIN)
        nearest = closest(a, part, margin, simplex)
        gap = nearest[0]
        if gap > margin or (
            gap > _GRAZE and _is_ghost(a, path_a, part, path_b, nearest, leeway, simplex)
        ):
            continue
        if b[0] == MESH and not _on_real_edge(a, b, part, nearest):
            normal = rotate(part[1][1], Z)
            normal = scale(normal, math.copysign(1.0, dot(sub(a[1][0], part[1][0]), normal)))
            lowest = gap if gap > -a[3] else -MISS
            count = patch_over(a, part, normal, lowest, margin, patches)
        else:
            count, normal = patch_between(a, part, nearest, margin, patches)
        if b[0] != MESH:
            put(found[0].normal, normal)
            keep_widest(found[0], patches[PATCH], count, favoured_way(a, b, normal))
            return 1
        if count > 0:
            made = _gather(found, made, normal, favoured_way(a, b, normal), count, patches)
    for slot in range(made):
        favoured = favoured_way(a, b, vec(found[slot].normal))
        keep_widest(found[slot], patches[_GATHERED + slot], found[slot].count, favoured)
    return made


@helper
def _is_ghost(
    a: Convex,
    path_a: Path,
    b: Convex,
    path_b: Path,
    nearest: tuple[float, Vec, Vec],
    leeway: float,
    simplex: Floats,
) -> bool:
    """Whether a contact made ahead of the touch would push them where they are not going to meet.

    The solver takes it for an endless plane, which a body can cross while it passes an edge.
    """
    gap, normal, _ = nearest
    shift, swing = sub(path_a[1], path_b[1]), swing_of(a, path_a) + swing_of(b, path_b)
    # The solver's last rounds look a second tick ahead.
    if gap + 2.0 * (min(dot(shift, normal), 0.0) - swing) > _GRAZE:
        return False
    share, later = first_impact(a, path_a, b, path_b, nearest, _GRAZE, 0.2 * _GRAZE, simplex)
    if share == MISS:
        return True
    astray = share * (length(across(shift, normal)) + swing)
    return astray > leeway or (leeway != MISS and dot(later, normal) < _SAME_WAY)


@helper
def _on_real_edge(
    a: Convex, mesh: Convex, triangle: Convex, nearest: tuple[float, Vec, Vec]
) -> bool:
    """Whether `a` is nearest to an edge or a corner that stands out from the mesh.

    Any other edge must not push, or what slides over it would trip. The triangle then bears only
    what is straight over it.
    """
    gap, normal, deepest = nearest
    if abs(dot(normal, rotate(triangle[1][1], Z))) > 1.0 - 1e-12:
        return False
    noise = _CURVED_NOISE if a[0] == CYLINDER else _NOISE
    return not rises_toward(mesh, along(deepest, normal, -gap), normal, noise)


@helper
def _gather(
    found: Table, made: int, normal: Vec, favoured: Vec, count: int, patches: Floats
) -> int:
    """Adds a triangle's patch to the contact that faces its way. Until all are in, a contact's
    `count` is of the points gathered, and its first gap is the least of theirs."""
    least = MISS
    for index in range(count):
        least = min(least, patches[PATCH, index, GAP])
    slot, best, furthest = 0, -MISS, 0
    for other in range(made):
        if dot(vec(found[other].normal), normal) > best:
            slot, best = other, dot(vec(found[other].normal), normal)
        if found[other].gap[0] > found[furthest].gap[0]:
            furthest = other
    if best < _SAME_WAY:
        if made == MOST_PATCHES and least >= found[furthest].gap[0]:
            return made
        slot, made = (furthest, made) if made == MOST_PATCHES else (made, made + 1)
        found[slot].count, found[slot].gap[0] = 0, MISS
    contact, gathered = found[slot], patches[_GATHERED + slot]
    if least < contact.gap[0]:
        put(contact.normal, normal)
    least = min(least, contact.gap[0])
    for index in range(count):
        if contact.count == len(gathered):
            _thin_out(contact, gathered, favoured)
        _gather_point(contact, gathered, vec(patches[PATCH, index]), patches[PATCH, index, GAP])
    contact.gap[0] = least
    return made


@helper
def _gather_point(contact: Record, gathered: Floats, point: Vec, gap: float) -> None:
    for index in range(contact.count):
        if distance(vec(gathered[index]), point) < _SAME_POINT:
            gathered[index, GAP] = min(gathered[index, GAP], gap)
            return
    put(gathered[contact.count], point)
    gathered[contact.count, GAP] = gap
    contact.count += 1


@helper
def _thin_out(contact: Record, gathered: Floats, favoured: Vec) -> None:
    keep_widest(contact, gathered, contact.count, favoured)
    for slot in range(contact.count):
        put(gathered[slot], vec(contact.point[slot]))
        gathered[slot, GAP] = contact.gap[slot]
