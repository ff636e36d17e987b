"""A fluid particle's columns, and how particles are made and freed."""

from typing import Any, NamedTuple

import numpy as np

from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Record, Table, helper
from drillbay.kernels.lanes import prefetch
from drillbay.kernels.vector import Vec, put

SPLASH_SLOTS, MOST_HAZARDS = 16, 8


class Particles(NamedTuple):
    """A swarm as kernels take it. The first `count[0]` of each column are alive."""

    x: Any
    y: Any
    z: Any
    """m, world."""
    vx: Any
    vy: Any
    vz: Any
    """m/s, world."""
    details: Table
    """PARTICLE_DETAILS, then `born` and `slot`. They fill half of a cache line."""
    clock: Any
    count: Any
    handles: Any
    free: Any
    """The last four belong to `ecs.Swarm`."""


PARTICLE_COLUMNS = tuple((name, "<f4") for name in Particles._fields[:6])
PARTICLE_DETAILS = (
    # m^3.
    ("volume", "<f8"),
    # m^3/s of the jet that it is a length of, whose radius is sqrt(flow / (pi speed)). 0 for a
    # drop, which is a sphere of its own volume.
    ("flow", "<f4"),
    # s by which it left before the middle of the drop that it will join.
    ("lead", "<f4"),
    # The age at which its jet has broken into drops. It starts to neck at NECKING of that.
    ("breaks", "<f4"),
    # The row of what it came off, and does not hit while it is young, or -1.
    ("source", "<i4"),
)
NECKING = 0.78
DROP_RATE = 120.0
"""Drops a second that a jet breaks into."""


@inlined
def spawn(swarm: Particles, position: Vec, velocity: Vec, volume: float, source: int) -> int:
    """Makes a drop, and returns its row. In a full swarm it is NONE, and the caller keeps it."""
    row = swarm.count[0]
    if row == len(swarm.x):
        return NONE
    swarm.x[row], swarm.y[row], swarm.z[row] = position
    swarm.vx[row], swarm.vy[row], swarm.vz[row] = velocity
    details, slot = swarm.details[row], swarm.free[0]
    details["flow"] = details["lead"] = details["breaks"] = 0.0
    details["volume"], details["source"], details["born"] = volume, source, swarm.clock[0]
    handle = swarm.handles[slot]
    swarm.free[0], handle["row"], details["slot"] = handle["row"], row, slot
    swarm.count[0] = row + 1
    return int(row)


@inlined
def age_of(details: Record, clock: Any) -> np.float32:
    """In seconds."""
    return np.float32(np.float32(clock[0]) - details.born)


@inlined
def fetch(swarm: Particles, row: int) -> None:
    """Starts to bring a particle into the cache."""
    for column in swarm[:6]:
        prefetch(column, row)
    prefetch(swarm.details, row)


@inlined
def fetch_handle(swarm: Particles, row: int) -> None:
    prefetch(swarm.handles, swarm.details[np.uintp(row)].slot)


@helper
def free(swarm: Particles, rows: Any) -> None:
    """`rows` rise. From the end, the last particle that stays takes the place of each."""
    last, vacant = np.uintp(swarm.count[0]), swarm.free[0]
    for row in rows[::-1]:
        last -= np.uintp(1)
        slot = np.uint32(swarm.details[row].slot)
        swarm.handles[np.uint32(swarm.details[last].slot)]["row"] = row
        swarm.handles[slot]["row"], vacant = vacant, slot
        swarm.handles[slot]["generation"] += 1
        for column in swarm[:6]:
            column[row] = column[last]
        swarm.details[row] = swarm.details[last]
    swarm.count[0], swarm.free[0] = last, vacant


@helper
def draw(fluid: Record) -> float:
    """The next number from 0 up to 1, by Park and Miller's generator."""
    fluid.random = fluid.random * 48271 % 2147483647
    return float(fluid.random / 2147483647)


@helper
def splash(fluid: Record, place: Vec, tray: int, size: float) -> None:
    slot = fluid.splashes % SPLASH_SLOTS
    fluid.splash_times[slot], fluid.splash_trays[slot] = fluid.time, tray
    fluid.splash_sizes[slot] = size
    put(fluid.splash_places[slot], place)
    fluid.splashes += 1
