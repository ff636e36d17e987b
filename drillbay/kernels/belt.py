"""The belt follows the trainee, but waits while they look down at it."""

from drillbay.kernels.jit import Record, helper
from drillbay.kernels.rotation import (
    Frame,
    Quat,
    about,
    compose,
    frame_of,
    normalised,
    put_quat,
    quat,
    relative,
    rotate,
)
from drillbay.kernels.scalar import PI, atan2, clamp
from drillbay.kernels.vector import FORWARD, X, Y, along, capped, length, put, sub, vec

BELOW_EYES = 0.62  # m
_LOWEST = 0.15  # m above the floor
_EASE = 0.15  # s, time constant
_LOOKING_DOWN = -0.45  # the upward part of the gaze
_SLACK, _JUMP, _AT_REST = 0.2, 0.5, 0.005  # m
_SLACK_TURN, _TURN_AT_REST = 1.3, 0.02  # rad


@helper
def follow_hip(belt: Record, frame: Frame, head: Record, eyes: Record, dt: float) -> Frame:
    """Where the belt goes from `frame`. It moves with the play space at once."""
    rig = vec(head.rig_position), normalised(quat(head.rig_orientation))
    if (vec(belt.rig_position), quat(belt.rig_orientation)) != rig:
        frame = compose(rig, relative((vec(belt.rig_position), quat(belt.rig_orientation)), frame))
        frame = frame[0], about(Y, _heading(frame[1]))
        put(belt.rig_position, rig[0])
        put_quat(belt.rig_orientation, rig[1])
    (x, y, z), facing = frame_of(eyes)
    hip, heading = (x, max(y - BELOW_EYES, _LOWEST), z), _heading(facing)
    offset, turn = sub(frame[0], hip), (_heading(frame[1]) - heading + PI) % (2.0 * PI) - PI
    if length(offset) > _JUMP:
        return hip, about(Y, heading)
    settled = length(offset) < _AT_REST and abs(turn) < _TURN_AT_REST
    waits = settled or rotate(facing, FORWARD)[1] < _LOOKING_DOWN
    if waits and length(offset) <= _SLACK + 1e-9 and abs(turn) <= _SLACK_TURN + 1e-9:
        return frame
    kept = 1.0 if waits else max(1.0 - dt / _EASE, 0.0)
    turn = kept * clamp(turn, -_SLACK_TURN, _SLACK_TURN)
    return along(hip, capped(offset, _SLACK), kept), about(Y, heading + turn)


@helper
def _heading(orientation: Quat) -> float:
    """By the right-hand side, which still has a heading when one looks straight down."""
    x, _, z = rotate(orientation, X)
    return atan2(-z, x)
