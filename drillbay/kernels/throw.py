"""The velocity with which a body leaves a hand.

Between a headset's frames the hand moves along chords, so the body's own velocity is that of half
a frame ago: on a swing, several per cent off in speed and direction. A parabola fitted to the last
few frames gives the velocity at the moment of release.
"""

from drillbay.kernels.hand import HISTORY
from drillbay.kernels.hold import WRIST_TORQUE, wanted_by
from drillbay.kernels.jit import Record, helper
from drillbay.kernels.rotation import frame_of, to_world, turn_between, unrotate
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    add,
    along,
    capped,
    distance,
    dot,
    length,
    mat,
    put,
    scale,
    sub,
    times,
    unit,
    vec,
)

# The newest pose is left out: it is from after the release, when the hand may have stopped.
_SAMPLES = HISTORY - 1
_MIDDLE = 0.5 * (_SAMPLES + 1)
_RELEASE_AGE = 0.5  # ticks: the button changed somewhere within the last tick
_IN_STEP = 0.1  # m: a body further than this from where the hand wants it keeps its own velocity
_FRAME = 1.0 / 72.0
_MOST_CHANGE = 0.25  # of the last chord's rate, so that a dead stop is not read as a reversal


@helper
def _weight(age: int) -> float:
    """What a sample adds to the slope, per tick, of the least-squares parabola at the release."""
    n = float(_SAMPLES)
    offset, spread = _MIDDLE - age, (n * n - 1.0) / 12.0
    curvature = (offset * offset - spread) * 180.0 / (n * (n * n - 1.0) * (n * n - 4.0))
    return offset / (n * spread) + 2.0 * (_MIDDLE - _RELEASE_AGE) * curvature


@helper
def _refined(chord: Vec, fitted: Vec) -> Vec:
    return add(chord, capped(sub(fitted, chord), _MOST_CHANGE * length(chord)))


@helper
def throw(hand: Record, grip: Record, body: Record, pose: Record, force: float, dt: float) -> None:
    """Gives the body the hand's motion at its centre of mass, within the hand's strength."""
    centre, last = vec(body.centre), wanted_by(hand, grip, 1)
    start = to_world(last, centre)
    in_step = distance(start, to_world(frame_of(pose), centre)) < _IN_STEP
    if hand.recent < HISTORY or body.impact > 0.0 or not in_step:
        return
    velocity = spin = ZERO
    for age in range(2, _SAMPLES + 1):
        frame = wanted_by(hand, grip, age)
        velocity = along(velocity, sub(to_world(frame, centre), start), _weight(age) / dt)
        spin = along(spin, turn_between(last[1], frame[1]), _weight(age) / dt)
    before = wanted_by(hand, grip, 2)
    velocity = _refined(scale(sub(start, to_world(before, centre)), 1.0 / dt), velocity)
    spin = _refined(scale(turn_between(before[1], last[1]), 1.0 / dt), spin)

    change = capped(sub(velocity, vec(body.velocity)), force * grip.strength * _FRAME / body.mass)
    put(body.velocity, add(vec(body.velocity), change))
    change = sub(spin, vec(body.spin))
    axis = unrotate(frame_of(pose)[1], unit(change))
    most = WRIST_TORQUE * grip.strength * _FRAME / dot(axis, times(mat(body.inertia), axis))
    put(body.spin, add(vec(body.spin), capped(change, most)))
