"""Seats a held tool on the target of its turn, and turns that by the strokes of the wrist.

A seated tool is parked, and posed here. It swings about the nut by as much as the wrist does,
wherever the hand goes within its leash, so nothing round the nut can jam it.
"""

from drillbay.kernels.body import FREE, PARKED, halt
from drillbay.kernels.events import RATCHETED, TURNED, Events, emit
from drillbay.kernels.hand import past_frame
from drillbay.kernels.hold import wanted_by
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.job import (
    FOR_JOB,
    OPEN,
    centre_of,
    laid,
    pivot_of,
    seated_frame,
    square_to,
    turn_nut,
)
from drillbay.kernels.rotation import (
    frame_of,
    put_frame,
    put_quat,
    quat,
    rotate,
    slerp,
    to_world,
    turn_between,
    turned,
)
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import distance, dot, length, mix, put, scale, sub, unit, vec

NOTCH = PI / 4.0
LEASH = 0.08
"""Metres that a hand may draw back from where it holds a seated tool."""
_TREMOR = 5.0 * PI / 180.0  # rad: the least stroke, so that a shaking hand turns nothing
_SHORT = 0.01  # rad short of a notch or of the end that count as there
_LAG = 0.03  # m
_SETTLE_SECONDS = 0.15
_TICK_BUZZ, _CLICK_SECONDS = 0.6, 0.15
_JAW_FIRST = 0.5  # of a tool's length, by which its tail must be the nearer end to be the one used


@kernel
def work_ratchets(
    tool_rows: Rows,
    hand_rows: Rows,
    job_rows: Rows,
    jobs: Table,
    tools: Table,
    things: Table,
    hands: Table,
    grips: Table,
    bodies: Table,
    poses: Table,
    events: Events,
    dt: float,
) -> None:
    for index in job_rows:
        job = jobs[index]
        if job.state == OPEN and job.pace > 0.0 and job.turns:
            _advance(job, job.pace * dt, things, poses, events)
    for row in tool_rows:
        tool, slot = tools[row], NONE
        for each in range(len(hand_rows)):
            if grips[hand_rows[each]].held == row:
                slot = each
        if slot == NONE:
            # Let go on a nut, it hangs there.
            tool.seat, tool.ringing = NONE, 0.0
            continue
        hand, grip, body = hands[hand_rows[slot]], grips[hand_rows[slot]], bodies[row]
        if tool.ringing > 0.0:
            tool.ringing, hand.buzz = max(tool.ringing - dt, 0.0), 1.0
        chosen = NONE
        for index in job_rows:
            job = jobs[index]
            if chosen != NONE or job.state != OPEN or job.tool != row or not job.turns:
                continue
            thing, pose = things[job.target], poses[job.target]
            on_it = thing.by[slot] == row and thing.told[slot] == FOR_JOB + index
            if tool.seat == NONE and on_it and _is_with_hand(hand, grip, poses[row]):
                _seat(tool, job, hand, grip, thing, pose, poses[row])
            chosen = index if tool.seat == job.target else NONE
        if tool.seat == NONE:
            continue
        centre = centre_of(things[tool.seat], poses[tool.seat])
        apart = distance(past_frame(hand, 0)[0], centre)
        if apart > tool.leash:
            tool.seat, body.mode, body.disturbed = NONE, FREE, 1
            continue
        tool.leash = min(tool.leash, max(apart, _arm(tool, grip)) + LEASH)
        twist = dot(turn_between(past_frame(hand, 1)[1], past_frame(hand, 0)[1]), vec(tool.axis))
        put_quat(tool.orientation, turned(quat(tool.orientation), scale(vec(tool.axis), twist)))
        if chosen != NONE:
            job = jobs[chosen]
            if _advance(job, _driven(tool, job.sense, twist), things, poses, events):
                hand.buzz = max(hand.buzz, _TICK_BUZZ)
                tool.ringing = _CLICK_SECONDS if job.torque and job.turned == job.needed else 0.0
        halt(body, PARKED)
        tool.settled = min(tool.settled + dt / _SETTLE_SECONDS, 1.0)
        seat = seated_frame(centre, vec(tool.pivot), quat(tool.orientation))
        now, share = frame_of(poses[row]), tool.settled * tool.settled
        put_frame(poses[row], (mix(now[0], seat[0], share), slerp(now[1], seat[1], share)))


@helper
def _is_with_hand(hand: Record, grip: Record, pose: Record) -> bool:
    """Not still on its way back from a nut to a hand that has left that."""
    return distance(wanted_by(hand, grip, 1)[0], vec(pose.position)) < _LAG


@helper
def _seat(
    tool: Record, job: Record, hand: Record, grip: Record, thing: Record, at: Record, pose: Record
) -> None:
    """With the least turn from how it is held."""
    frame, centre, axis = frame_of(pose), centre_of(thing, at), vec(job.axis)
    jaw, tail = vec(tool.jaw), vec(tool.tail)
    lead = distance(to_world(frame, jaw), centre) - distance(to_world(frame, tail), centre)
    if lead > _JAW_FIRST * distance(jaw, tail):
        jaw, tail = tail, jaw
    way, flat = unit(sub(tail, jaw)), vec(tool.flat)
    face = axis if dot(rotate(frame[1], flat), axis) >= 0.0 else scale(axis, -1.0)
    put_quat(tool.orientation, laid(way, flat, square_to(rotate(frame[1], way), axis), face))
    put(tool.pivot, pivot_of(jaw, tail, thing, at, axis))
    put(tool.axis, axis)
    tool.seat, tool.settled, tool.driving, tool.stroke = job.target, 0.0, 0.0, 0.0
    tool.leash = max(distance(past_frame(hand, 0)[0], centre), _arm(tool, grip)) + LEASH
    hand.buzz = max(hand.buzz, _TICK_BUZZ)


@helper
def _arm(tool: Record, grip: Record) -> float:
    """From the nut to where the hand would be, if it followed the handle."""
    return length(to_world(frame_of(grip), vec(tool.pivot)))


@helper
def _driven(tool: Record, sense: float, twist: float) -> float:
    """What the ratchet passes on of a twist. A stroke counts whole, once it is sure to be one."""
    ahead = sense * twist
    if tool.driving != sense:
        tool.stroke = max(tool.stroke + ahead, 0.0)
        if tool.stroke < _TREMOR:
            return 0.0
        ahead, tool.driving, tool.stroke, tool.slack = tool.stroke, sense, 0.0, 0.0
    tool.slack -= ahead
    passed = max(-tool.slack, 0.0)
    tool.slack += passed
    if tool.slack > _TREMOR:
        tool.driving = 0.0
    return float(passed)


@helper
def _advance(job: Record, angle: float, things: Table, poses: Table, events: Events) -> bool:
    """Returns whether that is felt: at a notch, or at the end."""
    before = job.turned
    if angle == 0.0 or before == job.needed:
        return False
    after = before + angle if before + angle < job.needed - _SHORT else job.needed
    turn_nut(job, after, things[job.nut], poses[job.nut])
    notched = int((after + _SHORT) / NOTCH) > int((before + _SHORT) / NOTCH)
    if notched:
        emit(events, RATCHETED, job.target, job.tool)
    if after == job.needed:
        emit(events, TURNED, job.target, job.tool)
    return bool(notched or after == job.needed)
