"""Finds what each free body touches, or may touch within the tick."""

from drillbay.kernels.body import CONTACT_POINTS, LINKED, PARKED, PASSABLE_LIMIT, is_solved
from drillbay.kernels.bounds import bounds_of, shape_bounds, within
from drillbay.kernels.collider import fit_bounds
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.shapes import MISS, placed
from drillbay.kernels.touch import MOST_PATCHES, touch
from drillbay.kernels.vector import ZERO, dot, length, put, sub, vec

_MARGIN = 0.003  # m, beyond what the bodies' speeds cover: gravity and a hand can add to those
_SAME_POINT = 0.005  # m that a point may move between ticks and keep its impulse
_SAME_NORMAL = 0.9  # and the cosine of the angle by which its normal may turn


@kernel
def find_contacts(
    body_rows: Rows,
    collider_rows: Rows,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    contacts: Table,
    contact_count: Rows,
    found: Table,
    simplex: Floats,
    polygons: Floats,
    dt: float,
) -> bool:
    """Replaces the last tick's contacts. If they do not fit, changes nothing and returns False."""
    for row in body_rows:
        if is_solved(bodies[row]):
            fit_bounds(colliders[row], frame_of(poses[row]), shapes)
    count = 0
    for a in body_rows:
        if not is_solved(bodies[a]):
            continue
        first, frame_a = colliders[a], frame_of(poses[a])
        reach = _MARGIN + _fastest(bodies[a], first) * dt
        for b in collider_rows:
            if is_solved(bodies[b]) and b <= a:
                continue
            if bodies[b].mode == LINKED and bodies[b].linkage == bodies[a].linkage:
                continue
            second = colliders[b]
            margin = reach + _fastest(bodies[b], second) * dt
            if not within(bounds_of(first), bounds_of(second), margin):
                continue
            if _passes(bodies[a], b) or (is_solved(bodies[b]) and _passes(bodies[b], a)):
                continue
            for j in range(second.first, second.first + second.count):
                other = placed(shapes, j, frame_of(poses[b]))
                box = shape_bounds(other)
                if not (shapes[j].solid and within(bounds_of(first), box, margin)):
                    continue
                for i in range(first.first, first.first + first.count):
                    own = placed(shapes, i, frame_a)
                    if not (shapes[i].solid and within(shape_bounds(own), box, margin)):
                        continue
                    if count + MOST_PATCHES > len(found):
                        return False
                    for _ in range(touch(own, other, margin, found[count:], simplex, polygons)):
                        contact = found[count]
                        contact.pair[0], contact.pair[1] = a, b
                        contact.pair[2], contact.pair[3] = j, i
                        count += 1
    _inherit_impulses(found, count, contacts, contact_count[0])
    for index in range(count):
        contacts[index] = found[index]
    contact_count[0] = count
    return True


@helper
def _fastest(body: Record, collider: Record) -> float:
    """An upper bound on the speed of any of its points."""
    if body.mode == PARKED:
        return 0.0
    arm: float = collider.radius + length(vec(body.centre))
    return length(vec(body.velocity)) + length(vec(body.spin)) * arm


@helper
def _passes(body: Record, row: int) -> bool:
    for slot in range(PASSABLE_LIMIT):
        if body.passable[slot] == row:
            return True
    return False


@helper
def _key(contact: Record) -> tuple[int, int, int, int]:
    return contact.pair[0], contact.pair[1], contact.pair[2], contact.pair[3]


@helper
def _inherit_impulses(new: Table, count: int, old: Table, old_count: int) -> None:
    """Starting from the last tick's answer is what lets a few iterations hold a body still."""
    cursor = taken = 0
    for index in range(count):
        contact = new[index]
        while cursor < old_count and _key(old[cursor]) < _key(contact):
            cursor, taken = cursor + 1, 0
        # Against a mesh, one pair of shapes has a contact for each way that the surface faces.
        match, best, candidate = NONE, -MISS, cursor
        while candidate < old_count and _key(old[candidate]) == _key(contact):
            alike = dot(vec(old[candidate].normal), vec(contact.normal))
            if alike > best and not taken & (1 << (candidate - cursor)):
                match, best = candidate, alike
            candidate += 1
        put(contact.rolling, ZERO)
        for slot in range(CONTACT_POINTS):
            put(contact.impulse[slot], ZERO)
        if best > _SAME_NORMAL:
            taken |= 1 << (match - cursor)
            _inherit(contact, old[match])


@helper
def _inherit(contact: Record, before: Record) -> None:
    put(contact.rolling, vec(before.rolling))
    taken = 0
    for slot in range(contact.count):
        match, best = NONE, _SAME_POINT * _SAME_POINT
        for earlier in range(before.count):
            moved = sub(vec(before.point[earlier]), vec(contact.point[slot]))
            if dot(moved, moved) < best and not taken & (1 << earlier):
                match, best = earlier, dot(moved, moved)
        if match != NONE:
            put(contact.impulse[slot], vec(before.impulse[match]))
            taken |= 1 << match
