"""Finds where a carried thing can stand: upright, clear of solids, and on this side of the walls.

It counts as the world-aligned box round it, and each solid shape as the box along its own axes.
"""

from typing import TypeAlias

from drillbay.kernels.bounds import Bounds, bounds_of, ray_meets, shape_bounds, shifted, within
from drillbay.kernels.collider import cast_at
from drillbay.kernels.jit import Floats, Record, Table, helper, kernel
from drillbay.kernels.rotation import UPRIGHT, Frame, Quat, about, frame_of, rotate
from drillbay.kernels.scalar import PI
from drillbay.kernels.shapes import MISS, placed
from drillbay.kernels.tree import FOUND, Tree, near_box, near_ray
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z, add, along, dot, mix, scale, sub, vec

Site: TypeAlias = tuple[Tree, Table, Table, Table, Floats]
"""The tree, colliders, poses and shapes, and a row of low x, z and high x, z for each wall."""

REACH, _IN_THE_OPEN = 6.0, 2.0  # m along a ray that meets something, and one that does not
_STEP_BACK, _CLEAR = 0.2, 0.01  # m
_SILL = 0.04  # m: anything lower is stood on
_PUSHES = 4
_DOWN: Vec = (0.0, -1.0, 0.0)
_SKY = 1e4  # m


@kernel
def find_rest(
    cargo: Table, row: int, ray: tuple[Vec, Vec], facing: Vec, eyes: Vec, site: Site
) -> tuple[bool, Frame]:
    return rest_along(cargo[row], ray, facing, eyes, site)


@helper
def rest_along(
    cargo: Record, ray: tuple[Vec, Vec], facing: Vec, eyes: Vec, site: Site
) -> tuple[bool, Frame]:
    """At the ray's end, with its back turned as near to `facing` as is square to the room."""
    if abs(facing[0]) > abs(facing[2]):
        turn = about(Y, -0.5 * PI if facing[0] > 0.0 else 0.5 * PI)
    else:
        turn = about(Y, PI) if facing[2] > 0.0 else UPRIGHT
    travel = cast_solids(ray, REACH, site)
    return rest_before(cargo, turn, ray, _IN_THE_OPEN if travel == MISS else travel, eyes, site)


@helper
def rest_before(
    cargo: Record, turn: Quat, ray: tuple[Vec, Vec], travel: float, eyes: Vec, site: Site
) -> tuple[bool, Frame]:
    """The furthest place with room, up to `travel` along the ray. False if there is none."""
    box, travel = _turned_box(cargo, turn), max(travel - _CLEAR, 0.0)
    while True:
        found, position = _fit(box, along(ray[0], ray[1], travel), cargo["heavy"], eyes, site)
        if found or travel == 0.0:
            return found, (position, turn)
        travel = max(travel - _STEP_BACK, 0.0)


@helper
def cast_solids(ray: tuple[Vec, Vec], reach: float, site: Site) -> float:
    tree, colliders, poses, shapes, _ = site
    best = MISS
    for row in tree[FOUND][: near_ray(tree, ray[0], ray[1], 0.0, reach)]:
        if shapes[colliders[row].first].solid:
            frame = frame_of(poses[row])
            best = min(best, cast_at(colliders[row], frame, shapes, ray, 0.0, min(best, reach)))
    return best


@helper
def crosses_wall(start: Vec, end: Vec, walls: Floats) -> bool:
    step, crosses = sub(end, start), False
    for index in range(len(walls)):
        # What lies on a wall's face is on this side of it.
        crosses = crosses or ray_meets(_wall(walls, index), start, step, -0.1 * _CLEAR, 1.0)
    return crosses


@helper
def _wall(walls: Floats, index: int) -> Bounds:
    return (walls[index, 0], -_SKY, walls[index, 1]), (walls[index, 2], _SKY, walls[index, 3])


@helper
def _turned_box(cargo: Record, turn: Quat) -> Bounds:
    low, high = vec(cargo["low"]), vec(cargo["high"])
    middle, half, reach = rotate(turn, mix(low, high, 0.5)), scale(sub(high, low), 0.5), ZERO
    for edge in (scale(X, half[0]), scale(Y, half[1]), scale(Z, half[2])):
        x, y, z = rotate(turn, edge)
        reach = add(reach, (abs(x), abs(y), abs(z)))
    return sub(middle, reach), add(middle, reach)


@helper
def _level(point: Vec, site: Site) -> float:
    """The height of what lies under the point, which is at least the floor's."""
    return max(point[1] - cast_solids((point, _DOWN), max(point[1], 0.0), site), 0.0)


@helper
def _fit(box: Bounds, point: Vec, heavy: int, eyes: Vec, site: Site) -> tuple[bool, Vec]:
    """The position at which the box stands under `point`, or as near as others let it."""
    if crosses_wall(eyes, point, site[4]):
        return False, ZERO
    level, middle = 0.0 if heavy else _level(point, site), mix(box[0], box[1], 0.5)
    position = point[0] - middle[0], level - box[0][1], point[2] - middle[2]
    for pushes in range(_PUSHES):
        there = shifted(box, position)
        blocked, obstacle, top = _in_the_way(there, site)
        if not blocked:
            x, _, z = add(position, middle)
            borne = pushes == 0 or level == 0.0 or _level((x, point[1], z), site) > level - _CLEAR
            found = borne and not crosses_wall(point, (x, point[1], z), site[4])
            return found, along(position, Y, top - level)
        across, ahead = _push(there, obstacle, point, 0), _push(there, obstacle, point, 2)
        if across == MISS and ahead == MISS:
            break
        position = add(position, scale(X, across) if abs(across) < abs(ahead) else scale(Z, ahead))
    return False, ZERO


@helper
def _push(box: Bounds, obstacle: Bounds, point: Vec, axis: int) -> float:
    """Out to the side that the point is on, or MISS if it is on neither."""
    if point[axis] <= obstacle[0][axis]:
        return obstacle[0][axis] - box[1][axis] - _CLEAR
    if point[axis] >= obstacle[1][axis]:
        return obstacle[1][axis] - box[0][axis] + _CLEAR
    return MISS


@helper
def _parted(box: Bounds, frame: Frame, core: Vec, skin: float) -> bool:
    """Whether one of a shape's own axes separates it from the box."""
    offset, half = sub(mix(box[0], box[1], 0.5), frame[0]), scale(sub(box[1], box[0]), 0.5)
    parted = False
    for own in (X, Y, Z):
        x, y, z = axis = rotate(frame[1], own)
        reach = dot(core, own) + skin + dot(half, (abs(x), abs(y), abs(z)))
        parted = parted or abs(dot(offset, axis)) > reach
    return parted


@helper
def _in_the_way(box: Bounds, site: Site) -> tuple[bool, Bounds, float]:
    """Whether anything is, the first that is, and otherwise the top of what it would stand on."""
    tree, colliders, poses, shapes, walls = site
    top = box[0][1]
    for index in range(len(walls)):
        if within(box, _wall(walls, index), 0.0):
            return True, _wall(walls, index), top
    for row in tree[FOUND][: near_box(tree, box)]:
        collider, frame = colliders[row], frame_of(poses[row])
        if not within(box, bounds_of(collider), 0.0):
            continue
        for index in range(collider.first, collider.first + collider.count):
            shape = placed(shapes, index, frame)
            other = shape_bounds(shape)
            near = shapes[index].solid and within(box, other, 0.0)
            if near and not _parted(box, shape[1], shape[2], shape[3]):
                if other[1][1] > box[0][1] + _SILL:
                    return True, other, top
                top = max(top, other[1][1])
    return False, box, top
