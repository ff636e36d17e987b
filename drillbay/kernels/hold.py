"""A hand's hold on a body: a joint that gives way beyond the hand's force and torque."""

import math

import numpy as np

from drillbay.kernels.hand import past_frame
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper
from drillbay.kernels.mover import push, response, twist, velocity_at
from drillbay.kernels.rotation import (
    Frame,
    compose,
    frame_of,
    multiply,
    rotate,
    slerp,
    swing,
    to_world,
    turn_between,
)
from drillbay.kernels.vector import (
    ZERO,
    Mat,
    Vec,
    X,
    Y,
    Z,
    add,
    along,
    capped,
    cross,
    distance,
    dot,
    invert_symmetric,
    length,
    mat,
    mix,
    put,
    scale,
    sub,
    times,
    unit,
    vec,
)

HOLD_ROW = np.dtype(
    [
        ("arm", "<f8", 3),  # m, from the centre of mass to the anchor
        ("velocity", "<f8", 3),  # m/s that the anchor should have
        ("spin", "<f8", 3),  # rad/s that the body should have
        ("impulse", "<f8", 3),  # N s given so far
        ("twist", "<f8", 3),  # N m s given so far
        ("bearing", "<f8", 3),  # N s that carry the weight, and have first call on the hand
        ("most_impulse", "<f8"),
        ("most_twist", "<f8"),
    ],
    align=True,
)

WRIST_TORQUE = 5.0
"""N m at most. Assumed: about what a wrist gives without strain."""
_CATCH_UP_RATE = 60.0  # 1/s at which a lag is closed
_CATCH_UP_SPEED = 1.5  # m/s at most, so that a hand found again elsewhere flings nothing
_OUTPACE = 1.02  # times a fast hand's speed at most, so that catching up never boosts a throw
_CATCH_UP_SPIN = 12.0  # rad/s at most
_LIGHT = 0.8  # of a hand's force: the weight up to which bearing it comes first
_APART = 0.05  # m between two hands from which the line between them steers the body


@helper
def partner(row: int, hand_rows: Rows, grips: Table) -> int:
    """Another hand on the same thing, or NONE."""
    for other in hand_rows:
        if other != row and grips[other].held == grips[row].held:
            return int(other)
    return NONE


@helper
def wanted_by(hand: Record, grip: Record, ticks_ago: int) -> Frame:
    """Where one hand would have the body."""
    return compose(past_frame(hand, ticks_ago), frame_of(grip))


@helper
def _wanted(row: int, other: int, hands: Table, grips: Table, ticks_ago: int) -> Frame:
    """Two hands agree on one pose, so that they never spend their strength on each other."""
    mine = wanted_by(hands[row], grips[row], ticks_ago)
    if other == NONE:
        return mine
    theirs = wanted_by(hands[other], grips[other], ticks_ago)
    own, far = vec(grips[row].anchor), vec(grips[other].anchor)
    own_goal, far_goal = to_world(mine, own), to_world(theirs, far)
    orientation = slerp(mine[1], theirs[1], 0.5)
    if min(distance(own, far), distance(own_goal, far_goal)) > _APART:
        line = unit(rotate(orientation, sub(far, own)))
        orientation = multiply(swing(line, unit(sub(far_goal, own_goal))), orientation)
    return sub(mix(own_goal, far_goal, 0.5), rotate(orientation, mix(own, far, 0.5))), orientation


@helper
def _catch_up(lag: Vec, acceleration: float, fastest: float) -> Vec:
    """A rate that closes `lag`, and from which half of `acceleration` can still stop in time."""
    size = length(lag)
    return scale(unit(lag), min(size * _CATCH_UP_RATE, math.sqrt(acceleration * size), fastest))


@helper
def prepare_hold(
    hold: Record,
    row: int,
    other: int,
    hands: Table,
    grips: Table,
    mover: Record,
    frame: Frame,
    max_force: float,
    dt: float,
) -> None:
    anchor, strength = vec(grips[row].anchor), grips[row].strength
    goal, last_goal = _wanted(row, other, hands, grips, 0), _wanted(row, other, hands, grips, 1)
    here, start = to_world(frame, anchor), to_world(last_goal, anchor)
    put(hold.arm, sub(here, vec(mover.centre)))

    pull = _catch_up(sub(start, here), max_force * mover.inverse_mass, _CATCH_UP_SPEED)
    pace = scale(sub(to_world(goal, anchor), start), 1.0 / dt)
    put(hold.velocity, capped(add(pace, pull), max(_OUTPACE * length(pace), _CATCH_UP_SPEED)))
    lag = turn_between(frame[1], last_goal[1])
    axis = unit(lag)
    lever = length(cross(axis, vec(hold.arm)))
    inertia = 1.0 / max(dot(axis, times(mat(mover.inverse_inertia), axis)), 1e-9)
    inertia += lever * lever / mover.inverse_mass
    turn = _catch_up(lag, WRIST_TORQUE / inertia, _CATCH_UP_SPIN)
    put(hold.spin, along(turn, turn_between(last_goal[1], goal[1]), 1.0 / dt))

    put(hold.impulse, ZERO)
    put(hold.twist, ZERO)
    hold.most_impulse = max_force * strength * dt
    hold.most_twist = WRIST_TORQUE * strength * dt


@helper
def bear_weight(hold: Record, body: Record, gravity: Vec, dt: float) -> None:
    """A part must not sag because the hand is also pulling it sideways, unless it is too heavy."""
    weight = scale(gravity, -body.mass * dt / max(body.holders, 1))
    put(hold.bearing, weight if length(weight) < _LIGHT * hold.most_impulse else ZERO)


@helper
def _within_strength(hold: Record, wanted: Vec) -> Vec:
    """Goes from the bearing impulse toward the wanted one, as far as the hand can."""
    if length(wanted) <= hold.most_impulse:
        return wanted
    bearing = vec(hold.bearing)
    way = unit(sub(wanted, bearing))
    ahead = dot(bearing, way)
    room = ahead * ahead + hold.most_impulse * hold.most_impulse - dot(bearing, bearing)
    return along(bearing, way, math.sqrt(room) - ahead)


@helper
def solve_hold(hold: Record, mover: Record) -> None:
    """Takes back what the hand gave so far, and gives the best that its limits allow."""
    arm, velocity, spin = vec(hold.arm), vec(hold.velocity), vec(hold.spin)
    push(mover, arm, scale(vec(hold.impulse), -1.0))
    twist(mover, scale(vec(hold.twist), -1.0))

    change = sub(sub(velocity, cross(spin, arm)), vec(mover.velocity))
    impulse = _within_strength(hold, scale(change, 1.0 / mover.inverse_mass))
    inertia = invert_symmetric(mat(mover.inverse_inertia))
    needed = sub(times(inertia, sub(spin, vec(mover.spin))), cross(arm, impulse))
    given = capped(needed, hold.most_twist)
    twist(mover, given)
    if given != needed:
        # The wrist gives way, and the body swings about the anchor.
        mass = invert_symmetric(_mobility(mover, arm))
        impulse = _within_strength(hold, times(mass, sub(velocity, velocity_at(mover, arm))))
    push(mover, arm, impulse)
    put(hold.impulse, impulse)
    put(hold.twist, given)


@helper
def solve_link_hold(hold: Record, mover: Record, by_wrist: bool) -> None:
    """A link follows the hand only where its joints let it, and no strength goes on the rest."""
    arm = vec(hold.arm)
    if by_wrist:
        change = _within_reach(mat(mover.inverse_inertia), sub(vec(hold.spin), vec(mover.spin)))
        given = capped(add(vec(hold.twist), change), hold.most_twist)
        twist(mover, sub(given, vec(hold.twist)))
        put(hold.twist, given)
    change = _within_reach(_mobility(mover, arm), sub(vec(hold.velocity), velocity_at(mover, arm)))
    impulse = capped(add(vec(hold.impulse), change), hold.most_impulse)
    push(mover, arm, sub(impulse, vec(hold.impulse)))
    put(hold.impulse, impulse)


@helper
def _mobility(mover: Record, arm: Vec) -> Mat:
    return response(mover, arm, X), response(mover, arm, Y), response(mover, arm, Z)


@helper
def _within_reach(mobility: Mat, change: Vec) -> Vec:
    """The smallest impulse that comes nearest to a change of velocity, by damped least squares."""
    damping = 1e-3 * (mobility[0][0] + mobility[1][1] + mobility[2][2])
    damping *= damping
    square = (
        along(times(mobility, mobility[0]), X, damping),
        along(times(mobility, mobility[1]), Y, damping),
        along(times(mobility, mobility[2]), Z, damping),
    )
    return times(invert_symmetric(square), times(mobility, change))
