"""Flies the particles, and marks the few that may have met something.

Each column is read once, with as little as possible done to it beside flight. That gives the
cloud's bounds, and so the obstacles that stand in it. Only the particles at the height of one are
then listed, and tried against their boxes.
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
    count_bits,
    filled,
    gathered,
    greater,
    lane,
    lesser,
    load,
    lowest_bit,
    store,
)
from drillbay.kernels.obstacle import OBSTACLE, TRAY, Things, list_obstacles
from drillbay.kernels.particle import Particles, age_of
from drillbay.kernels.vector import Vec

OLDEST = 30.0
"""Seconds after which a particle that nothing has brought down counts as removed."""
YOUNG = 0.02
"""Seconds for which a particle does not hit what it came off."""
_GAP = 0.01  # m between two bands of height that count as one
_WORD = 64  # particles whose flags are one number
_BURST = 6  # rows that are listed whether or not there are so many, which spares a branch

Scratch: TypeAlias = tuple[Table, Any, Any, Any, Any]
"""Room for the obstacles and their bands of height, for a flag on each particle, as a number for
each group and again as a number for each word, and for a list of rows."""


def scratch_for(capacity: int, obstacles: int) -> Scratch:
    words = np.zeros(capacity // _WORD + 1, "<i8")
    near, bands = np.zeros(obstacles + 1, OBSTACLE), np.zeros((obstacles + 1, 2), np.float32)
    return near, bands, words.view("<u2"), words, np.zeros(capacity + 2 * _WORD, np.uint32)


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
    """Returns how many obstacles it has listed, and how many rows it has marked, which rise."""
    near, bands, flags, words, marked = scratch
    count = swarm.count[0]
    swarm.clock[0] += dt
    if count == 0:
        return 0, 0
    for column in swarm[:6]:
        # The rows that fill the last group are no state, and must not widen the footprint.
        for row in range(count, count + -count % LANES):
            column[row] = column[count - 1]
    x = _drift(swarm.x, swarm.vx, count, gravity[0], dt)
    z = _drift(swarm.z, swarm.vz, count, gravity[2], dt)
    footprint = (x[0], floor, z[0]), (x[1], math.inf, z[1])
    found = list_obstacles(near, rows, things, footprint, (x[2], 0.0, z[2]))
    bands = bands[: _merge_heights(near[:found], floor, bands)]
    words, groups = words[: (count + _WORD - 1) // _WORD], flags[: (count + LANES - 1) // LANES]
    highest = _fall(swarm.y, swarm.vy, bands[0, 1], groups, gravity[1], dt)
    for band in range(1, len(bands)):
        if bands[band, 0] <= highest:
            _flag(swarm.y, swarm.vy, bands[band, 0], bands[band, 1], groups, gravity[1], dt)
    if count % _WORD:
        words[-1] &= (1 << count % _WORD) - 1
    found, listed = _keep_below(near[:found], highest), _list_rows(words, marked)
    return found, _mark(swarm, marked, listed, near[:found], floor, gravity[1], dt)


@helper
def _drift(places: Any, speeds: Any, count: int, pull: float, dt: float) -> Vec:
    """Flies a level axis. Returns the least and greatest place on it, and the longest move."""
    least, greatest = filled(np.float32(math.inf)), filled(np.float32(-math.inf))
    squared = filled(np.float32(0.0))
    _kick(speeds, count, 0.5 * pull * dt)
    for first in range(0, count, LANES):
        move = load(speeds, first) * dt
        place = load(places, first) + move
        store(places, first, place)
        least, greatest = lesser(place, least), greater(place, greatest)
        squared = greater(move * move, squared)
    _kick(speeds, count, 0.5 * pull * dt)
    return -_greatest(0.0 - least), _greatest(greatest), math.sqrt(_greatest(squared))


@helper
def _kick(speeds: Any, count: int, gain: float) -> None:
    for first in range(0, count if gain != 0.0 else 0, LANES):
        store(speeds, first, load(speeds, first) + gain)


@helper
def _greatest(lanes: Lanes) -> float:
    greatest = -math.inf
    for index in range(LANES):
        greatest = max(greatest, lane(lanes, index))
    return greatest


@helper
def _merge_heights(near: Table, floor: float, bands: Any) -> int:
    """Covers the obstacles with few bands, and returns how many. The first has no bottom."""
    bands[0, 0], bands[0, 1], used = -math.inf, floor, 1
    for index in range(len(near)):
        low, high, band = near[index].low[1], near[index].high[1], 0
        while band < used and (low > bands[band, 1] + _GAP or high < bands[band, 0] - _GAP):
            band += 1
        if band < used:
            low, high = min(low, bands[band, 0]), max(high, bands[band, 1])
        bands[band, 0], bands[band, 1], used = low, high, max(used, band + 1)
    return used


@inlined
def _gap(low: Lanes, high: Lanes, bottom: np.float32, top: np.float32) -> Lanes:
    """Between two spans on one axis. It is 0 or less where they meet."""
    return greater(bottom - high, low - top)


@helper
def _fall(
    heights: Any, speeds: Any, ground: np.float32, flags: Any, pull: float, dt: float
) -> float:
    """Flies the height, flags what is at the ground, and returns the greatest height."""
    highest = filled(np.float32(-math.inf))
    for group in range(len(flags)):
        first = group * LANES
        start, speed = load(heights, first), load(speeds, first)
        end = start + (speed * dt + 0.5 * pull * dt * dt)
        store(heights, first, end)
        store(speeds, first, speed + pull * dt)
        highest = greater(greater(start, end), highest)
        flags[group] = bits(lesser(start, end) <= ground)
    return _greatest(highest)


@inlined
def _span(end: Lanes, speed: Lanes, pull: float, dt: float) -> tuple[Lanes, Lanes]:
    """The least and greatest height of the moves that have just been made."""
    start = end - (speed * dt - 0.5 * pull * dt * dt)
    return lesser(start, end), greater(start, end)


@helper
def _flag(
    heights: Any,
    speeds: Any,
    bottom: np.float32,
    top: np.float32,
    flags: Any,
    pull: float,
    dt: float,
) -> None:
    for group in range(len(flags)):
        low, high = _span(load(heights, group * LANES), load(speeds, group * LANES), pull, dt)
        flags[group] |= bits(_gap(low, high, bottom, top) <= 0.0)


@helper
def _list_rows(words: Any, rows: Any) -> int:
    """Lists the flagged rows, and fills the last group with the last of them."""
    listed = 0
    for word in range(len(words)):
        flags, end = words[word], listed + count_bits(words[word])
        while True:
            for step in range(_BURST):
                rows[np.uintp(listed + step)] = word * _WORD + lowest_bit(flags)
                flags &= flags - 1
            listed += _BURST
            if listed >= end:
                break
        listed = end
    for index in range(listed, listed + -listed % LANES):
        rows[index] = rows[listed - 1]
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
def _take(column: Any, rows: Any, first: int, adjoin: bool) -> Lanes:
    return load(column, rows[first]) if adjoin else gathered(column, rows, first)


@inlined
def _mark(
    swarm: Particles, rows: Any, listed: int, near: Table, floor: float, pull: float, dt: float
) -> int:
    """Keeps those of the listed rows that are on the floor, or in an obstacle's box."""
    count = 0
    for first in range(0, listed, LANES):
        filling = min(listed - first, LANES)
        adjoin = filling == LANES and rows[first + LANES - 1] - rows[first] == LANES - 1
        x, z = _take(swarm.x, rows, first, adjoin), _take(swarm.z, rows, first, adjoin)
        y = _take(swarm.y, rows, first, adjoin)
        low, high = _span(y, _take(swarm.vy, rows, first, adjoin), pull, dt)
        marks = bits(y <= floor)
        for index in range(len(near)):
            box = near[index]
            level = greater(
                _gap(x, x, box.low[0], box.high[0]), _gap(z, z, box.low[2], box.high[2])
            )
            inside = bits(greater(level, _gap(low, high, box.low[1], box.high[1])) <= 0.0)
            if inside and box.shape == TRAY:
                level = greater(
                    _gap(x, x, box.open_low[0], box.open_high[0]),
                    _gap(z, z, box.open_low[2], box.open_high[2]),
                )
                inside &= ~bits(greater(level, box.open_low[1] - y) < 0.0)
            elif inside:
                inside &= ~_leaving(swarm, rows, first, inside, box.row)
            marks |= inside
        marks &= (1 << filling) - 1
        while marks:
            rows[count] = rows[first + lowest_bit(marks)]
            count, marks = count + 1, marks & (marks - 1)
    return count


@inlined
def _leaving(swarm: Particles, rows: Any, first: int, among: int, source: int) -> int:
    """Those of a group's lanes whose particles have only just come off `source`."""
    leaving = 0
    while among:
        index, among = lowest_bit(among), among & (among - 1)
        details = swarm.details[rows[first + index]]
        leaving |= ((details.source == source) & (age_of(details, swarm.clock) < YOUNG)) << index
    return leaving
