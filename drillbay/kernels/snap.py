"""Seats parts in the zones that accept them."""

from drillbay.kernels.body import FREE, SNAPPED, halt
from drillbay.kernels.events import MISALIGNED, REFUSED, SNAPPED_IN, Events, emit
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.proxy import AWAKE
from drillbay.kernels.rotation import (
    Frame,
    angle_between,
    frame_of,
    put_frame,
    quat,
    rotate,
    turn_between,
)
from drillbay.kernels.shapes import MISS
from drillbay.kernels.tree import unsigned
from drillbay.kernels.vector import ZERO, distance, dot, length, sub, vec

FAR, NEAR, CLOSE = 0, 1, 2
MISALIGNED_AFTER = 0.5
"""Seconds in a zone at the wrong angle that make a failed try. Passing through is not one."""
_CLEAR = 1.5  # radii from a zone at which a part has left it


@helper
def seat_of(zone: Record, zone_pose: Record, snappable: Record) -> Frame:
    orientation = zone_pose["orientation"] if zone["oriented"] else snappable["upright"]
    return vec(zone_pose["position"]), quat(orientation)


@helper
def misfit(zone: Record, seat: Frame, frame: Frame) -> tuple[float, float]:
    """A part's distance from its seat, and the angle by which it is turned from it."""
    axis = vec(zone["axis"])
    if axis == ZERO:
        angle = length(turn_between(frame[1], seat[1]))
    else:
        angle = angle_between(rotate(frame[1], axis), rotate(seat[1], axis))
    return distance(frame[0], seat[0]), angle


@kernel
def snap_parts(
    active: Rows,
    tally: Rows,
    rows: Rows,
    snappables: Table,
    bodies: Table,
    poses: Table,
    grabbables: Table,
    zones: Table,
    sockets: Rows,
    events: Events,
    dt: float,
) -> None:
    for row in active[: tally[AWAKE]]:
        part, body = snappables[unsigned(row)], bodies[unsigned(row)]
        if not (part.present and (body.mode == FREE or part.carried)):
            continue
        # A part that is let go inside a solid is parked at once, and still gets its chance here.
        held = part.carried = body.holders > 0
        chosen = _nearest(part, poses[row], held, poses, zones, sockets)
        if chosen != part.zone:
            part.zone, part.refused, part.leaving = chosen, 0.0, 0
        part.band = FAR
        if chosen == NONE:
            continue
        zone = zones[chosen]
        seat = seat_of(zone, poses[chosen], part)
        part.distance, part.angle = misfit(zone, seat, frame_of(poses[row]))
        if held and zone.enabled:
            part.band = CLOSE if part.distance < zone.close else int(part.distance <= zone.near)
        if part.distance > _CLEAR * zone.radius:
            part.refused, part.leaving = 0.0, 0
        if part.distance >= zone.radius or held != zone.hold or (held and part.leaving):
            continue
        if zone.enabled and part.angle <= zone.tolerance:
            if not _occupied(chosen, rows, snappables, bodies):
                put_frame(poses[row], seat)
            fasten(part, body, grabbables[row], zone)
            # It may now hide the zone from a part in another hand.
            for other in active[: tally[AWAKE]]:
                if snappables[other].present:
                    bodies[other].disturbed = bodies[other].holders > 0 and other != row
            emit(events, SNAPPED_IN, row, chosen)
            continue
        if not zone.enabled and part.refused == 0.0:
            emit(events, REFUSED, row, chosen)
        elif zone.enabled and held and part.refused < MISALIGNED_AFTER <= part.refused + dt:
            emit(events, MISALIGNED, row, chosen)
        part.refused += dt


@helper
def fasten(part: Record, body: Record, thing: Record, zone: Record) -> None:
    """Makes a part snapped, where it now is."""
    halt(body, SNAPPED)
    part.band, part.refused, part.leaving, part.carried = FAR, 0.0, 1, 0
    if zone.locks:
        thing.enabled = 0


@helper
def _nearest(
    part: Record, pose: Record, held: bool, poses: Table, zones: Table, sockets: Rows
) -> int:
    """A zone that could take the part now wins over a nearer one that could not."""
    chosen, best, place = NONE, (2, MISS), vec(pose.position)
    for row in sockets[part.first : part.first + part.count]:
        zone, offset = zones[unsigned(row)], sub(place, vec(poses[unsigned(row)].position))
        square = dot(offset, offset)
        inside = square < zone.radius * zone.radius
        if (inside or square < best[1]) and zone.present:
            rank = (0 if inside and zone.enabled and held == zone.hold else 1, square)
            if rank < best:
                chosen, best = row, rank
    return chosen


@helper
def _occupied(zone: int, rows: Rows, snappables: Table, bodies: Table) -> bool:
    """A second part stays where it was put, so that two never share one place."""
    for row in rows:
        if snappables[row].zone == zone and bodies[row].mode == SNAPPED:
            return True
    return False
