"""Seats a lid on its vessel, and from then on moves the two as one body."""

from drillbay.kernels.body import ASLEEP, FREE, PARKED, centre_of_mass, halt
from drillbay.kernels.events import SEALED, UNSEALED, Events, emit
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import (
    Frame,
    angle_between,
    compose,
    frame_of,
    normalised,
    put_frame,
    put_quat,
    quat,
    relative,
    rotate,
    rotate_tensor,
    to_world,
)
from drillbay.kernels.vector import (
    Vec,
    Y,
    add,
    cross,
    distance,
    dot,
    invert_symmetric,
    length,
    mat,
    mix,
    put,
    put_mat,
    scale,
    sub,
    times,
    vec,
)
from drillbay.kernels.vessel import combined, weigh

_PATIENCE = 0.6  # s at the seat that make a failed try: passing by, or starting to press, is none
_CLEAR = 2.0  # times the sealing distance, from which a lid has been taken away


@kernel
def seat_lids(
    rows: Rows,
    vessels: Table,
    bodies: Table,
    poses: Table,
    colliders: Table,
    grabbables: Table,
    snappables: Table,
    shapes: Table,
    contacts: Table,
    contact_count: Rows,
    events: Events,
    dt: float,
) -> None:
    for row in rows:
        vessel, body, pose = vessels[row], bodies[row], poses[row]
        lid = vessel.lid
        if lid == NONE or not bodies[lid].present:
            continue
        if not vessel.sealed:
            seen = relative(frame_of(pose), frame_of(poses[lid]))
            vessel.seal_distance = distance(seen[0], vec(vessel.position))
            vessel.seal_angle = angle_between(rotate(seen[1], Y), Y)
            vessel.seal_force = _pressing(row, lid, contacts, contact_count[0]) / dt
            if not _seals(vessel):
                _refuse(vessel, row, events, dt)
                continue
            vessel.sealed = 1
            put_quat(vessel.orientation, normalised((0.0, seen[1][1], 0.0, seen[1][3])))
            _join_bodies(vessel, body, pose, bodies[lid], poses[lid])
            _join_colliders(vessel, colliders[row], colliders[lid], shapes)
            _retire(bodies[lid], grabbables[lid], snappables[lid])
            emit(events, SEALED, row, lid)
        _carry(frame_of(vessel), body, pose, bodies[lid], poses[lid])


@helper
def _pressing(row: int, lid: int, contacts: Table, count: int) -> float:
    """The impulse along the normals of their contacts, in N s."""
    total = 0.0
    for index in range(count):
        contact = contacts[index]
        first, second = contact.pair[0], contact.pair[1]
        if (first == row and second == lid) or (first == lid and second == row):
            for slot in range(contact.count):
                total += dot(vec(contact.impulse[slot]), vec(contact.normal))
    return total


@helper
def _seals(vessel: Record) -> bool:
    near = vessel.seal_distance <= vessel.most_distance and vessel.seal_angle <= vessel.most_angle
    pressed = vessel.least_force == 0.0 or vessel.seal_force >= vessel.least_force
    return bool(vessel.sealable and near and pressed and vessel.contents >= vessel.least_contents)


@helper
def _refuse(vessel: Record, row: int, events: Events, dt: float) -> None:
    """Reports it once for each time that the lid is brought."""
    if vessel.seal_distance > _CLEAR * vessel.most_distance:
        vessel.refused = 0.0
    elif vessel.seal_distance <= vessel.most_distance:
        if vessel.refused < _PATIENCE <= vessel.refused + dt:
            emit(events, UNSEALED, row, vessel.lid)
        vessel.refused += dt


@helper
def _momenta(body: Record, pose: Record, about: Vec) -> tuple[Vec, Vec]:
    linear = scale(vec(body.velocity), body.mass)
    own = times(rotate_tensor(quat(pose.orientation), mat(body.inertia)), vec(body.spin))
    return linear, add(own, cross(sub(centre_of_mass(body, pose), about), linear))


@helper
def _join_bodies(vessel: Record, body: Record, pose: Record, lid: Record, lid_pose: Record) -> None:
    """A free vessel takes both momenta. Whatever fixes any other takes the lid's."""
    share = lid.mass / (lid.mass + body.mass)
    common = mix(centre_of_mass(body, pose), centre_of_mass(lid, lid_pose), share)
    own, brought = _momenta(body, pose, common), _momenta(lid, lid_pose, common)
    seat = frame_of(vessel)
    mass, centre, inertia = combined(
        (vessel.empty_mass, vec(vessel.empty_centre), mat(vessel.empty_inertia)),
        (lid.mass, to_world(seat, vec(lid.centre)), rotate_tensor(seat[1], mat(lid.inertia))),
    )
    vessel.empty_mass = mass
    put(vessel.empty_centre, centre)
    put_mat(vessel.empty_inertia, inertia)
    weigh(vessel, body)
    if body.mode == FREE or body.mode == ASLEEP:
        inverse = rotate_tensor(quat(pose.orientation), invert_symmetric(mat(body.inertia)))
        body.mode, body.still = FREE, 0.0
        put(body.velocity, scale(add(own[0], brought[0]), 1.0 / body.mass))
        put(body.spin, times(inverse, add(own[1], brought[1])))


@helper
def _join_colliders(vessel: Record, collider: Record, lid: Record, shapes: Table) -> None:
    """The lid keeps only a speck, which gives it bounds and which nothing meets."""
    seat, end = frame_of(vessel), collider.first + collider.count
    for index in range(end, end + vessel.lid_shapes):
        put_frame(shapes[index], compose(seat, frame_of(shapes[index])))
    collider.count += vessel.lid_shapes
    collider.radius = max(collider.radius, length(seat[0]) + lid.radius)
    lid.first, lid.count = end + vessel.lid_shapes, 1


@helper
def _retire(lid: Record, grabbable: Record, snappable: Record) -> None:
    """No hand, zone or recall moves it again, and its moving wakes nothing."""
    halt(lid, PARKED)
    lid.handled, lid.still, grabbable.enabled = 0, 1.0, 0
    if snappable.present:
        snappable.zone, snappable.band, snappable.carried = NONE, 0, 0


@helper
def _carry(seat: Frame, body: Record, pose: Record, lid: Record, lid_pose: Record) -> None:
    put_frame(lid_pose, compose(frame_of(pose), seat))
    last = compose((vec(pose.last_position), quat(pose.last_orientation)), seat)
    put(lid_pose.last_position, last[0])  # A teleport moves the vessel's past too.
    put_quat(lid_pose.last_orientation, last[1])
    arm = sub(centre_of_mass(lid, lid_pose), centre_of_mass(body, pose))
    put(lid.velocity, add(vec(body.velocity), cross(vec(body.spin), arm)))
    put(lid.spin, vec(body.spin))
