"""Flies parts to a hand, into a seat, to their work and home again."""

from drillbay.kernels.body import FREE, PARKED, halt
from drillbay.kernels.events import SNAPPED_IN, TOUCHED, Events, emit
from drillbay.kernels.grab import take_hold
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import frame_of, put_frame, quat
from drillbay.kernels.route import aim, duration, frame_at, worked
from drillbay.kernels.snap import fasten
from drillbay.kernels.vector import distance, put, vec

IDLE = 0
FETCH = 1
"""To the hand `target`, or with none to a place in the air."""
WAIT = 2
"""It has been fetched, and hangs there."""
TRIED = 3
"""A hand has taken it from there, and not yet carried it off. Let go, it hangs again."""
SEAT = 4
APPLY = 5
TURN = 6
HOME = 7

_LOCKED_SECONDS = 0.3
"""For which no hand can hold it, so that the click or the pinch that sent it does not stop it."""
_CARRIED_OFF = 0.05  # m


@kernel
def run_errands(
    rows: Rows,
    hand_rows: Rows,
    errands: Table,
    routes: Table,
    bodies: Table,
    poses: Table,
    grabbables: Table,
    parts: Table,
    zones: Table,
    hands: Table,
    grips: Table,
    jobs: Table,
    events: Events,
    dt: float,
) -> None:
    for row in rows:
        errand, route, body, pose = errands[row], routes[row], bodies[row], poses[row]
        if errand.job == IDLE:
            continue
        if errand.job in (WAIT, TRIED):
            _hang(errand, body, pose)
            continue
        errand.time += dt
        recalled = vec(errand.position) != vec(pose.position) == vec(body.home_position)
        lost = recalled or body.mode != PARKED
        arrived = errand.time >= duration(route)
        if errand.locked and (lost or arrived or errand.time > _LOCKED_SECONDS):
            errand.locked, grabbables[row].enabled = 0, 1
        if errand.job == TURN:
            share = worked(route, errand.time) - worked(route, errand.time - dt)
            jobs[errand.step].pace = 0.0 if lost or arrived else errand.owed * share / dt
        if lost:
            errand.job = IDLE
            continue
        job, target = errand.job, errand.target
        if job == FETCH and target != NONE:
            put(route.position, vec(poses[target].position))
        put_frame(pose, frame_at(route, errand.time))
        put(errand.position, vec(pose.position))
        if not arrived:
            continue
        errand.job = WAIT if job == FETCH else IDLE
        if job == FETCH and target != NONE and _is_ready(hands[target], grips[target]):
            at, errand.job = vec(pose.position), IDLE
            take_hold(target, row, at, hand_rows, hands, grips, bodies, poses, events)
        elif job == SEAT:
            part = parts[row]
            part.zone, part.angle = target, 0.0
            part.distance = distance(vec(pose.position), vec(poses[target].position))
            fasten(part, body, grabbables[row], zones[target])
            emit(events, SNAPPED_IN, row, target)
        elif job in (APPLY, TURN):
            if job == APPLY:
                emit(events, TOUCHED, target, row)
            head_home(errand, route, body, pose)


@helper
def head_home(errand: Record, route: Record, body: Record, pose: Record) -> None:
    aim(route, frame_of(pose), (vec(body["home_position"]), quat(body["home_orientation"])))
    errand["job"], errand["time"] = HOME, 0.0
    put(errand["position"], vec(pose["position"]))


@helper
def _is_ready(hand: Record, grip: Record) -> bool:
    return bool(hand.valid and hand.closed and grip.held == NONE)


@helper
def _hang(errand: Record, body: Record, pose: Record) -> None:
    moved = distance(vec(pose.position), vec(errand.position)) > _CARRIED_OFF
    if moved or body.mode not in (PARKED, FREE):
        errand.job = IDLE
    elif body.holders > 0:
        errand.job = TRIED
    elif errand.job == TRIED:
        errand.job = WAIT
        halt(body, PARKED)
