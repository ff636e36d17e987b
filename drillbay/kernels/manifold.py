"""The few points at which two convex shapes touch, found by clipping one face against another."""

from drillbay.kernels.body import CONTACT_POINTS
from drillbay.kernels.gjk import separation
from drillbay.kernels.jit import Floats, Record, helper
from drillbay.kernels.shapes import FACE_POINTS, MISS, Convex, face
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    along,
    cross,
    distance,
    dot,
    mix,
    put,
    scale,
    sub,
    unit,
    vec,
)

POLYGONS_SHAPE = (4, 2 * FACE_POINTS + 2, 3)
"""Scratch: the two shapes' faces, a spare one for clipping, and the gaps."""
_SPARE, _GAPS = 2, 3
_FACING = 0.9  # the cosine from which a face counts as touching flat on
_FLAT = 0.9999  # and from which its own normal is steadier than the one measured
_PARALLEL = 0.995
_SAME_DEPTH = 2e-4  # m


@helper
def touch(
    a: Convex, b: Convex, margin: float, contact: Record, simplex: Floats, polygons: Floats
) -> bool:
    """Fills in a contact's normal, points and gaps, if the shapes are within `margin`."""
    gap, normal, deepest = separation(a, b, margin, simplex)
    if gap > margin:
        return False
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

    gaps, kept, least = polygons[_GAPS], 0, MISS
    for index in range(count):
        point = vec(incident[index])
        here = dot(sub(point, vec(reference[0])), out) / dot(away, out) - a[3] - b[3]
        if here <= margin:
            put(incident[kept], along(point, away, -skin))
            gaps[kept, 0] = max(here, gap)
            least = min(least, here)
            kept += 1
    if gap < least - _SAME_DEPTH:
        put(incident[kept], deepest)
        gaps[kept, 0] = gap
        kept += 1
    put(contact.normal, normal)
    _keep_widest(contact, incident, gaps, kept, normal)
    return True


@helper
def _clip_to_face(
    points: Floats, count: int, outline: Floats, corners: int, axis: Vec, spare: Floats
) -> int:
    middle = mix(vec(outline[0]), vec(outline[corners // 2]), 0.5)
    for corner in range(corners):
        start = vec(outline[corner])
        inward = cross(axis, sub(vec(outline[(corner + 1) % corners]), start))
        if dot(inward, sub(middle, start)) < 0.0:
            inward = scale(inward, -1.0)
        count = _clip(points, count, start, inward, spare)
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
        here, following = vec(points[index]), vec(points[(index + 1) % count])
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
def _keep_widest(contact: Record, points: Floats, gaps: Floats, count: int, normal: Vec) -> None:
    """Keeps the deepest point, the one furthest from it, and the furthest to each side of those."""
    deepest = opposite = left = right = 0
    for index in range(count):
        if gaps[index, 0] < gaps[deepest, 0] - _SAME_DEPTH:
            deepest = index
    start = vec(points[deepest])
    for index in range(count):
        if distance(vec(points[index]), start) > distance(vec(points[opposite]), start):
            opposite = index
    sideways = cross(normal, sub(vec(points[opposite]), start))
    for index in range(count):
        if dot(sub(vec(points[index]), vec(points[left])), sideways) > 0.0:
            left = index
        if dot(sub(vec(points[index]), vec(points[right])), sideways) < 0.0:
            right = index
    contact.count = min(count, CONTACT_POINTS)
    for slot in range(CONTACT_POINTS):
        index = slot if count <= CONTACT_POINTS else (deepest, opposite, left, right)[slot]
        put(contact.point[slot], vec(points[index]) if slot < count else ZERO)
        contact.gap[slot] = gaps[index, 0] if slot < count else 0.0
