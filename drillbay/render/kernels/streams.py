"""Gathers what the thickness pass draws: particles, pendant drops and stains."""

import math

from drillbay.kernels.jit import NONE, Floats, Rows, Table, helper, kernel
from drillbay.kernels.rotation import frame_of
from drillbay.kernels.vector import Vec
from drillbay.render.kernels.clinging import (
    PENDANT_PARCELS,
    Singles,
    put_patch,
    put_pendant,
    put_streak,
)


@helper
def _copy(source: Floats | Singles, column: Singles, count: int) -> None:
    for row in range(count):
        column[row] = source[row]


@helper
def _widen(box: Floats, axis: int, values: Singles, count: int) -> None:
    """Four running pairs of extremes, since each comparison waits for the last of its own."""
    a = b = c = d = e = f = g = h = values[0]
    for quad in range(count // 4):
        row = 4 * quad
        a, e = min(a, values[row]), max(e, values[row])
        b, f = min(b, values[row + 1]), max(f, values[row + 1])
        c, g = min(c, values[row + 2]), max(g, values[row + 2])
        d, h = min(d, values[row + 3]), max(h, values[row + 3])
    for row in range(count - count % 4, count):
        a, e = min(a, values[row]), max(e, values[row])
    box[0, axis], box[1, axis] = min(a, b, c, d), max(e, f, g, h)


@kernel
def gather_streams(
    leak_rows: Rows,
    wettable: Rows,
    leaks: Table,
    wets: Table,
    places: Table,
    down: Vec,
    singles: tuple[Singles, ...],
    volumes: Floats,
    alive: Rows,
    columns: Singles,
    stains: Singles,
    box: Floats,
) -> tuple[int, int]:
    """Returns the numbers of parcels and of stains. `box` gets the corners round them all."""
    parcels, stained = alive[0], 0
    for column in range(len(singles)):
        _copy(singles[column], columns[column], parcels)
    _copy(volumes, columns[len(singles)], parcels)
    for row in leak_rows:
        leak = leaks[row]
        if leak.fitting == NONE:
            continue
        if leak.hanging > 0.0:
            put_pendant(columns, parcels, leak, frame_of(places[leak.fitting]), down)
            parcels += PENDANT_PARCELS
        if leak.streak > 0.0:
            put_streak(stains[stained], leak, frame_of(places[leak.fitting]), down)
            stained += 1
    for row in wettable:
        if wets[row].volume > 0.0:
            put_patch(stains[stained], wets[row], frame_of(places[row]))
            stained += 1

    for axis in range(3):
        box[0, axis], box[1, axis] = math.inf, -math.inf
        if parcels:
            _widen(box, axis, columns[axis], parcels)
        for stain in range(stained):
            box[0, axis] = min(box[0, axis], stains[stain, axis] - stains[stain, 3])
            box[1, axis] = max(box[1, axis], stains[stain, axis] + stains[stain, 3])
    return parcels, stained
