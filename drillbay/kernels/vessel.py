"""Vessels fill from beds of regolith, pour out again, and weigh what they hold."""

import math

from drillbay.kernels.body import FREE, is_solved
from drillbay.kernels.jit import Floats, Record, Rows, Table, helper, kernel
from drillbay.kernels.regolith import Mouth, cut, touches
from drillbay.kernels.rotation import Frame, frame_of, quat, relative, rotate, to_world
from drillbay.kernels.scalar import PI, sin_cos
from drillbay.kernels.vector import (
    Mat,
    Vec,
    X,
    Y,
    Z,
    add,
    along,
    cross,
    dot,
    length,
    mat,
    mix,
    put,
    put_mat,
    scale,
    sub,
    unit,
    vec,
)

REPOSE = 35.0 * PI / 180.0
"""The steepest slope at which the soil stands, in rad. Assumed."""
_BEVERLOO = 0.58  # the coefficient of the flow of grains through a round hole
_TRICKLE = 0.05  # of that flow, off the face of a full load that does not slide; assumed
_LEAST_FACE = 0.1  # of a full load: less trickles no slower, so that pouring comes to an end


@kernel
def fill_vessels(
    rows: Rows,
    bed_rows: Rows,
    vessels: Table,
    beds: Table,
    bodies: Table,
    poses: Table,
    depths: Floats,
    gravity: Vec,
    dt: float,
) -> None:
    for row in rows:
        vessel, body, pose = vessels[row], bodies[row], poses[row]
        if vessel.sealed:
            continue
        last, frame = (vec(pose.last_position), quat(pose.last_orientation)), frame_of(pose)
        had, buried = vessel.contents, False
        for bed_row in bed_rows:
            bed, place = beds[bed_row], frame_of(poses[bed_row])
            start, end = _mouth(vessel, place, last), _mouth(vessel, place, frame)
            buried = buried or touches(bed, end[0], vessel.radius)
            if is_solved(body):  # A snap or a recall sweeps nothing.
                loose = cut(bed, depths, start, end, vessel.radius)
                taken = min(bed.pickup * loose, max(vessel.capacity - vessel.contents, 0.0))
                vessel.contents += taken
                vessel.spilled += loose - taken
        weightless = body.mode == FREE and body.holders == 0 and body.impact == 0.0
        if vessel.contents > 0.0 and not (buried or weightless):
            poured = _poured(vessel, rotate(frame[1], Y), gravity, dt)
            vessel.contents -= poured
            vessel.spilled += poured
        if vessel.contents != had:
            _reweigh(vessel, body, frame)


@helper
def _mouth(vessel: Record, bed: Frame, frame: Frame) -> Mouth:
    seen = relative(bed, frame)
    return to_world(seen, (0.0, vessel.mouth, 0.0)), rotate(seen[1], Y)


@helper
def _poured(vessel: Record, axis: Vec, gravity: Vec, dt: float) -> float:
    """What lies above a slope of repose from the lip trickles out. Tipped past it, all slides."""
    dip, depth = dot(axis, unit(gravity)), vessel.mouth - vessel.bottom
    level = math.sqrt(max(1.0 - dip * dip, 0.0))
    sine, cosine = sin_cos(REPOSE)
    rise, run = sine * level - cosine * dip, cosine * level + sine * dip  # that slope, to the axis
    if rise <= 0.0:
        kept = 0.0
    elif depth * rise < 2.0 * vessel.radius * run:
        kept = depth * rise / (4.0 * vessel.radius * run)
    else:
        kept = 1.0 - vessel.radius * run / (depth * rise)
    excess: float = vessel.contents - kept * vessel.capacity
    if excess <= 0.0:
        return 0.0
    bore = 2.0 * vessel.radius
    density = vessel.capacity / (PI * vessel.radius * vessel.radius * depth)
    flow = _BEVERLOO * density * bore * bore * math.sqrt(length(gravity) * bore)
    share = max(-rise / cosine, _TRICKLE * max(excess / vessel.capacity, _LEAST_FACE))
    return min(excess, float(flow * share * dt))


@helper
def _reweigh(vessel: Record, body: Record, frame: Frame) -> None:
    """Soil comes in at rest, and leaves at the vessel's own speed."""
    mass, centre = body.mass, vec(body.centre)
    weigh(vessel, body)
    if body.mode == FREE:
        shift = cross(vec(body.spin), rotate(frame[1], sub(vec(body.centre), centre)))
        velocity = add(vec(body.velocity), shift)
        put(body.velocity, scale(velocity, min(mass / body.mass, 1.0)))


@helper
def weigh(vessel: Record, body: Record) -> None:
    """Gives the body the mass of the vessel and of a plug of soil at the bottom of its bore."""
    soil, square = vessel.contents, vessel.radius * vessel.radius
    height = (vessel.mouth - vessel.bottom) * soil / vessel.capacity
    sideways = soil * (3.0 * square + height * height) / 12.0
    inertia = scale(X, sideways), scale(Y, 0.5 * soil * square), scale(Z, sideways)
    mass, centre, inertia = combined(
        (vessel.empty_mass, vec(vessel.empty_centre), mat(vessel.empty_inertia)),
        (soil, (0.0, vessel.bottom + 0.5 * height, 0.0), inertia),
    )
    body.mass = mass
    put(body.centre, centre)
    put_mat(body.inertia, inertia)


@helper
def combined(a: tuple[float, Vec, Mat], b: tuple[float, Vec, Mat]) -> tuple[float, Vec, Mat]:
    """Two masses, each with its centre and its inertia about that, as one."""
    mass, arm = a[0] + b[0], sub(b[1], a[1])
    reduced, square = a[0] * b[0] / mass, dot(arm, arm)
    inertia = (
        along(add(a[2][0], b[2][0]), along(scale(X, square), arm, -arm[0]), reduced),
        along(add(a[2][1], b[2][1]), along(scale(Y, square), arm, -arm[1]), reduced),
        along(add(a[2][2], b[2][2]), along(scale(Z, square), arm, -arm[2]), reduced),
    )
    return mass, mix(a[1], b[1], b[0] / mass), inertia
