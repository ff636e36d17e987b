"""The geometry of a tool's job. All of it can be called from Python too."""

import math

from drillbay.kernels.jit import Record, helper
from drillbay.kernels.rotation import (
    Frame,
    Quat,
    about,
    frame_of,
    multiply,
    normalised,
    put_frame,
    rotate,
    swing,
    to_world,
    unrotate,
)
from drillbay.kernels.scalar import atan2
from drillbay.kernels.vector import (
    Vec,
    across,
    along,
    cross,
    dot,
    length,
    perpendicular,
    scale,
    sub,
    unit,
    vec,
)

IDLE, WAITING, OPEN = 0, 1, 2
"""A job's states. One is idle once done, or if its task needs no tool."""
UNTOLD, SPENT, FOR_JOB = 0, 1, 2
"""What has come of a touch. One that was reported for a job has that job's index added."""
_JAW = 0.02  # m: the radius of the largest thing that a tool's end takes at its middle


@helper
def centre_of(thing: Record, pose: Record) -> Vec:
    return to_world(frame_of(pose), vec(thing["centre"]))


@helper
def square_to(way: Vec, axis: Vec) -> Vec:
    """The unit vector nearest `way` that is square to `axis`."""
    flat = across(way, axis)
    return unit(flat) if length(flat) > 1e-6 else perpendicular(axis)


@helper
def pivot_of(jaw: Vec, tail: Vec, thing: Record, pose: Record, axis: Vec) -> Vec:
    """The point of a tool's frame that goes to a thing's middle. A wide one is taken by its rim."""
    x, y, z = unrotate(frame_of(pose)[1], axis)
    a, b, c = vec(thing["extent"])
    # The widest circle about the axis that stays inside its box.
    girth = min(a / _sine(x), b / _sine(y), c / _sine(z))
    return along(jaw, unit(sub(jaw, tail)), max(girth - _JAW, 0.0))


@helper
def _sine(cosine: float) -> float:
    return math.sqrt(max(1.0 - cosine * cosine, 1e-12))


@helper
def laid(length_way: Vec, flat: Vec, handle: Vec, axis: Vec) -> Quat:
    """Takes a tool's `length_way` to `handle`, and its `flat` to `axis`, which is square to it."""
    first = swing(length_way, handle)
    face = rotate(first, flat)
    roll = atan2(dot(cross(face, axis), handle), dot(face, axis))
    return normalised(multiply(about(handle, roll), first))


@helper
def seated_frame(centre: Vec, pivot: Vec, orientation: Quat) -> Frame:
    return sub(centre, rotate(orientation, pivot)), orientation


@helper
def turn_nut(job: Record, turned: float, thing: Record, pose: Record) -> None:
    """Brings the job to `turned` radians, and its nut with it."""
    angle, axis, frame = turned - job["turned"], vec(job["axis"]), frame_of(pose)
    job["turned"] = turned
    centre = along(centre_of(thing, pose), axis, job["travel"] * angle / job["needed"])
    orientation = normalised(multiply(about(scale(axis, job["sense"]), angle), frame[1]))
    put_frame(pose, seated_frame(centre, vec(thing["centre"]), orientation))
