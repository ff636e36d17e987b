"""Finds what each free body touches, or may touch within the tick."""

from drillbay.kernels.body import PARKED, centre_of_mass, is_loose, is_solved
from drillbay.kernels.bounds import bounds_of, shape_bounds, within
from drillbay.kernels.impact import Path, is_fast
from drillbay.kernels.jit import Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.neighbour import arm_of, may_meet
from drillbay.kernels.pairs import COUNT, rows_of
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.shapes import MISS, placed
from drillbay.kernels.touch import MARGIN, MOST_PATCHES, touch
from drillbay.kernels.vector import ZERO, length, scale, sub, vec
from drillbay.kernels.warm_start import inherit_impulses


@kernel
def find_contacts(
    pairs: Rows,
    tally: Rows,
    proxies: Table,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    contacts: Table,
    contact_count: Rows,
    found: Table,
    simplex: Floats,
    patches: Floats,
    dt: float,
) -> bool:
    """Replaces the last tick's contacts. If they do not fit, changes nothing and returns False."""
    count = 0
    for index in range(tally[COUNT]):
        a, b = rows_of(pairs[index])
        if not is_solved(bodies[a]) or (b < a and is_solved(bodies[b])):
            continue
        if not may_meet(a, b, bodies, proxies):
            continue
        first, second = colliders[a], colliders[b]
        path_a, path_b = _path(bodies[a], poses[a], dt), _path(bodies[b], poses[b], dt)
        swing_a = length(path_a[2]) * arm_of(bodies[a], first)
        swing_b = length(path_b[2]) * arm_of(bodies[b], second)
        margin = MARGIN + length(sub(path_a[1], path_b[1])) + swing_a + swing_b
        leeway = min(
            _leeway(bodies[a], first, length(path_a[1]) + swing_a),
            _leeway(bodies[b], second, length(path_b[1]) + swing_b),
        )
        for j in range(second.first, second.first + second.count):
            other = placed(shapes, j, frame_of(poses[b]))
            box = shape_bounds(other) if second.count > 1 else bounds_of(proxies[b])
            if not (shapes[j].solid and within(bounds_of(first), box, margin)):
                continue
            for i in range(first.first, first.first + first.count):
                own = placed(shapes, i, frame_of(poses[a]))
                if not shapes[i].solid or (
                    first.count > 1 and not within(shape_bounds(own), box, margin)
                ):
                    continue
                if count + MOST_PATCHES > len(found):
                    return False
                made = touch(
                    own, path_a, other, path_b, margin, leeway, found[count:], simplex, patches
                )
                for _ in range(made):
                    pair = found[count].pair
                    pair[0], pair[1], pair[2], pair[3] = a, b, j, i
                    count += 1
    inherit_impulses(found, count, contacts, contact_count[0])
    for index in range(count):
        contacts[index] = found[index]
    contact_count[0] = count
    return True


@helper
def _path(body: Record, pose: Record, dt: float) -> Path:
    """The move that it would make if nothing pushed it."""
    if body.mode == PARKED:
        return ZERO, ZERO, ZERO
    return centre_of_mass(body, pose), scale(vec(body.velocity), dt), scale(vec(body.spin), dt)


@helper
def _leeway(body: Record, collider: Record, travel: float) -> float:
    """As `touch` takes it. Halving the travel leaves no doubt that the sweep will find it fast."""
    swept = is_loose(body) and is_fast(collider, 0.5 * travel)
    return 0.5 * collider.thickness if swept else MISS
