"""A pin slides in and out of its hole, and a cut wire's tails fall."""

from drillbay.kernels.body import PARKED, SNAPPED
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import Frame, put_frame, put_quat, quat, slerp
from drillbay.kernels.scalar import clamp, lerp
from drillbay.kernels.vector import add, along, capped, distance, length, mix, put, sub, vec

SLIDE_SECONDS = 0.4


@kernel
def move_fasteners(
    pin_rows: Rows,
    tail_rows: Rows,
    pins: Table,
    tails: Table,
    poses: Table,
    bodies: Table,
    snappables: Table,
    dt: float,
) -> None:
    for row in pin_rows:
        if bodies[row].present:
            _slide_part(pins[row], poses[row], bodies[row], snappables[row], dt)
        else:
            _slide_fixed(pins[row], poses[row], dt)
    for row in tail_rows:
        tail, pose = tails[row], poses[row]
        if tail.age < tail.seconds:
            last = _fallen(tail)
            put(pose.last_position, last[0])
            put_quat(pose.last_orientation, last[1])
            tail.age += dt
            put_frame(pose, _fallen(tail))


@helper
def _slide_fixed(pin: Record, pose: Record, dt: float) -> None:
    if pin.share != pin.wanted:
        step = dt / SLIDE_SECONDS
        put(pose.last_position, along(vec(pin.mouth), vec(pin.depth), pin.share))
        pin.share = clamp(pin.share + (step if pin.wanted else -step), 0.0, 1.0)
        put(pose.position, along(vec(pin.mouth), vec(pin.depth), pin.share))


@helper
def _slide_part(pin: Record, pose: Record, body: Record, part: Record, dt: float) -> None:
    """Only while it rests at its hole, so it never works against a hand or another zone."""
    place, mouth, depth = vec(pose.position), vec(pin.mouth), vec(pin.depth)
    seated = body.mode == SNAPPED and pin.zone in (NONE, part.zone)
    if not (seated or body.mode == PARKED) or distance(place, mouth) > pin.reach:
        pin.entered = 0
    elif pin.wanted or pin.entered:
        end, step = add(mouth, depth) if pin.wanted else mouth, length(depth) * dt / SLIDE_SECONDS
        arrives = distance(place, end) <= step
        put(pose.position, end if arrives else add(place, capped(sub(end, place), step)))
        pin.entered = pin.wanted or not arrives


@helper
def _fallen(tail: Record) -> Frame:
    """From rest downward, and at an even pace sideways."""
    share = min(tail.age / tail.seconds, 1.0)
    x, _, z = mix(vec(tail.start), vec(tail.end), share)
    turn = slerp(quat(tail.start_orientation), quat(tail.end_orientation), share)
    return (x, lerp(tail.start[1], tail.end[1], share * share), z), turn
