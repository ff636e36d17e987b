"""A fluid particle's columns, and how particles are made and freed."""

from typing import Any, NamedTuple

import numpy as np

from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Record, helper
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
    age: Any
    """s."""
    flow: Any
    """m^3/s of the jet that it is a length of, whose radius is sqrt(flow / (pi speed)). 0 for a
    drop, which is a sphere of its own volume."""
    lead: Any
    """s by which it left before the middle of the drop that it will join."""
    breaks: Any
    """The age at which its jet has broken into drops. It starts to neck at NECKING of that."""
    volume: Any
    """m^3."""
    source: Any
    """The row of what it came off, and does not hit while it is young, or -1."""
    slot: Any
    count: Any
    handles: Any
    free: Any
    """The last four belong to `ecs.Swarm`."""


PARTICLE_COLUMNS = (
    *((name, "<f4") for name in Particles._fields[:10]),
    ("volume", "<f8"),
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
    swarm.age[row] = swarm.flow[row] = swarm.lead[row] = swarm.breaks[row] = 0.0
    swarm.volume[row], swarm.source[row] = volume, source
    slot = swarm.free[0]
    handle = swarm.handles[slot]
    swarm.free[0], handle["row"], swarm.slot[row] = handle["row"], row, slot
    swarm.count[0] = row + 1
    return int(row)


@inlined
def fetch(swarm: Particles, row: int) -> None:
    """Starts to bring a particle into the cache, all but its place and its vertical speed."""
    for column in (swarm.vx, swarm.vz, swarm.age, swarm.flow, swarm.lead, swarm.breaks):
        prefetch(column, row)
    prefetch(swarm.volume, row)
    prefetch(swarm.source, row)
    prefetch(swarm.slot, row)


@helper
def free(swarm: Particles, rows: Any) -> None:
    """`rows` rise. From the end, the last particle that stays takes the place of each."""
    last, vacant = np.uintp(swarm.count[0]), swarm.free[0]
    for row in rows[::-1]:
        last -= np.uintp(1)
        slot = np.uint32(swarm.slot[row])
        swarm.handles[np.uint32(swarm.slot[last])]["row"] = row
        swarm.handles[slot]["row"], vacant = vacant, slot
        swarm.handles[slot]["generation"] += 1
        for column in swarm[:10]:
            column[row] = column[last]
        swarm.volume[row], swarm.source[row] = swarm.volume[last], swarm.source[last]
        swarm.slot[row] = swarm.slot[last]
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
