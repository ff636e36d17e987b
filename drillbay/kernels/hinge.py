"""Hinges: one angle, driven by the hands against a torque that resists either way."""

import math

from drillbay.kernels.events import LATCHED, STARTED_TURNING, Events, emit
from drillbay.kernels.hand import tracked_frame
from drillbay.kernels.jit import NONE, Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import about, frame_of, multiply, put_quat, quat, rotate
from drillbay.kernels.scalar import atan2, clamp, lerp
from drillbay.kernels.vector import Vec, across, add, cross, dot, length, put, scale, sub, unit, vec

FULL_LAG = 0.012
"""Metres by which the hand leads the lever when it pulls with all its force."""
_DAMPING_SECONDS = 0.02  # the grip's damping over its stiffness
# A muscle's force falls as it moves faster. So a slow pull stalls where the torques balance, and
# does not coast beyond. Assumed: the m/s at which a hand has no force left.
_FASTEST_PULL = 2.5
_SMALLEST_RADIUS = 0.01  # m from the axis, inside which a hand's motion is no turn
_RESTED = 0.5  # s of standing still after which moving is a new start


@helper
def resisting_torque(curve: Floats, angle: float, travel: float) -> float:
    """Torque in N m at `angle` from the lower limit, from samples spread evenly over `travel`."""
    place = clamp(angle / travel, 0.0, 1.0) * (len(curve) - 1)
    low = int(place)
    return lerp(curve[low], curve[min(low + 1, len(curve) - 1)], place - low)


@kernel
def turn_hinges(
    rows: Rows,
    hand_rows: Rows,
    hinges: Table,
    torques: Floats,
    poses: Table,
    bodies: Table,
    grabbables: Table,
    hands: Table,
    grips: Table,
    pulls: Floats,
    events: Events,
    dt: float,
) -> None:
    """`pulls` is scratch: for each hand, its radius, its lead, its speed and its greatest force."""
    for row in rows:
        hinge, pose = hinges[row], poses[row]
        if bodies[row].holders == 0 and hinge.speed == 0.0:
            hinge.still = min(hinge.still + dt, _RESTED)
            continue
        count = 0
        for hand in hand_rows:
            if grips[hand].held == row:
                force = grabbables[row].max_force
                _follow_hand(pulls[count], hands[hand], grips[hand], hinge, pose, force, dt)
                count += 1
        curve = torques[hinge.first : hinge.first + hinge.count]
        torque = resisting_torque(curve, hinge.angle - hinge.low, hinge.high - hinge.low)
        free = hinge.enabled and not hinge.latched
        speed = _next_speed(hinge, torque, pulls[:count], dt) if free else 0.0
        before, after = hinge.angle, clamp(hinge.angle + speed * dt, hinge.low, hinge.high)
        hinge.angle, hinge.speed = after, speed if hinge.low < after < hinge.high else 0.0

        if after == before:
            hinge.still = min(hinge.still + dt, _RESTED)
        else:
            if hinge.still >= _RESTED:
                emit(events, STARTED_TURNING, row, NONE)
            hinge.still = 0.0
            closest = clamp(hinge.seat, min(before, after), max(before, after))
            if abs(closest - hinge.seat) <= hinge.seat_tolerance:
                hinge.angle, hinge.speed, hinge.latched = hinge.seat, 0.0, 1
                grabbables[row].enabled = 0
                emit(events, LATCHED, row, NONE)
            orientation = multiply(about(vec(hinge.axis), hinge.angle), quat(hinge.rest))
            put_quat(pose.orientation, orientation)
        put(bodies[row].spin, scale(vec(hinge.axis), hinge.speed))

        count = 0
        for hand in hand_rows:
            grip = grips[hand]
            if grip.held == row:
                force = _force(pulls[count], (after - before) / dt, dt)
                tangent = unit(cross(vec(hinge.axis), _spoke(grip, hinge, pose)))
                put(grip.force, scale(tangent, force))
                grip.lead -= after - before
                effort = abs(force) / grabbables[row].max_force
                hands[hand].buzz = max(hands[hand].buzz, 0.7 * effort)
                count += 1


@helper
def _spoke(grip: Record, hinge: Record, pose: Record) -> Vec:
    return across(rotate(frame_of(pose)[1], vec(grip.anchor)), vec(hinge.axis))


@helper
def _follow_hand(
    pull: Floats, hand: Record, grip: Record, hinge: Record, pose: Record, force: float, dt: float
) -> None:
    """Only the hand's travel round the axis counts, so the wrist passes no torque.

    Travel while tracking was lost counts too, or the hand would be found again off the lever.
    """
    axis, shift = vec(hinge.axis), sub(vec(grip.offset), vec(pose.position))
    now = across(add(tracked_frame(hand, 0)[0], shift), axis)
    then = across(add(tracked_frame(hand, 1)[0], shift), axis)
    swept = 0.0
    if hand.valid and grip.strength > 0.0 and min(length(now), length(then)) > _SMALLEST_RADIUS:
        swept = atan2(dot(cross(then, now), axis), dot(then, now))
    radius = length(_spoke(grip, hinge, pose))
    # Beyond a stop the grip slips, so turning back acts at once.
    slack = FULL_LAG / max(radius, _SMALLEST_RADIUS)
    goal = clamp(hinge.angle + grip.lead + swept, hinge.low - slack, hinge.high + slack)
    grip.lead = goal - hinge.angle
    speed = swept / dt if hand.recent > 1 else 0.0
    pull[0], pull[1], pull[2], pull[3] = radius, grip.lead, speed, force * grip.strength


@helper
def _force(pull: Floats, speed: float, dt: float) -> float:
    """Newtons along the arc, if the hinge turns at `speed` through this tick."""
    radius, lead, hand_speed, most = pull[0], pull[1], pull[2], pull[3]
    stretch = radius * (lead - speed * dt + _DAMPING_SECONDS * (hand_speed - speed))
    tiring = clamp(radius * speed / _FASTEST_PULL, -1.0, 1.0)
    return float(most * clamp(stretch / FULL_LAG, -1.0 - min(tiring, 0.0), 1.0 - max(tiring, 0.0)))


@helper
def _surplus(hinge: Record, pulls: Floats, speed: float, dt: float) -> float:
    """The torque left over for the resistance, if the hinge is to reach `speed`."""
    torque: float = hinge.inertia * (hinge.speed - speed) / dt
    for index in range(len(pulls)):
        torque += pulls[index, 0] * _force(pulls[index], speed, dt)
    return torque


@helper
def _next_speed(hinge: Record, resistance: float, pulls: Floats, dt: float) -> float:
    """An implicit step, so a light lever in a stiff grip is stable. The surplus only falls with
    speed, so bisection finds the balance."""
    surplus = _surplus(hinge, pulls, 0.0, dt)
    if abs(surplus) <= resistance:
        return 0.0
    sign = math.copysign(1.0, surplus)
    slow, fast = 0.0, (abs(surplus) - resistance) * dt / float(hinge.inertia)
    for _ in range(48):
        middle = 0.5 * (slow + fast)
        if sign * _surplus(hinge, pulls, sign * middle, dt) > resistance:
            slow = middle
        else:
            fast = middle
    return sign * 0.5 * (slow + fast)
