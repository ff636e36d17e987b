"""Flies the particles, and marks the few that may have met something.

Memory sets the pace, so each column is read once. The level axes go first. They give the cloud's
footprint, and so the heights at which anything stands in it. The fall then looks at height alone,
and only groups with a particle at such a height are tried against the obstacles' boxes.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Rows, Table, helper
from drillbay.kernels.lanes import (
    LANES,
    Lanes,
    bits,
    filled,
    greater,
    lane,
    lesser,
    load,
    lowest_bit,
    prefetch,
    store,
    where,
)
from drillbay.kernels.obstacle import TRAY, Things, list_obstacles
from drillbay.kernels.particle import Particles
from drillbay.kernels.vector import Vec

OLDEST = 30.0
"""Seconds after which a particle that nothing has brought down counts as removed."""
YOUNG = 0.02
"""Seconds for which a particle does not hit what it came off."""
_GAP = 0.01  # m between two bands of height that count as one
_AHEAD = 8  # groups: enough to hide the time that a fetch from memory takes

Scratch: TypeAlias = tuple[Table, Any, Any, Any]
"""Room for the obstacles, their bands of height, the first rows of groups, and the marked rows."""


@inlined
def fly_particles(
    swarm: Particles,
    scratch: Scratch,
    rows: tuple[Rows, Rows, Rows],
    things: Things,
    floor: float,
    gravity: Vec,
    dt: float,
) -> tuple[int, int]:
    """Returns how many obstacles it has listed, and how many rows it has marked, in order."""
    near, bands, groups, marked = scratch
    count = swarm.count[0]
    if count == 0:
        return 0, 0
    for column in (swarm.x, swarm.y, swarm.z, swarm.vx, swarm.vy, swarm.vz, swarm.age):
        # The rows that fill the last group are no state, and must not widen the footprint.
        for row in range(count, count + -count % LANES):
            column[row] = column[count - 1]
    x = _drift(swarm.x, swarm.vx, count, gravity[0], dt)
    z = _drift(swarm.z, swarm.vz, count, gravity[2], dt)
    footprint = (x[0], floor, z[0]), (x[1], math.inf, z[1])
    found = list_obstacles(near, rows, things, footprint, (x[2], 0.0, z[2]))
    bands = bands[: _merge_heights(near[:found], floor, bands)]
    flags = groups[: (count + LANES - 1) // LANES]
    highest = _fall(swarm.y, swarm.vy, swarm.age, bands, flags, gravity[1], dt)
    found, listed = _keep_below(near[:found], highest), _gather(groups, len(flags))
    return found, _mark(swarm, groups[:listed], near[:found], marked, floor, gravity[1], dt)


@helper
def _drift(places: Any, speeds: Any, count: int, pull: float, dt: float) -> Vec:
    """Flies a level axis. Returns the least and greatest place on it, and the longest move."""
    least, greatest = filled(np.float32(math.inf)), filled(np.float32(-math.inf))
    squared = filled(np.float32(0.0))
    for first in range(0, count, LANES):
        move = load(speeds, first) * dt + 0.5 * pull * dt * dt
        place = load(places, first) + move
        store(places, first, place)
        least, greatest = lesser(place, least), greater(place, greatest)
        squared = greater(move * move, squared)
    for first in range(0, count if pull != 0.0 else 0, LANES):
        store(speeds, first, load(speeds, first) + pull * dt)
    return -_greatest(0.0 - least), _greatest(greatest), math.sqrt(_greatest(squared))


@helper
def _greatest(lanes: Lanes) -> float:
    greatest = -math.inf
    for index in range(LANES):
        greatest = max(greatest, lane(lanes, index))
    return greatest


@helper
def _merge_heights(near: Table, floor: float, bands: Any) -> int:
    """Covers the obstacles with few bands, and returns how many. The first has no bottom, and
    there is always a second, which may be empty."""
    bands[0, 0], bands[0, 1], used = -math.inf, floor, 1
    bands[1, 0], bands[1, 1] = math.inf, -math.inf
    for index in range(len(near)):
        low, high, band = near[index].low[1], near[index].high[1], 0
        while band < used and (low > bands[band, 1] + _GAP or high < bands[band, 0] - _GAP):
            band += 1
        if band < used:
            low, high = min(low, bands[band, 0]), max(high, bands[band, 1])
        bands[band, 0], bands[band, 1], used = low, high, max(used, band + 1)
    return max(used, 2)


@inlined
def _gap(low: Lanes, high: Lanes, bottom: np.float32, top: np.float32) -> Lanes:
    """Between two spans on one axis. It is 0 or less where they meet."""
    return greater(bottom - high, low - top)


@helper
def _fall(
    heights: Any, speeds: Any, ages: Any, bands: Any, flags: Any, pull: float, dt: float
) -> float:
    """Flies the height and the age, and returns the greatest height.

    Each group's entry in `flags` is 0 unless one of it is in a band, or too old.
    """
    ground, bottom, top = bands[0, 1], bands[1, 0], bands[1, 1]
    highest = filled(np.float32(-math.inf))
    for group in range(len(flags)):
        first = group * LANES
        start, speed, age = load(heights, first), load(speeds, first), load(ages, first) + dt
        end = start + (speed * dt + 0.5 * pull * dt * dt)
        store(heights, first, end)
        store(speeds, first, speed + pull * dt)
        store(ages, first, age)
        low, high = lesser(start, end), greater(start, end)
        gap = lesser(low - ground, lesser(_gap(low, high, bottom, top), OLDEST - age))
        for band in range(2, len(bands)):
            gap = lesser(_gap(low, high, bands[band, 0], bands[band, 1]), gap)
        highest = greater(high, highest)
        flags[group] = bits(gap <= 0.0) != 0
    return _greatest(highest)


@helper
def _gather(groups: Any, count: int) -> int:
    """Replaces a flag for each of `count` groups with the first rows of those that have it set."""
    listed = 0
    for first in range(0, count, LANES):
        flags = bits(load(groups, first) > 0) & ((1 << min(count - first, LANES)) - 1)
        while flags:
            groups[listed] = (first + lowest_bit(flags)) * LANES
            listed, flags = listed + 1, flags & (flags - 1)
    return listed


@helper
def _keep_below(near: Table, height: float) -> int:
    """Drops the obstacles that no particle reaches, such as a ceiling."""
    kept = 0
    for index in range(len(near)):
        if near[index].low[1] <= height:
            near[kept] = near[index]
            kept += 1
    return kept


@inlined
def _mark(
    swarm: Particles, groups: Any, near: Table, marked: Any, floor: float, pull: float, dt: float
) -> int:
    count, alive = 0, swarm.count[0]
    for place in range(len(groups)):
        first, coming = groups[place], groups[min(place + _AHEAD, len(groups) - 1)]
        for column in (swarm.x, swarm.y, swarm.z, swarm.vy, swarm.age):
            prefetch(column, coming)
        x, y, z = load(swarm.x, first), load(swarm.y, first), load(swarm.z, first)
        start, age = y - (load(swarm.vy, first) * dt - 0.5 * pull * dt * dt), load(swarm.age, first)
        low, high, gap = lesser(start, y), greater(start, y), lesser(y - floor, OLDEST - age)
        young = bits(age < YOUNG)
        for index in range(len(near)):
            box = near[index]
            level = greater(
                _gap(x, x, box.low[0], box.high[0]), _gap(z, z, box.low[2], box.high[2])
            )
            apart = greater(level, _gap(low, high, box.low[1], box.high[1]))
            if box.shape == TRAY:
                level = greater(
                    _gap(x, x, box.open_low[0], box.open_high[0]),
                    _gap(z, z, box.open_low[2], box.open_high[2]),
                )
                apart = greater(0.0 - greater(level, box.open_low[1] - y), apart)
            if bits(apart <= 0.0) & young:
                apart = where((age < YOUNG) & (load(swarm.source, first) == box.row), gap, apart)
            gap = lesser(apart, gap)
        marks = bits(gap <= 0.0)
        while marks and first + lowest_bit(marks) < alive:
            marked[count] = row = first + lowest_bit(marks)
            for column in (swarm.vx, swarm.vz, swarm.flow):
                prefetch(column, row)
            prefetch(swarm.volume, row)
            prefetch(swarm.slot, row)
            count, marks = count + 1, marks & (marks - 1)
    return count
