"""The motion by which a step is done, for a part that flies and for the ghost that shows it."""

from drillbay.kernels.jit import Record, helper
from drillbay.kernels.rotation import (
    Frame,
    about,
    frame_of,
    multiply,
    put_frame,
    put_quat,
    quat,
    rotate,
    slerp,
)
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import Vec, Y, add, along, distance, mix, put, sub, vec

_LIFT, _MOST_LIFT = 0.25, 0.25  # of an arc's length, and m
_SETTING_OUT, _SPEED = 0.2, 1.6  # s, m/s
_LONGEST = 1.5  # s
_DRIVE = 0.6
"""The share of a stroke's time that drives the work. The rest is the free return."""


@helper
def eased(share: float) -> float:
    share = clamp(share, 0.0, 1.0)
    return share * share * (3.0 - 2.0 * share)


@helper
def arc_point(start: Vec, end: Vec, share: float) -> Vec:
    """On a parabola, which clears the bench and what stands on it."""
    lift = min(_LIFT * distance(start, end), _MOST_LIFT)
    return along(mix(start, end, share), Y, 4.0 * lift * share * (1.0 - share))


@helper
def put_start(route: Record, start: Frame) -> None:
    put(route["start_position"], start[0])
    put_quat(route["start_orientation"], start[1])


@helper
def aim(route: Record, start: Frame, end: Frame) -> None:
    """Makes it a plain arc."""
    put_start(route, start)
    put_frame(route, end)
    route["seconds"] = min(_SETTING_OUT + distance(start[0], end[0]) / _SPEED, _LONGEST)
    route["strokes"] = 0


@helper
def duration(route: Record) -> float:
    return float(route["seconds"] + route["strokes"] * route["stroke_seconds"])


@helper
def _strokes_at(route: Record, time: float) -> tuple[float, float]:
    """The share of all the work that is done, and how far through its swing the tool is."""
    count = clamp((time - route["seconds"]) / route["stroke_seconds"], 0.0, float(route["strokes"]))
    share = count - int(count)
    driven = eased(share / _DRIVE)
    swing = driven - eased((share - _DRIVE) / (1.0 - _DRIVE))
    return (int(count) + driven) / max(route["strokes"], 1), swing


@helper
def worked(route: Record, time: float) -> float:
    """From 0 to 1. It stands still while the tool swings back."""
    return _strokes_at(route, time)[0]


@helper
def frame_at(route: Record, time: float) -> Frame:
    place, turn = frame_of(route)
    if time < route["seconds"]:
        share = eased(time / route["seconds"])
        start = vec(route["start_position"]), quat(route["start_orientation"])
        return arc_point(start[0], place, share), slerp(start[1], turn, share)
    if route["strokes"] == 0:
        return place, turn
    done, swing = _strokes_at(route, time)
    pivot, stroke = vec(route["pivot"]), about(vec(route["axis"]), swing * route["stroke"])
    swung = add(pivot, rotate(stroke, sub(place, pivot)))
    return along(swung, vec(route["feed"]), done), multiply(stroke, turn)
