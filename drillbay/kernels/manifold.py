"""The few points at which two convex shapes touch, found by clipping one face against another.

A patch is a list of such points, each as x, y, z and gap.
"""

import math

from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.jit import Floats, Record, helper
from drillbay.kernels.rotation import rotate, unrotate
from drillbay.kernels.shapes import (
    CYLINDER,
    FACE_POINTS,
    MISS,
    SPHERE,
    Convex,
    face,
    rim_start,
)
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    along,
    cross,
    dot,
    mix,
    put,
    scale,
    sub,
    unit,
    vec,
)

PATCH_POINTS = 2 * FACE_POINTS + 2
POLYGONS_SHAPE = (4, PATCH_POINTS, 4)
"""Scratch: the two shapes' faces, a spare one for clipping, and the patch that results."""
_SPARE, PATCH = 2, 3
GAP = 3
_FACING = 0.9  # the cosine from which a face counts as touching flat on
_FLAT = 0.9999  # and from which its own normal is steadier than the one measured
_PARALLEL = 0.995
_SAME_DEPTH = 2e-4  # m
_SEAM = 1e-9  # m by which an outline is widened, so that rounding drops no point that lies on it
_ASKEW: Vec = (0.7237, 0.4561, 0.5179)  # square to no edge that an author would draw


@helper
def patch_between(
    a: Convex, b: Convex, closest: tuple[float, Vec, Vec], margin: float, polygons: Floats
) -> tuple[int, Vec]:
    """Fills `polygons[PATCH]` from what `separation` found. Returns its length and its normal."""
    gap, normal, deepest = closest
    if a[0] == SPHERE or b[0] == SPHERE:
        return _append(polygons[PATCH], 0, deepest, gap), normal
    count_a, out_a = face(a, scale(normal, -1.0), polygons[0])
    count_b, out_b = face(b, normal, polygons[1])
    facing_a = -dot(out_a, normal) if count_a > 2 else 0.0
    facing_b = dot(out_b, normal) if count_b > 2 else 0.0

    # The other shape's face is clipped to the outline of the reference's.
    on_b = facing_b >= facing_a - 1e-3
    reference, incident = (polygons[1], polygons[0]) if on_b else (polygons[0], polygons[1])
    corners, count = (count_b, count_a) if on_b else (count_a, count_b)
    out, sign, skin = (out_b, 1.0, a[3]) if on_b else (out_a, -1.0, b[3])
    facing = facing_b if on_b else facing_a
    if facing > _FLAT:
        normal = scale(out, sign)
    away = scale(normal, sign)
    if count > 1 and facing > _FACING:
        count = _clip_to_face(incident, count, reference, corners, away, polygons[_SPARE])
    elif count == 2 and corners == 2:
        count = _clip_to_edge(incident, reference, polygons[_SPARE])
    else:
        count = 0

    patch, kept, least = polygons[PATCH], 0, MISS
    for index in range(count):
        point = vec(incident[index])
        here = dot(sub(point, vec(reference[0])), out) / dot(away, out) - a[3] - b[3]
        if here <= margin:
            kept = _append(patch, kept, along(point, away, -skin), max(here, gap))
            least = min(least, here)
    if gap < least - _SAME_DEPTH:
        kept = _append(patch, kept, deepest, gap)
    return kept, normal


@helper
def patch_over(
    a: Convex, b: Convex, normal: Vec, lowest: float, margin: float, polygons: Floats
) -> int:
    """Fills `polygons[PATCH]` with the points of `a` that are straight over the face of `b` which
    has that normal, from `lowest` to `margin` above it. There may be none."""
    incident, outline, patch = polygons[0], polygons[1], polygons[PATCH]
    corners, kept = face(b, normal, outline)[0], 0
    count = face(a, scale(normal, -1.0), incident)[0]
    count = _clip_to_face(incident, count, outline, corners, normal, polygons[_SPARE])
    for index in range(count):
        point = vec(incident[index])
        here = dot(sub(point, vec(outline[0])), normal) - a[3] - b[3]
        if lowest - _SAME_DEPTH <= here <= margin:
            kept = _append(patch, kept, along(point, normal, -a[3]), here)
    return kept


@helper
def _append(patch: Floats, count: int, point: Vec, gap: float) -> int:
    put(patch[count], point)
    patch[count, GAP] = gap
    return count + 1


@helper
def _clip_to_face(
    points: Floats, count: int, outline: Floats, corners: int, axis: Vec, spare: Floats
) -> int:
    middle = mix(
        mix(vec(outline[0]), vec(outline[corners // 2]), 0.5), vec(outline[corners - 1]), 0.3
    )
    start = vec(outline[corners - 1])
    for corner in range(corners):
        inward = cross(axis, sub(vec(outline[corner]), start))
        inward = scale(inward, math.copysign(1.0, dot(inward, sub(middle, start))))
        beyond = _SEAM * (abs(inward[0]) + abs(inward[1]) + abs(inward[2]))
        # Most often nothing is cut off, and looking is much quicker than clipping.
        least = MISS
        for index in range(count):
            least = min(least, dot(sub(vec(points[index]), start), inward))
        if least < -beyond:
            count = _clip(points, count, along(start, unit(inward), -_SEAM), inward, spare)
        start = vec(outline[corner])
    return count


@helper
def _clip_to_edge(points: Floats, edge: Floats, spare: Floats) -> int:
    start, end = vec(edge[0]), vec(edge[1])
    if abs(dot(unit(sub(end, start)), unit(sub(vec(points[1]), vec(points[0]))))) < _PARALLEL:
        return 0
    return _clip(
        points, _clip(points, 2, start, sub(end, start), spare), end, sub(start, end), spare
    )


@helper
def _clip(points: Floats, count: int, origin: Vec, inward: Vec, spare: Floats) -> int:
    """Cuts a polygon, or a segment, down to one side of a plane."""
    kept = 0
    for index in range(count):
        here, following = vec(points[index]), vec(points[index + 1 if index + 1 < count else 0])
        inside, next_inside = dot(sub(here, origin), inward), dot(sub(following, origin), inward)
        if inside >= 0.0 and kept < len(spare) - 1:
            put(spare[kept], here)
            kept += 1
        crosses = (inside >= 0.0) != (next_inside >= 0.0) and (count > 2 or index == 0)
        if crosses and kept < len(spare) - 1:
            put(spare[kept], mix(here, following, inside / (inside - next_inside)))
            kept += 1
    for index in range(kept):
        put(points[index], vec(spare[index]))
    return kept


@helper
def favoured_way(a: Convex, b: Convex, normal: Vec) -> Vec:
    """For `keep_widest`: toward the first corner of a cap, and otherwise the same at every tick."""
    if a[0] != CYLINDER and b[0] != CYLINDER:
        return _ASKEW
    on_a = a[0] == CYLINDER and (b[0] != CYLINDER or a[2][0] <= b[2][0])
    (_, turn), core, way = (a[1], a[2], scale(normal, -1.0)) if on_a else (b[1], b[2], normal)
    return along(rotate(turn, rim_start(core[0], unrotate(turn, way))), _ASKEW, 0.01)


@helper
def keep_widest(contact: Record, patch: Floats, count: int, favoured: Vec) -> None:
    """Keeps the deepest point, the one furthest from it, and the furthest to each side of those."""
    least = MISS
    for index in range(count):
        least = min(least, patch[index, GAP])
    deepest = opposite = left = right = 0
    if count > CONTACT_POINTS:
        # Of points that are equally deep the outermost in the favoured way is taken.
        best = -MISS
        for index in range(count):
            outward = dot(vec(patch[index]), favoured)
            if patch[index, GAP] <= least + _SAME_DEPTH and outward > best:
                deepest, best = index, outward
        start, best = vec(patch[deepest]), -MISS
        for index in range(count):
            offset = sub(vec(patch[index]), start)
            if dot(offset, offset) > best * (1.0 + 1e-6):
                opposite, best = index, dot(offset, offset)
        sideways = cross(vec(contact.normal), sub(vec(patch[opposite]), start))
        tie = 1e-6 * best
        for index in range(count):
            if dot(sub(vec(patch[index]), vec(patch[left])), sideways) > tie:
                left = index
            if dot(sub(vec(patch[index]), vec(patch[right])), sideways) < -tie:
                right = index
    contact.count = min(count, CONTACT_POINTS)
    for slot in range(CONTACT_POINTS):
        index = slot if count <= CONTACT_POINTS else (deepest, opposite, left, right)[slot]
        put(contact.point[slot], vec(patch[index]) if slot < count else ZERO)
        contact.gap[slot] = patch[index, GAP] if slot < count else 0.0
