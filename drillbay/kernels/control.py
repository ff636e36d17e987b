"""Moves controls' handles after their toggles, and dials' needles after their readings."""

from drillbay.kernels.jit import Floats, Rows, Table, kernel
from drillbay.kernels.rotation import about, compose, frame_of, multiply, put_frame, put_quat, quat
from drillbay.kernels.scalar import PI, clamp, lerp
from drillbay.kernels.vector import Z

THROW_SECONDS = 0.15
SWEEP = 1.5 * PI  # rad from one end of a scale to the other
_OVERSHOOT = 0.02  # of the scale, by which a needle can pass an end before it meets its pin


@kernel
def move_handles(
    rows: Rows, handles: Table, buttons: Table, visuals: Table, poses: Table, dt: float
) -> None:
    for row in rows:
        handle = handles[row]
        if not poses[handle.control].present:
            continue
        visuals[row].highlight = visuals[handle.control].highlight
        step = dt / THROW_SECONDS if buttons[handle.control].on else -dt / THROW_SECONDS
        handle.share = share = clamp(handle.share + step, 0.0, 1.0)
        eased = share * share * (3.0 - 2.0 * share)
        lift = (0.0, 0.0, lerp(handle.lifts[0], handle.lifts[1], eased))
        turn = about(Z, lerp(handle.angles[0], handle.angles[1], eased))
        put_frame(poses[row], compose(frame_of(poses[handle.control]), (lift, turn)))


@kernel
def point_needles(rows: Rows, needles: Table, poses: Table, readings: Floats) -> None:
    for row in rows:
        needle = needles[row]
        share = needle.zero + needle.gain * readings[needle.reading]
        needle.share = clamp(share, -_OVERSHOOT, 1.0 + _OVERSHOOT)
        turn = about(Z, (0.5 - needle.share) * SWEEP)
        put_quat(poses[row].orientation, multiply(quat(needle.upright), turn))
