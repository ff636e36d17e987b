"""The rigid-body solver: sequential impulses over holds and contacts, then one step of motion."""

from drillbay.kernels.body import ASLEEP, DRIVEN, FREE, centre_of_mass, halt
from drillbay.kernels.contact_rows import (
    contact_load,
    prepare_contact,
    settle_contact,
    solve_contact,
    start_contact,
)
from drillbay.kernels.hold import bear_weight, partner, prepare_hold, solve_hold
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import (
    Quat,
    frame_of,
    multiply,
    normalised,
    put_frame,
    quat,
    rotate,
    rotate_tensor,
    turned,
    unrotate,
)
from drillbay.kernels.vector import (
    ZERO,
    Mat,
    Vec,
    along,
    capped,
    dot,
    invert_symmetric,
    length,
    mat,
    put,
    put_mat,
    scale,
    sub,
    times,
    vec,
)

ITERATIONS, SETTLING_ITERATIONS = 10, 4
SLEEP_SPEED, SLEEP_SPIN, SLEEP_AFTER = 0.005, 0.05, 0.3
"""m/s, rad/s and s: a supported body that stays slower than these for so long falls asleep."""
_FASTEST_SPIN = 240.0  # rad/s: a radian a tick, beyond which a step no longer follows the turn
_LEVEL = 0.7  # the cosine of the steepest slope that counts as bearing a part's weight
_KNOCK = 8.0  # haptic amplitude for each N s that a held body takes


@kernel
def solve(
    body_rows: Rows,
    hand_rows: Rows,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    hands: Table,
    grips: Table,
    grabbables: Table,
    contacts: Table,
    contact_count: Rows,
    movers: Table,
    contact_rows: Table,
    holds: Table,
    gravity: Vec,
    dt: float,
) -> None:
    count = contact_count[0]
    for row in body_rows:
        if bodies[row].mode == FREE:
            _load(movers[row], bodies[row], poses[row])
    for index in range(count):
        other = contacts[index].pair[1]
        if bodies[other].mode != FREE:
            _load(movers[other], bodies[other], poses[other])
        prepare_contact(contacts[index], contact_rows[index], movers, colliders, shapes, dt)
        if _guides_a_hand(contacts[index], bodies, gravity):
            contact_rows[index].friction = 0.0
    for row in body_rows:
        if bodies[row].mode == FREE:
            put(movers[row].velocity, along(vec(movers[row].velocity), gravity, dt))
    for slot, row in enumerate(hand_rows):
        held = grips[row].held
        if held != NONE and bodies[held].mode == FREE:
            other, force = partner(row, hand_rows, grips), grabbables[held].max_force
            frame = frame_of(poses[held])
            prepare_hold(holds[slot], row, other, hands, grips, movers[held], frame, force, dt)
            bear_weight(holds[slot], bodies[held], gravity, dt)

    for index in range(count):
        start_contact(contacts[index], movers)
    # Contacts come last in each round, so that a hand can never win against a solid.
    for _ in range(ITERATIONS):
        for slot, row in enumerate(hand_rows):
            if grips[row].held != NONE and bodies[grips[row].held].mode == FREE:
                solve_hold(holds[slot], movers[grips[row].held])
        for index in range(count):
            solve_contact(contacts[index], contact_rows[index], movers)

    for index in range(count):
        _note_load(contacts[index], bodies, gravity)
        settle_contact(contacts[index], contact_rows[index], movers, dt)
    for row in body_rows:
        if bodies[row].mode == FREE:
            _advance(bodies[row], movers[row], poses[row], gravity, dt)
    for _ in range(SETTLING_ITERATIONS):
        for index in range(count):
            solve_contact(contacts[index], contact_rows[index], movers)

    for row in body_rows:
        if bodies[row].mode == FREE:
            _store(bodies[row], movers[row], dt)
    for slot, row in enumerate(hand_rows):
        held = grips[row].held
        if held != NONE and bodies[held].mode == FREE:
            put(grips[row].force, scale(vec(holds[slot].impulse), 1.0 / dt))
            hands[row].buzz = max(hands[row].buzz, min(bodies[held].impact * _KNOCK, 0.7))


@helper
def _load(mover: Record, body: Record, pose: Record) -> None:
    moves = body.mode in (FREE, DRIVEN)
    put(mover.centre, centre_of_mass(body, pose))
    put(mover.velocity, vec(body.velocity) if moves else ZERO)
    put(mover.spin, vec(body.spin) if moves else ZERO)
    mover.inverse_mass = 0.0
    put_mat(mover.inverse_inertia, (ZERO, ZERO, ZERO))
    if body.mode == FREE:
        body.impact = 0.0
        mover.inverse_mass = 1.0 / body.mass
        inverse = invert_symmetric(mat(body.inertia))
        put_mat(mover.inverse_inertia, rotate_tensor(quat(pose.orientation), inverse))


@helper
def _guides_a_hand(contact: Record, bodies: Table, gravity: Vec) -> bool:
    """A trainee cannot feel a snag to ease it off, so the sides of fixed things are smooth."""
    against_fixed = bodies[contact.pair[0]].holders > 0 and bodies[contact.pair[1]].mode != FREE
    return bool(against_fixed and -dot(vec(contact.normal), gravity) < _LEVEL * length(gravity))


@helper
def _note_load(contact: Record, bodies: Table, gravity: Vec) -> None:
    load = contact_load(contact)
    for side in range(2):
        body = bodies[contact.pair[side]]
        if load > 0.0 and body.mode == FREE:
            body.impact += load
            if (dot(vec(contact.normal), gravity) < 0.0) == (side == 0):
                body.support = contact.pair[1 - side]


@helper
def _advance(body: Record, mover: Record, pose: Record, gravity: Vec, dt: float) -> None:
    velocity, spin = vec(mover.velocity), capped(vec(mover.spin), _FASTEST_SPIN)
    orientation = quat(pose.orientation)
    if body.holders == 0 and body.impact == 0.0:
        # In free flight the mean velocity over the tick traces the parabola exactly.
        velocity = along(velocity, gravity, -0.5 * dt)
        orientation, spin = _tumble(orientation, spin, mat(body.inertia), dt)
    else:
        orientation = turned(orientation, scale(spin, dt))
    put(mover.spin, spin)
    centre = along(vec(mover.centre), velocity, dt)
    put_frame(pose, (sub(centre, rotate(orientation, vec(body.centre))), orientation))


@helper
def _tumble(q: Quat, spin: Vec, inertia: Mat, dt: float) -> tuple[Quat, Vec]:
    """One Runge-Kutta step of a torque-free turn, which keeps its angular momentum."""
    momentum = rotate(q, times(inertia, unrotate(q, spin)))
    inverse = invert_symmetric(inertia)
    total, trial = q, q
    for weight, reach in ((1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)):
        rate = multiply(_spin_of(normalised(trial), inverse, momentum) + (0.0,), trial)
        total = _stepped(total, rate, 0.5 * dt * weight / 6.0)
        trial = _stepped(q, rate, 0.5 * dt * reach)
    total = normalised(total)
    return total, _spin_of(total, inverse, momentum)


@helper
def _spin_of(q: Quat, inverse_inertia: Mat, momentum: Vec) -> Vec:
    return rotate(q, times(inverse_inertia, unrotate(q, momentum)))


@helper
def _stepped(q: Quat, rate: Quat, h: float) -> Quat:
    return (q[0] + rate[0] * h, q[1] + rate[1] * h, q[2] + rate[2] * h, q[3] + rate[3] * h)


@helper
def _store(body: Record, mover: Record, dt: float) -> None:
    put(body.velocity, vec(mover.velocity))
    put(body.spin, vec(mover.spin))
    slow = length(vec(mover.velocity)) < SLEEP_SPEED and length(vec(mover.spin)) < SLEEP_SPIN
    body.still = body.still + dt if slow and body.holders == 0 and body.impact > 0.0 else 0.0
    if body.still > SLEEP_AFTER:
        halt(body, ASLEEP)
