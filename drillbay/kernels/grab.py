"""Hands take hold of things and let them go. The solver and the hinges do the pulling."""

from drillbay.kernels.body import DRIVEN, FREE, LINKED, SNAPPED
from drillbay.kernels.events import GRABBED, RELEASED, Events, emit
from drillbay.kernels.hand import past_frame
from drillbay.kernels.hold import partner
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.reach import furthest_reach, reach_with_controller, reach_with_hand
from drillbay.kernels.rotation import compose, frame_of, put_frame, relative, to_local, to_world
from drillbay.kernels.throw import throw
from drillbay.kernels.tree import Tree
from drillbay.kernels.vector import ZERO, Vec, add, along, distance, put, sub, vec

RAMP_SECONDS = 0.2
FADE_RATE = 15.0
"""1/s at which a grip's strength dies away. It acts on nothing once the hand has let go."""
LOST_SECONDS = 1.0
"""How long a hand that has lost tracking keeps its hold, standing still."""
SLIP_DISTANCE = 0.6
"""Metres from a thing that cannot follow at which the hand loses it."""


@kernel
def release(
    hand_rows: Rows,
    hands: Table,
    grips: Table,
    grabbables: Table,
    bodies: Table,
    poses: Table,
    events: Events,
    gravity: Vec,
    dt: float,
) -> None:
    """It comes before `grab`, so that one hand can take what the other gives up in one tick."""
    shared = NONE
    for row in hand_rows:
        hand, grip = hands[row], grips[row]
        held = grip.held
        if held == NONE:
            grip.strength = max(grip.strength * (1.0 - FADE_RATE * dt) - 1e-5, 0.0)
            continue
        body, thing = bodies[held], grabbables[held]
        if _keeps(hand, grip, poses[row], thing, body, poses[held]):
            grip.strength = min(grip.strength + dt / RAMP_SECONDS, 1.0)
            continue
        other = partner(row, hand_rows, grips)
        if other != NONE:
            _fix_pose(grips[other], hands[other], poses[held])
            shared = held
        elif body.mode == FREE and held != shared:
            throw(hand, grip, body, poses[held], thing.max_force, dt)
        if other == NONE and body.mode == FREE and body.impact == 0.0:
            # The hand bears its weight through this tick, so it falls from the event's own time.
            put(body.velocity, along(vec(body.velocity), gravity, -dt))
        if hand.closed and hand.valid:
            hand.buzz = 1.0  # It was taken from the hand: seated, latched or pulled away.
        drop_hold(row, grip, body, events)


@kernel
def grab(
    hand_rows: Rows,
    rows: Rows,
    tree: Tree,
    hands: Table,
    grips: Table,
    pointers: Table,
    grabbables: Table,
    bodies: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    events: Events,
) -> None:
    furthest = -1.0, -1.0
    for row in hand_rows:
        hand, grip = hands[row], grips[row]
        grip.hover = NONE
        if grip.held != NONE or not hand.valid:
            continue
        at = vec(poses[row].position)
        if hand.tracked:
            found, point = reach_with_hand(hand, tree, grabbables, bodies, colliders, poses, shapes)
        else:
            if furthest[0] < 0.0:
                furthest = furthest_reach(rows, grabbables)
            found, point = reach_with_controller(
                at, pointers[row], furthest, tree, grabbables, bodies, colliders, poses, shapes
            )
        if found == NONE or not hand.closing:
            grip.hover = found
            continue
        take_hold(row, found, point, hand_rows, hands, grips, bodies, poses, events)


@helper
def take_hold(
    row: int,
    found: int,
    point: Vec,
    hand_rows: Rows,
    hands: Table,
    grips: Table,
    bodies: Table,
    poses: Table,
    events: Events,
) -> None:
    """The empty hand `row` takes `found` at `point`."""
    grip = grips[row]
    grip.held, grip.strength, hands[row].buzz = found, 0.0, 0.5
    put(grip.anchor, to_local(frame_of(poses[found]), point))
    put(grip.offset, sub(point, vec(poses[row].position)))
    for holder in hand_rows:
        if grips[holder].held == found:
            _fix_pose(grips[holder], hands[holder], poses[found])
    _take(bodies[found])
    emit(events, GRABBED, found, row)


@helper
def drop_hold(row: int, grip: Record, body: Record, events: Events) -> None:
    """The hand `row` lets go of `body`."""
    emit(events, RELEASED, grip.held, row)
    body.holders = max(body.holders - 1, 0)
    grip.held, grip.lead = NONE, 0.0
    put(grip.force, ZERO)


@helper
def _keeps(
    hand: Record, grip: Record, hand_pose: Record, thing: Record, body: Record, pose: Record
) -> bool:
    if not (thing.enabled and body.present and hand.closed) or body.mode == SNAPPED:
        return False
    anchor = vec(grip.anchor)
    if body.mode == DRIVEN:
        goal = add(vec(hand_pose.position), vec(grip.offset))
    else:
        goal = to_world(compose(frame_of(hand_pose), frame_of(grip)), anchor)
    lag = distance(goal, to_world(frame_of(pose), anchor))
    return bool(hand.lost < LOST_SECONDS and lag < SLIP_DISTANCE)


@helper
def _fix_pose(grip: Record, hand: Record, pose: Record) -> None:
    """Keeps the pose in which the hand has the thing now, so that nothing jumps.

    The thing has yet to move in this tick, so it is set against where the hand last was.
    """
    put_frame(grip, relative(past_frame(hand, 1), frame_of(pose)))


@helper
def _take(body: Record) -> None:
    if body.mode not in (DRIVEN, LINKED):
        body.mode, body.disturbed, body.still = FREE, 1, 0.0
    body.holders += 1
    body.handled = 1
