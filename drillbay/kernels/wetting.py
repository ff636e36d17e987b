"""What becomes of a particle that meets something: it is caught, clings, or lands on the floor."""

import math
from typing import Any

import numpy as np

from drillbay.kernels.bounds import bounds_of, joined, within
from drillbay.kernels.film import fetch_cell, land
from drillbay.kernels.hand import JOINTS
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.obstacle import HAND, TRAY, Things
from drillbay.kernels.particle import (
    DROP_RATE,
    Particles,
    age_of,
    draw,
    fetch,
    fetch_handle,
    free,
    spawn,
    splash,
)
from drillbay.kernels.rotation import Frame, frame_of, quat, to_local, to_world
from drillbay.kernels.runoff import Solids, brink_of, ray_into
from drillbay.kernels.scalar import PI, clamp, sin_cos
from drillbay.kernels.shapes import MISS, placed
from drillbay.kernels.spray import OLDEST, YOUNG, Scratch, fly_particles
from drillbay.kernels.tray import in_tray
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    along,
    distance,
    dot,
    mix,
    put,
    sub,
    unit,
    vec,
)

CLING = 2e-6
"""m^3 that one thing keeps before the rest runs off it. Assumed."""
PALM, FINGER = 0.045, 0.011
"""Radii, in m."""
_AHEAD = 3  # particles: enough to hide the time that a fetch from memory takes
_RUN_OFF = 5e-8  # m^3 in a drop that runs off, at least
_SPATTER_SHARE, _SPATTER_SPEED, _LEAST_SPATTER = 0.04, 0.2, 1e-8  # of a drop, of its speed, m^3


@kernel
def run_particles(
    swarm: Particles,
    scratch: Scratch,
    solid_rows: Rows,
    tray_rows: Rows,
    hand_rows: Rows,
    wet_rows: Rows,
    path_rows: Rows,
    wets: Table,
    colliders: Table,
    trays: Table,
    basins: Table,
    hands: Table,
    poses: Table,
    shapes: Table,
    fluids: Table,
    films: Table,
    grid: Any,
    gravity: Vec,
    dt: float,
) -> None:
    """`path_rows` are the solids that run-off goes over, which leaves the trays out."""
    fluid, film = fluids[0], films[0]
    near, marked, rows = scratch[0], scratch[4], (solid_rows, tray_rows, hand_rows)
    things, floor = (colliders, trays, hands, poses, shapes), film.corner[1]
    found, count = fly_particles(swarm, scratch, rows, things, floor, gravity, dt)
    spent = 0
    for index in range(count):
        row, coming = marked[index], marked[min(index + _AHEAD, count - 1)]
        fetch(swarm, marked[min(index + 3 * _AHEAD, count - 1)])  # Its place gives its cell.
        fetch_cell(film, grid, swarm.x[coming], swarm.z[coming])
        if _settle(swarm, row, near[:found], things, basins, wets, fluid, film, grid, gravity, dt):
            marked[spent] = row
            spent += 1
            fetch_handle(swarm, row)
            fetch_handle(swarm, swarm.count[0] - spent)  # That one will fill a hole.
    free(swarm, marked[:spent])
    if swarm.clock[0] > OLDEST:
        free(swarm, marked[: _expire(swarm, fluid, marked, dt)])
    for row in wet_rows:
        excess = wets[row].volume - CLING
        if excess >= _RUN_OFF:
            solids, frame = (path_rows, colliders, poses, shapes), frame_of(poses[row])
            is_open, brink = _brink(wets[row], frame, solids, floor, gravity)
            source = row if wets[row].shape == HAND else NONE
            if is_open and spawn(swarm, brink, ZERO, excess, source) != NONE:
                wets[row].volume -= excess


@inlined
def _expire(swarm: Particles, fluid: Record, rows: Any, dt: float) -> int:
    """Books and lists the particles that are too old, and returns how many.

    The clock is then set back to the age of the eldest that is left, or will be made in this tick.
    """
    count, eldest = 0, swarm.clock[0] - dt
    for row in range(swarm.count[0]):
        details = swarm.details[row]
        if swarm.clock[0] - details.born > OLDEST:
            fluid.removed += details.volume
            rows[count], count = row, count + 1
        else:
            eldest = min(eldest, details.born)
    swarm.clock[0] -= eldest
    for row in range(swarm.count[0]):
        swarm.details[row].born -= eldest
    return count


@inlined
def _settle(
    swarm: Particles,
    row: int,
    near: Table,
    things: Things,
    basins: Table,
    wets: Table,
    fluid: Record,
    film: Record,
    grid: Any,
    gravity: Vec,
    dt: float,
) -> bool:
    """Gives a particle's volume to what it has met, if anything, and says whether it did."""
    _, trays, _, poses, _ = things
    end = np.float64(swarm.x[row]), np.float64(swarm.y[row]), np.float64(swarm.z[row])
    velocity = np.float64(swarm.vx[row]), np.float64(swarm.vy[row]), np.float64(swarm.vz[row])
    start = along(along(end, velocity, -dt), gravity, 0.5 * dt * dt)
    details = swarm.details[row]
    spared = int(details.source) if age_of(details, swarm.clock) < YOUNG else NONE
    chosen, point = _first_met(start, end, spared, near, things, basins, film.corner[1])
    if chosen == NONE and end[1] > film.corner[1]:
        return False
    volume, flow = details.volume, details.flow
    # One parcel in each of a jet's drops stands for that drop, and spatter makes no splash.
    whole = flow / DROP_RATE if flow > 0.0 else volume
    splashes = whole >= _LEAST_SPATTER and (flow == 0.0 or draw(fluid) * whole < volume)
    owner = NONE if chosen == NONE else near[chosen].row
    if chosen != NONE and near[chosen].shape == TRAY:
        trays[owner].volume += volume
        if splashes:
            splash(fluid, to_local(frame_of(poses[owner]), point), owner, _radius(whole))
        return True
    if chosen == NONE:
        share = (start[1] - film.corner[1]) / max(start[1] - end[1], 1e-12)
        point = mix(start, end, clamp(share, 0.0, 1.0))
    if splashes:
        thrown = min(_SPATTER_SHARE * whole, volume)
        volume -= _spatter(point, velocity, thrown, owner, fluid, swarm)
    if chosen == NONE:
        land(film, grid, point[0], point[2], volume)
        if splashes:
            splash(fluid, point, NONE, _radius(whole))
        return True
    wet = wets[owner]
    wet.volume += volume
    # Where several jets strike, each gets its share of the drops that run off.
    if draw(fluid) * min(wet.volume - CLING, _RUN_OFF) < volume:
        put(wet.struck, to_local(frame_of(poses[owner]), point))
        wet.shape = near[chosen].shape
    return True


@helper
def _radius(volume: float) -> float:
    """Of a sphere, by Newton's method from a millimetre."""
    cube, radius = 0.75 * volume / PI, 1e-3
    for _ in range(12):
        radius = (2.0 * radius + cube / (radius * radius)) / 3.0
    return radius


@inlined
def _first_met(
    start: Vec, end: Vec, spared: int, near: Table, things: Things, basins: Table, floor: float
) -> tuple[int, Vec]:
    """Each move is judged as the obstacle saw it, so a fast tray or hand misses nothing.

    A basin also gets what lands on anything within it, since it may be sunk in what it stands on.
    """
    _, trays, hands, poses, shapes = things
    chosen, first, point, hollow = NONE, MISS, end, NONE
    move, basin = joined((start, start), (end, end)), NONE
    for index in range(len(near)):
        row, shape = near[index].row, near[index].shape
        if row in (spared, hollow) or not within(bounds_of(near[index]), move, 0.0):
            continue
        pose, frame = poses[row], frame_of(poses[row])
        seen = to_local((vec(pose.last_position), quat(pose.last_orientation)), start)
        if shape == TRAY:
            inside, caught = in_tray(trays[row], basins[row], seen, to_local(frame, end))
            if caught:
                return index, end
            hollow = row if inside else hollow
            basin = index if inside and basins[row].present else basin
            continue
        origin = to_world(frame, seen)
        way, reach = unit(sub(end, origin)), distance(end, origin)
        if shape == HAND:
            gone = _into_hand(hands[row], frame[0], origin, way)
        else:
            solid = placed(shapes, shape, frame)
            gone = ray_into(solid, origin, way, reach)
        if gone <= reach and gone < first:
            chosen, first, point = index, gone, along(origin, way, gone)
    if basin != NONE and (chosen != NONE or end[1] <= floor):
        return basin, point
    return chosen, point


@helper
def _into_hand(hand: Record, grip: Vec, origin: Vec, way: Vec) -> float:
    gone = min(_into_ball(grip, PALM, origin, way), _into_ball(vec(hand.tip), FINGER, origin, way))
    for joint in range(JOINTS if hand.tracked else 0):
        gone = min(gone, _into_ball(vec(hand.joints[joint]), FINGER, origin, way))
    return gone


@helper
def _into_ball(centre: Vec, radius: float, origin: Vec, way: Vec) -> float:
    offset = sub(centre, origin)
    ahead, outside = dot(offset, way), dot(offset, offset) - radius * radius
    if outside <= 0.0:
        return 0.0
    room = ahead * ahead - outside
    return ahead - math.sqrt(room) if ahead > 0.0 and room >= 0.0 else MISS


@inlined
def _spatter(
    point: Vec, velocity: Vec, volume: float, source: int, fluid: Record, swarm: Particles
) -> float:
    """Throws two droplets up and out, and returns their volume."""
    speed, gone = _SPATTER_SPEED * abs(velocity[1]), 0.0
    for _ in range(2):
        sine, cosine = sin_cos(2.0 * PI * draw(fluid))
        thrown = speed * cosine, speed * (0.5 + draw(fluid)), speed * sine
        if (
            spawn(swarm, (point[0], point[1] + 1e-3, point[2]), thrown, 0.5 * volume, source)
            != NONE
        ):
            gone += 0.5 * volume
    return gone


@helper
def _brink(
    wet: Record, frame: Frame, solids: Solids, floor: float, gravity: Vec
) -> tuple[bool, Vec]:
    if wet.shape == HAND:
        return True, along(frame[0], unit(gravity), PALM + FINGER)
    solid = placed(solids[3], wet.shape, frame)
    return brink_of(solid, to_world(frame, vec(wet.struck)), unit(gravity), solids, floor)
