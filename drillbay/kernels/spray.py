"""Flies the particles, and marks the few that may have met something. Each loop vectorises."""

import math
from typing import Any

import numpy as np

from drillbay.kernels.bounds import Bounds, grown, shape_bounds, within
from drillbay.kernels.jit import Record, Rows, Table, helper, kernel
from drillbay.kernels.particle import Particles
from drillbay.kernels.rotation import frame_of, quat, to_world
from drillbay.kernels.shapes import BOX, placed
from drillbay.kernels.vector import Vec, Y, along, distance, length, scale, vec

TRAY, HAND = -2, -3
"""In place of a shape's index."""
OBSTACLE = np.dtype([("row", "<i8"), ("shape", "<i8")], align=True)
HAND_REACH = 0.2
"""Metres from the grip within which all of a hand lies."""
OLDEST = 30.0
"""Seconds after which a particle that nothing has brought down counts as removed."""
YOUNG = 0.02
"""Seconds for which a particle does not hit what it came off."""
_UNIT = 256.0  # Whole 256ths of a metre, since only integers' least and greatest vectorise.
_FURTHEST = 1e6


@kernel
def fly_particles(
    swarm: Particles,
    marks: Any,
    near: Table,
    solid_rows: Rows,
    tray_rows: Rows,
    hand_rows: Rows,
    colliders: Table,
    trays: Table,
    hands: Table,
    poses: Table,
    shapes: Table,
    floor: float,
    gravity: Vec,
    dt: float,
) -> int:
    """Returns how many obstacles it has listed in `near`, trays first."""
    count = swarm.count[0]
    if count == 0:
        return 0
    x = _fly(swarm.x, swarm.vx, count, gravity[0], dt)
    y = _fly(swarm.y, swarm.vy, count, gravity[1], dt)
    z = _fly(swarm.z, swarm.vz, count, gravity[2], dt)
    step = length((x[2], y[2], z[2])) * dt
    cloud = grown(((x[0], y[0], z[0]), (x[1], y[1], z[1])), step)
    ages, heights, tick, level = swarm.age, swarm.y, np.float32(dt), np.float32(floor)
    for i in range(count):
        ages[i] += tick
        marks[i] = (heights[i] <= level) | (ages[i] > np.float32(OLDEST))

    found = 0
    for row in tray_rows:
        half, frame = scale(vec(trays[row].size), 0.5), frame_of(poses[row])
        middle = along(vec(trays[row].floor), Y, half[1])
        box = shape_bounds((BOX, (to_world(frame, middle), frame[1]), half, 0.0, shapes[:0]))
        box = grown(box, _moved(poses[row], length(middle) + length(half)))
        found = _note(swarm, marks, near, found, (row, TRAY), box, cloud, step)
    for row in hand_rows:
        if hands[row].valid:
            middle = vec(poses[row].position)
            box = grown((middle, middle), HAND_REACH + _moved(poses[row], HAND_REACH))
            found = _note(swarm, marks, near, found, (row, HAND), box, cloud, step)
    for row in solid_rows:
        collider = colliders[row]
        moved = _moved(poses[row], collider.radius)
        if within((vec(collider.low), vec(collider.high)), cloud, moved):
            for index in range(collider.first, collider.first + collider.count):
                box = shape_bounds(placed(shapes, index, frame_of(poses[row])))
                if shapes[index].solid and box[1][1] > floor + 1e-6:
                    box = grown(box, moved)
                    found = _note(swarm, marks, near, found, (row, index), box, cloud, step)
    return found


@helper
def _fly(places: Any, speeds: Any, count: int, pull: float, dt: float) -> Vec:
    """One axis of the parabola. Returns bounds on the least and greatest place, and the speed."""
    tick, gain, sag = np.float32(dt), np.float32(pull * dt), np.float32(0.5 * pull * dt * dt)
    unit, furthest = np.float32(_UNIT), np.float32(_FURTHEST)
    least, greatest, fastest = np.int32(1 << 30), np.int32(-(1 << 30)), np.int32(0)
    for i in range(count):
        speed = speeds[i]
        place = places[i] + (speed * tick + sag)
        places[i] = place
        whole = np.int32(min(max(place, -furthest), furthest) * unit)
        least, greatest = min(least, whole), max(greatest, whole)
        speeds[i] = speed + gain
        fastest = max(fastest, np.int32(min(abs(speed), furthest) * unit))
    return (least - 1) / _UNIT, (greatest + 1) / _UNIT, (fastest + 1) / _UNIT + abs(pull) * dt


@helper
def _moved(pose: Record, radius: float) -> float:
    """The furthest that a point within `radius` has come in this tick."""
    a, b = quat(pose.orientation), quat(pose.last_orientation)
    alike = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    turn = 0.0 if a == b else 2.0 * math.sqrt(max(1.0 - alike * alike, 0.0))
    return distance(vec(pose.position), vec(pose.last_position)) + turn * radius


@helper
def _note(
    swarm: Particles,
    marks: Any,
    near: Table,
    found: int,
    obstacle: tuple[int, int],
    box: Bounds,
    cloud: Bounds,
    step: float,
) -> int:
    if not within(box, cloud, 0.0):
        return found
    low, high = grown(box, step)
    x0, y0, z0 = np.float32(low[0]), np.float32(low[1]), np.float32(low[2])
    x1, y1, z1 = np.float32(high[0]), np.float32(high[1]), np.float32(high[2])
    x, y, z, any_inside = swarm.x, swarm.y, swarm.z, False
    sources, ages, row, young = swarm.source, swarm.age, np.int32(obstacle[0]), np.float32(YOUNG)
    for i in range(swarm.count[0]):
        inside = (x[i] >= x0) & (x[i] <= x1) & (y[i] >= y0) & (y[i] <= y1)
        inside &= (z[i] >= z0) & (z[i] <= z1)
        inside &= (sources[i] != row) | (ages[i] >= young)
        marks[i] |= inside
        any_inside |= inside
    near[found].row, near[found].shape = obstacle
    return found + any_inside
