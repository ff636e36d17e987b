"""Trays catch, slosh, overflow, wipe the floor and are emptied."""

import math
from typing import Any

from drillbay.kernels.body import FREE
from drillbay.kernels.film import NANOMETRE, RIM, deepen
from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Record, Rows, Table, helper, kernel
from drillbay.kernels.leak import REPAIRED
from drillbay.kernels.particle import Particles, draw, spawn
from drillbay.kernels.rotation import Frame, frame_of, rotate, to_local, to_world, unrotate
from drillbay.kernels.scalar import PI, clamp
from drillbay.kernels.vector import (
    ZERO,
    Vec,
    Y,
    add,
    along,
    capped,
    distance,
    length,
    mix,
    put,
    sub,
    vec,
)

AWAY = 0.5
"""Metres from every leak's landing place at which a tray is emptied, once all are repaired."""
_EMPTYING = 5e-5  # m^3/s
_DRAINING, _DREGS = 5.0, 2e-6
"""A basin may hold very little, and is seen to empty all the same: s to fall by e, and m^3/s."""
_POURING = 0.2  # s in which what stands above the rim falls by a factor of e; assumed
_DAMPING = 0.15  # of critical; assumed
_SHALLOWEST = 0.002  # m of liquid for which sloshing is reckoned
_STEEPEST = 20.0
_SET_DOWN = 0.015  # m between the floor and the hollow's bottom
_HOVERING = 0.12  # m likewise for a basin, whose zone may float
_LEAST_DROP, _DROPS = 2e-8, 4  # m^3, and how many in a tick at most


@inlined
def in_tray(tray: Record, basin: Record, start: Vec, end: Vec) -> tuple[bool, bool]:
    """For a move in the entity's frame: whether it enters the hollow, and is caught there."""
    start, end = sub(start, vec(tray.floor)), sub(end, vec(tray.floor))
    rim = tray.size[1]
    entry = (
        mix(start, end, (start[1] - rim) / (start[1] - end[1]))
        if start[1] > rim >= end[1]
        else start
    )
    if not (_over(tray, basin, entry) and 0.0 <= entry[1] <= rim + 1e-9):
        return False, False
    return True, bool(end[1] <= tray.level or (end[1] <= rim and not _over(tray, basin, end)))


@helper
def _over(tray: Record, basin: Record, point: Vec) -> bool:
    if basin.round:
        return bool(2.0 * _from_axis(point[0], point[2]) <= tray.size[0])
    return bool(2.0 * abs(point[0]) <= tray.size[0] and 2.0 * abs(point[2]) <= tray.size[2])


@helper
def _from_axis(x: float, z: float) -> float:
    return math.sqrt(x * x + z * z)


@helper
def holds(size: Vec, along_x: float, along_z: float) -> float:
    """The volume under a surface with these slopes that just reaches the rim."""
    width, depth, long = size
    a, b = abs(along_x) * width, abs(along_z) * long
    if a + b <= depth:
        return width * long * (depth - 0.5 * (a + b))
    # The surface meets the bottom, and the liquid is a pyramid less what lies past the walls.
    a, b = max(a, 1e-4 * b), max(b, 1e-4 * a)
    return width * long * (_cube(depth) - _cube(depth - a) - _cube(depth - b)) / (6.0 * a * b)


@helper
def _cube(height: float) -> float:
    return height * height * height if height > 0.0 else 0.0


@kernel
def run_trays(
    rows: Rows,
    leak_rows: Rows,
    trays: Table,
    basins: Table,
    leaks: Table,
    bodies: Table,
    poses: Table,
    fluids: Table,
    films: Table,
    grid: Any,
    swarm: Particles,
    gravity: Vec,
    dt: float,
) -> None:
    fluid, film = fluids[0], films[0]
    for row in rows:
        tray, body, frame = trays[row], bodies[row], frame_of(poses[row])
        basin, plan = basins[row], tray.size[0] * tray.size[2]
        area = basin.area if basin.present else plan
        velocity = vec(body.velocity) if body.mode == FREE else ZERO
        # A jolt, such as a snap or a hand's tremor, is over before liquid can follow it.
        jolt = capped(sub(velocity, vec(tray.last_velocity)), length(gravity) * dt)
        put(tray.last_velocity, velocity)
        _slosh(tray, unrotate(frame[1], along(gravity, jolt, -1.0 / dt)), length(gravity), dt)

        upturned = unrotate(frame[1], gravity)[1] > 0.0
        room = 0.0 if upturned else holds(vec(tray.size), tray.tilt[0], tray.tilt[1])
        excess = tray.volume - room * (area / plan)
        tray.overflowing = excess > 1e-12
        if tray.overflowing:
            poured = min(excess, max(excess * dt / _POURING, _LEAST_DROP))
            _pour(tray, basin, row, frame, velocity, poured, fluid, swarm)
        if _is_taken_away(frame[0], leak_rows, leaks, poses):
            rate = tray.volume / _DRAINING + _DREGS if basin.present else _EMPTYING
            emptied = min(tray.volume, rate * dt)
            tray.volume -= emptied
            fluid.removed += emptied
        tray.level = tray.volume / area

        height = to_world(frame, vec(tray.floor))[1] - film.corner[1]
        low = height < (_HOVERING if basin.present else _SET_DOWN)
        standing = body.holders == 0 and low and rotate(frame[1], Y)[1] > 0.99
        if standing:
            wiped = _wipe(tray, basin, frame, film, grid)
            fluid.removed += wiped * film.cell * film.cell * NANOMETRE
        tray.standing = standing


@helper
def _slosh(tray: Record, pull: Vec, weight: float, dt: float) -> None:
    """The surface swings toward square to the pull, at the first mode of a shallow tank."""
    down = max(-pull[1], 1e-3 * weight, 1e-9)
    damping = clamp(_SHALLOWEST / max(tray.level, 1e-9), _DAMPING, 1.0)  # A film barely swings.
    for axis in range(2):
        wanted = clamp(pull[2 * axis] / down, -_STEEPEST, _STEEPEST)
        wave = PI / tray.size[2 * axis]
        depth = wave * max(tray.level, _SHALLOWEST)
        # This stands for tanh within 6%.
        rate = min(math.sqrt(weight * wave * depth / math.sqrt(1.0 + depth * depth)), 0.5 / dt)
        swing = rate * (rate * (wanted - tray.tilt[axis]) - 2.0 * damping * tray.tilt_rate[axis])
        tray.tilt_rate[axis] += swing * dt
        tray.tilt[axis] += tray.tilt_rate[axis] * dt


@helper
def _pour(
    tray: Record,
    basin: Record,
    row: int,
    frame: Frame,
    velocity: Vec,
    volume: float,
    fluid: Record,
    swarm: Particles,
) -> None:
    """Over the side at which the surface stands highest, and anywhere round a level rim."""
    drops = min(1 + int(volume / (8.0 * _LEAST_DROP)), _DROPS)
    for _ in range(drops):
        x = tray.tilt[0] * tray.size[0] + 1e-3 * (draw(fluid) - 0.5)
        z = tray.tilt[1] * tray.size[2] + 1e-3 * (draw(fluid) - 0.5)
        reach = 2.0 * max(_from_axis(x, z) if basin.round else max(abs(x), abs(z)), 1e-12)
        lip = (x / reach * (tray.size[0] + 0.02), tray.size[1], z / reach * (tray.size[2] + 0.02))
        place = to_world(frame, add(vec(tray.floor), lip))
        if spawn(swarm, place, velocity, volume / drops, row) != NONE:
            tray.volume = max(tray.volume - volume / drops, 0.0)


@helper
def _is_taken_away(position: Vec, leak_rows: Rows, leaks: Table, poses: Table) -> bool:
    for row in leak_rows:
        place = vec(poses[row if leaks[row].zone == NONE else leaks[row].zone].position)
        level = (place[0], position[1], place[2]) if leaks[row].zone == NONE else place
        if leaks[row].stage != REPAIRED or distance(position, level) < AWAY:
            return False
    return True


@helper
def _wipe(tray: Record, basin: Record, frame: Frame, film: Record, grid: Any) -> int:
    """Takes up the film as it is set down. What seeps under it later is put back outside."""
    middle = to_world(frame, vec(tray.floor))
    across, long = (
        rotate(frame[1], (tray.size[0], 0.0, 0.0)),
        rotate(frame[1], (0.0, 0.0, tray.size[2])),
    )
    wet, wiped = film.wet, 0
    x, z = (middle[0] - film.corner[0]) / film.cell, (middle[2] - film.corner[2]) / film.cell
    # A tray that leans covers a little more than its bottom's shadow.
    half_x = (0.51 * (abs(across[0]) + abs(long[0])) + 0.2 * _SET_DOWN) / film.cell
    half_z = (0.51 * (abs(across[2]) + abs(long[2])) + 0.2 * _SET_DOWN) / film.cell
    for j in range(max(wet[1], int(z - half_z + RIM)), min(wet[3], int(z + half_z + RIM) + 1)):
        for i in range(max(wet[0], int(x - half_x + RIM)), min(wet[2], int(x + half_x + RIM) + 1)):
            if grid[j, i] == 0:
                continue
            offset = ((i - RIM + 0.5) * film.cell, 0.0, (j - RIM + 0.5) * film.cell)
            under = sub(to_local(frame, add(vec(film.corner), offset)), vec(tray.floor))
            if _over(tray, basin, under):
                depth, grid[j, i] = grid[j, i], 0
                if tray.standing:
                    outside = _outside(tray, basin, under, film.cell)
                    beside = to_world(frame, add(vec(tray.floor), outside))
                    deepen(film, grid, beside[0], beside[2], depth)
                else:
                    wiped += depth
    return wiped


@helper
def _outside(tray: Record, basin: Record, point: Vec, margin: float) -> Vec:
    x, z = 0.5 * tray.size[0], 0.5 * tray.size[2]
    if basin.round:
        stretch = (x + 0.75 * margin) / max(_from_axis(point[0], point[2]), 1e-12)
        return point[0] * stretch, point[1], point[2] * stretch
    if x - abs(point[0]) < z - abs(point[2]):
        return math.copysign(x + 0.75 * margin, point[0]), point[1], point[2]
    return point[0], point[1], math.copysign(z + 0.75 * margin, point[2])
