"""Which solids a part may pass through, since packs are written without physics in mind.

A part passes through what it overlaps when it is grabbed, until it has come clear. While it is
held, it also passes through a solid that hides one of its zones. Let go inside either, it stays.
"""

from drillbay.kernels.body import FREE, PARKED, PASSABLE_LIMIT, SNAPPED, halt
from drillbay.kernels.bounds import grown
from drillbay.kernels.collider import gap_to, within
from drillbay.kernels.gap import shape_gap
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.proxy import AWAKE, HANDLED
from drillbay.kernels.rotation import Frame, frame_of
from drillbay.kernels.shapes import placed
from drillbay.kernels.snap import seat_of
from drillbay.kernels.tree import FOUND, Tree, near_box, unsigned
from drillbay.kernels.vector import vec

# In metres. Anything shallower is a contact, which the solver eases apart.
_OVERLAP, _OVERLAP_GROUND = 0.002, 0.01
# A solid hides a zone when the seated part lies deeper in it than this share of the zone's radius.
_HIDING, _HIDING_GROUND = 0.5, 0.8


@kernel
def update_passages(
    active: Rows,
    tally: Rows,
    tree: Tree,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    snappables: Table,
    zones: Table,
    sockets: Rows,
    simplex: Floats,
) -> None:
    for index in range(tally[AWAKE] if tally[HANDLED] else 0):
        row = unsigned(active[index])
        body, part = bodies[row], colliders[row]
        passes = body.disturbed or body.passable[0] != NONE
        if not (passes and body.mode == FREE and part.present):
            continue
        frame = frame_of(poses[row])
        if body.disturbed:
            body.disturbed = 0
            for slot in range(PASSABLE_LIMIT):
                body.passable[slot], body.hiding[slot] = NONE, 0
            for other in tree[FOUND][: near_box(tree, grown((frame[0], frame[0]), part.radius))]:
                solid, place = colliders[other], frame_of(poses[other])
                least = _OVERLAP_GROUND if solid.ground else _OVERLAP
                own = other == row or bodies[other].linkage == row
                if not own and depth_in(part, frame, solid, place, shapes, simplex) > least:
                    _allow(body, other, 0)
            snappable = snappables[row]
            for socket in range(snappable.first, snappable.first + snappable.count):
                zone = zones[sockets[socket]]
                if zone.present:
                    seat = seat_of(zone, poses[sockets[socket]], snappable)
                    _allow_hiding(row, seat, zone, tree, bodies, colliders, poses, shapes, simplex)
        stuck, kept = False, 0
        for slot in range(PASSABLE_LIMIT):
            other, hiding = body.passable[slot], body.hiding[slot]
            if other == NONE:
                break
            body.passable[slot], body.hiding[slot] = NONE, 0
            if not (hiding and body.holders > 0):
                solid, place = colliders[other], frame_of(poses[other])
                least = 0.0 if body.holders > 0 else _OVERLAP
                if depth_in(part, frame, solid, place, shapes, simplex) <= least:
                    continue
                stuck = True
            body.passable[kept], body.hiding[kept] = other, hiding
            kept += 1
        if stuck and body.holders == 0:
            halt(body, PARKED)


@helper
def _allow_hiding(
    row: int,
    seat: Frame,
    zone: Record,
    tree: Tree,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    simplex: Floats,
) -> None:
    """A seat is hidden by a solid that it lies deep in, by several that pinch it, and by another
    part that is already seated there."""
    pinching = NONE
    for other in tree[FOUND][: near_box(tree, grown((seat[0], seat[0]), colliders[row].radius))]:
        solid, place = colliders[other], frame_of(poses[other])
        depth = depth_in(colliders[row], seat, solid, place, shapes, simplex)
        if other == row or bodies[other].linkage == row or depth <= _OVERLAP:
            continue
        if solid.ground:
            if depth > _HIDING_GROUND * zone.radius:
                _allow(bodies[row], other, 1)
            continue
        deep = depth > _HIDING * zone.radius or gap_to(solid, place, shapes, seat[0])[0] < -_OVERLAP
        if deep or bodies[other].mode == SNAPPED:
            _allow(bodies[row], other, 1)
        if pinching != NONE:
            _allow(bodies[row], pinching, 1)
            _allow(bodies[row], other, 1)
        pinching = other


@helper
def _allow(body: Record, other: int, hiding: int) -> None:
    for slot in range(PASSABLE_LIMIT):
        if body.passable[slot] in (other, NONE):
            body.passable[slot] = other
            body.hiding[slot] = max(body.hiding[slot], hiding)
            return


@helper
def depth_in(
    part: Record, frame: Frame, solid: Record, place: Frame, shapes: Table, simplex: Floats
) -> float:
    """How far the part lies in the solid. A ring counts as filled, and so overlaps its shaft."""
    deepest = 0.0
    if not within((frame[0], frame[0]), (vec(solid.low), vec(solid.high)), part.radius):
        return deepest
    for j in range(solid.first, solid.first + solid.count):
        if shapes[j].solid:
            other = placed(shapes, j, place)
            for i in range(part.first, part.first + part.count):
                deepest = max(deepest, -shape_gap(placed(shapes, i, frame), other, 0.0, simplex))
    return deepest
