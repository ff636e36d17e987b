"""Finds what each free body touches, or may touch within the tick."""

from drillbay.kernels.body import PARKED, centre_of_mass, is_loose, is_solved
from drillbay.kernels.bounds import bounds_of, shape_bounds, within
from drillbay.kernels.impact import Path, is_fast
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.meeting import COUNT, arm_of, may_meet, rows_of
from drillbay.kernels.memory import copy_record
from drillbay.kernels.repose import MOVING, UNCHANGED, anchor_contact, follow_contact, review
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
    reposes: Table,
    contacts: Table,
    contact_count: Rows,
    found: Table,
    sources: Rows,
    simplex: Floats,
    patches: Floats,
    tick: Rows,
    dt: float,
) -> bool:
    """Replaces the last tick's contacts. If they do not fit it returns False, to be run again.

    They are in order of pair. New ones are made in `found`. For each place in the new list,
    `sources` gets the present place of a kept contact, or NONE for the next new one.
    """
    count = end = fresh = 0
    for index in range(tally[COUNT]):
        a, b = rows_of(pairs[index])
        if (b < a and is_solved(bodies[b])) or not is_solved(bodies[a]):
            continue
        for row in (a, b):
            if reposes[row].tick != tick[0]:
                review(reposes[row], bodies[row], colliders[row], poses[row], tick[0], dt)
        start, end = _run_of(a, b, contacts, end, contact_count[0])
        state = min(reposes[a].state, reposes[b].state)
        if (state == UNCHANGED and start == end) or not may_meet(a, b, bodies, proxies):
            continue
        frames = frame_of(poses[a]), frame_of(poses[b])
        if state == UNCHANGED:
            if count + end - start > len(contacts):
                return False
            for old in range(start, end):
                follow_contact(contacts[old], frames)
                sources[count], count = old, count + 1
            continue

        # Contacts that may be kept must not depend on where the bodies are going.
        solids, ahead = (proxies, bodies, colliders, poses, shapes), dt if state == MOVING else 0.0
        room = found[fresh : fresh + len(contacts) - count]
        made = _compare(a, b, solids, room, simplex, patches, ahead)
        if made == NONE:
            return False
        for new in range(made):
            anchor_contact(room[new], frames)
            sources[count + new] = NONE
        inherit_impulses(room[:made], contacts[start:end])
        count, fresh = count + made, fresh + made
    _merge(contacts, sources[:count], found[:fresh])
    contact_count[0] = count
    return True


@helper
def _merge(contacts: Table, sources: Rows, fresh: Table) -> None:
    """Kept contacts keep their order, so none is overwritten before it has moved."""
    for index in range(len(sources)):
        if sources[index] > index:
            copy_record(contacts[index], contacts[sources[index]])
    left = len(fresh)
    for index in range(len(sources) - 1, -1, -1):
        if sources[index] == NONE:
            left -= 1
            copy_record(contacts[index], fresh[left])
        elif sources[index] < index:
            copy_record(contacts[index], contacts[sources[index]])


@inlined
def _run_of(a: int, b: int, contacts: Table, start: int, count: int) -> tuple[int, int]:
    """Where the contacts of two bodies start and end, looking on from `start`."""
    while start < count and (contacts[start].pair[0], contacts[start].pair[1]) < (a, b):
        start += 1
    end = start
    while end < count and contacts[end].pair[0] == a and contacts[end].pair[1] == b:
        end += 1
    return start, end


@helper
def _compare(
    a: int,
    b: int,
    solids: tuple[Table, Table, Table, Table, Table],
    found: Table,
    simplex: Floats,
    patches: Floats,
    ahead: float,
) -> int:
    """Finds the contacts that two bodies may make within `ahead` seconds. Returns how many there
    are, or NONE if they do not fit."""
    proxies, bodies, colliders, poses, shapes = solids
    first, second, count = colliders[a], colliders[b], 0
    path_a, path_b = _path(bodies[a], poses[a], ahead), _path(bodies[b], poses[b], ahead)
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
                return NONE
            made = touch(
                own, path_a, other, path_b, margin, leeway, found[count:], simplex, patches
            )
            for _ in range(made):
                pair = found[count].pair
                pair[0], pair[1], pair[2], pair[3] = a, b, j, i
                count += 1
    return count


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
