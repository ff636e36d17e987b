"""Finds the rooms that an eye can see into, from doorway to doorway, as seen from above.

A place is one indoor space, or the last, which is all that lies under the sky.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.jit import Floats, Record, Table, helper, kernel

PLACE = np.dtype(
    [
        ("low", "<f8", 2),  # m: x and z
        ("high", "<f8", 2),
        ("ceiling", "<f8"),  # m
        ("first", "<i8"),  # its openings are those from here
        ("end", "<i8"),  # up to here
        ("seen", "<i8"),
    ]
)
OPENING = np.dtype(
    [
        ("to", "<i8"),  # the place that it leads to
        ("start", "<f8", 2),  # m: x and z. From the near side, `_turn(start, end)` is positive.
        ("end", "<f8", 2),
        ("top", "<f8"),  # m
    ]
)
LOOK = np.dtype([("place", "<i8"), ("before", "<i8"), ("start", "<f8", 2), ("end", "<f8", 2)])
"""A look into a place between two directions, which are both zero for one all round."""
Plan: TypeAlias = tuple[NDArray[np.uint16], tuple[float, float, float], Table]
"""The place at each cell of a grid, by z and x; that grid's x, z and cell size; and the places."""
_Flat: TypeAlias = tuple[float, float]
_IN_DOORWAY = 0.5  # m


@helper
def place_at(plan: Plan, x: float, z: float) -> int:
    cells, (left, back, size), places = plan
    column, row = (x - left) / size, (z - back) / size
    if 0.0 <= row < cells.shape[0] and 0.0 <= column < cells.shape[1]:
        return int(cells[int(row), int(column)])
    return len(places) - 1


@helper
def _turn(a: _Flat, b: _Flat) -> float:
    return a[0] * b[1] - a[1] * b[0]


@helper
def _in_view(opening: Record, sides: Floats) -> bool:
    for side in range(len(sides)):
        x, y, z, offset = sides[side, 0], sides[side, 1], sides[side, 2], sides[side, 3]
        start, end = opening.start, opening.end
        furthest = max(x * start[0] + z * start[1], x * end[0] + z * end[1])
        if furthest + max(y * opening.top, 0.0) + offset < -_IN_DOORWAY:
            return False
    return True


@helper
def _stands_in(start: _Flat, end: _Flat) -> bool:
    """Whether the eye, at the origin, is in or beside an opening, which lies along an axis."""
    x = min(start[0], end[0]) < _IN_DOORWAY and max(start[0], end[0]) > -_IN_DOORWAY
    return x and min(start[1], end[1]) < _IN_DOORWAY and max(start[1], end[1]) > -_IN_DOORWAY


@helper
def _put(look: Record, place: int, before: int, start: _Flat, end: _Flat) -> None:
    look.place, look.before = place, before
    look.start[0], look.start[1] = start
    look.end[0], look.end[1] = end


@helper
def _look_round(plan: Plan, openings: Table, looks: Table, eye: Floats, sides: Floats) -> bool:
    """False if there are more ways to look than `looks` has room for."""
    places, x, z, done, count = plan[2], eye[0], eye[2], 0, 1
    here = place_at(plan, x, z)
    here = here if 0.0 <= eye[1] <= places[here].ceiling else len(places) - 1
    _put(looks[0], here, -1, (0.0, 0.0), (0.0, 0.0))
    while done < count:
        look, done = looks[done], done + 1
        places[look.place].seen = True
        first, last = (look.start[0], look.start[1]), (look.end[0], look.end[1])
        for number in range(places[look.place].first, places[look.place].end):
            opening = openings[number]
            start = opening.start[0] - x, opening.start[1] - z
            end = opening.end[0] - x, opening.end[1] - z
            if _stands_in(start, end):
                if opening.to == look.before:
                    continue
                start, end = first, last
            elif _turn(start, end) <= 0.0 or not _in_view(opening, sides):
                continue
            elif _turn(first, last) > 0.0:
                start = start if _turn(first, start) > 0.0 else first
                end = end if _turn(end, last) > 0.0 else last
                if _turn(start, end) <= 0.0:
                    continue
            if count == len(looks):
                return False
            _put(looks[count], opening.to, look.place, start, end)
            count += 1
    return True


@kernel
def find_seen(plan: Plan, openings: Table, looks: Table, eyes: Floats, sides: Floats) -> None:
    """Sets each place's `seen`. `sides` is as `cull` takes it, and `looks` is scratch."""
    places = plan[2]
    for number in range(len(places)):
        places[number].seen = False
    for eye in range(len(sides)):
        if not (len(looks) and _look_round(plan, openings, looks, eyes[eye], sides[eye])):
            for number in range(len(places)):
                places[number].seen = True
