"""Gathers what the thickness pass draws: particles, pendant drops and stains."""

import math

from drillbay.kernels.jit import NONE, Floats, Rows, Table, helper, kernel
from drillbay.kernels.lanes import LANES, filled, greater, lane, lesser, load
from drillbay.kernels.particle import Particles, age_of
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
def _copy(swarm: Particles, columns: Singles) -> None:
    """In the order of `clinging.COLUMNS`."""
    count = swarm.count[0]
    for index, column in enumerate(swarm[:6]):
        for row in range(count):
            columns[index, row] = column[row]
    for row in range(count):
        details = swarm.details[row]
        columns[6, row], columns[7, row] = age_of(details, swarm.clock), details.flow
        columns[8, row], columns[9, row] = details.lead, details.breaks
        columns[10, row] = details.volume


@helper
def _widen(box: Floats, axis: int, values: Singles, count: int) -> None:
    least = greatest = filled(values[0])
    whole = count - count % LANES
    for first in range(0, whole, LANES):
        group = load(values, first)
        least, greatest = lesser(group, least), greater(group, greatest)
    low = high = values[0]
    for index in range(LANES):
        low, high = min(low, lane(least, index)), max(high, lane(greatest, index))
    for row in range(whole, count):
        low, high = min(low, values[row]), max(high, values[row])
    box[0, axis], box[1, axis] = low, high


@kernel
def gather_streams(
    leak_rows: Rows,
    wettable: Rows,
    leaks: Table,
    wets: Table,
    places: Table,
    down: Vec,
    swarm: Particles,
    columns: Singles,
    stains: Singles,
    box: Floats,
) -> tuple[int, int]:
    """Returns the numbers of parcels and of stains. `box` gets the corners round them all."""
    parcels, stained = swarm.count[0], 0
    _copy(swarm, columns)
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
