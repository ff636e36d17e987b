"""Turns a layer's instances into indirect draws of those that some eye may see."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.jit import Floats, Record, Table, helper, kernel
from drillbay.kernels.vector import ZERO, Vec, along, distance, dot, scale, vec
from drillbay.render.kernels.instance import ORIGIN, Instances, vector_in
from drillbay.render.kernels.sightlines import Plan, place_at

MESH = np.dtype(
    [
        *((name, "<i8") for name in ("indices", "first_index", "first_vertex")),
        ("centre", "<f8", 3),  # m, of the box round it, in its own frame
        ("half", "<f8", 3),  # m, half of that box's sides
        ("radius", "<f8"),  # m, of the sphere round it, centred on its origin
    ],
    align=True,
)
COMMAND = np.dtype(
    [(name, "<u4") for name in ("indices", "copies", "first_index", "first_vertex", "first")]
)
"""GL's DrawElementsIndirectCommand."""
Least: TypeAlias = tuple[Vec, float, float]
"""A viewer's position, and the radius under which a thing is left out: in radians, plus metres."""
_Bounds: TypeAlias = tuple[Vec, Vec, Vec, Vec, float]
_MARGIN = 0.02
"""Metres. An outline swells its mesh by up to 14 mm."""


@helper
def _bounds(instances: Instances, at: int, mesh: Record) -> _Bounds:
    """The middle, the three half edges and the rounding of a box that holds an instance."""
    origin, y = vector_in(instances, at, ORIGIN), vector_in(instances, at, 1)
    if instances[at, 0, 3] > 0.0:
        radius = max(instances[at, 0, 3], instances[at, 1, 3])
        return along(origin, y, 0.5), ZERO, scale(y, 0.5), ZERO, radius + _MARGIN
    x, z = vector_in(instances, at, 0), vector_in(instances, at, 2)
    centre, half = vec(mesh.centre), vec(mesh.half)
    middle = along(along(along(origin, x, centre[0]), y, centre[1]), z, centre[2])
    return middle, scale(x, half[0]), scale(y, half[1]), scale(z, half[2]), _MARGIN


@helper
def _walled_off(bounds: _Bounds, plan: Plan) -> bool:
    """Whether it is wholly within a place that no eye sees. Walls and ceilings never are."""
    middle, x, y, z, rounding = bounds
    place = plan[2][place_at(plan, middle[0], middle[2])]
    if place.seen or middle[1] + abs(x[1]) + abs(y[1]) + abs(z[1]) > place.ceiling + rounding:
        return False
    for axis in (0, 2):
        reach = abs(x[axis]) + abs(y[axis]) + abs(z[axis]) + rounding
        if not place.low[axis // 2] + reach < middle[axis] < place.high[axis // 2] - reach:
            return False
    return True


@helper
def _speck(bounds: _Bounds, least: Least) -> bool:
    middle, x, y, z, rounding = bounds
    radius = least[1] * distance(least[0], middle) + least[2] - (rounding - _MARGIN)
    return radius > 0.0 and dot(x, x) + dot(y, y) + dot(z, z) < radius * radius


@helper
def _in_sight(bounds: _Bounds, sides: Floats) -> bool:
    middle, x, y, z, rounding = bounds
    for eye in range(sides.shape[0]):
        for side in range(sides.shape[1]):
            inward = sides[eye, side, 0], sides[eye, side, 1], sides[eye, side, 2]
            reach = abs(dot(inward, x)) + abs(dot(inward, y)) + abs(dot(inward, z)) + rounding
            if dot(inward, middle) + sides[eye, side, 3] < -reach:
                break
        else:
            return True
    return False


@kernel
def cull(
    instances: Instances,
    count: int,
    meshes: Table,
    sides: NDArray[np.float64],
    plan: Plan,
    least: Least,
    commands: Table,
) -> tuple[int, int]:
    """Returns how many commands it wrote, and how many instances they draw for each eye.

    `sides` has each eye's planes, as an inward unit normal and an offset. Neighbours of one mesh
    share a command, and the order is kept.
    """
    eyes, written, kept, running = sides.shape[0], 0, 0, -1
    for at in range(count):
        number = int(instances[at, ORIGIN, 3])
        mesh = meshes[number]
        bounds = _bounds(instances, at, mesh)
        unseen = mesh.indices == 0 or _walled_off(bounds, plan) or not _in_sight(bounds, sides)
        if unseen or _speck(bounds, least):
            running = -1
            continue
        if number != running:
            command = commands[written]
            command.indices, command.copies, command.first = mesh.indices, 0, at
            command.first_index, command.first_vertex = mesh.first_index, mesh.first_vertex
            running, written = number, written + 1
        commands[written - 1].copies += eyes
        kept += 1
    return written, kept
