"""Looking or pointing at equipment, which its own doors and controls never hide."""

from typing import TypeAlias

from drillbay.kernels.collider import bounds_of, cast_at, gap_to
from drillbay.kernels.events import Events
from drillbay.kernels.jit import NONE, Rows, Table, helper, kernel
from drillbay.kernels.pick import RAY_LENGTH, Scenery, time_dwell
from drillbay.kernels.rotation import frame_of, rotate
from drillbay.kernels.shapes import MISS
from drillbay.kernels.tree import FOUND, Tree, near_ray
from drillbay.kernels.vector import Vec, Z, dot, mix, vec

Ray: TypeAlias = tuple[Vec, Vec]
"""Its origin and its direction."""

MISSED = -2
"""In the place of a row: the ray does not meet the target at all."""
_SKIN = 0.03  # m of its own body under which a piece is still seen, from any side
_FRONT = 0.25  # The cosine of the widest angle that is in front of a piece.


@kernel
def observe(
    observed: Rows,
    count: Rows,
    pointer_rows: Rows,
    tree: Tree,
    grips: Table,
    pointers: Table,
    dwells: Table,
    mounts: Table,
    borne: Table,
    colliders: Table,
    poses: Table,
    shapes: Table,
    events: Events,
    dt: float,
) -> None:
    scene = colliders, poses, shapes
    for row in observed[: count[0]]:
        dwell = dwells[row]
        if dwell.needed == 0.0:
            continue
        dwell.away += dt
        for source in pointer_rows:
            pointer = pointers[source]
            # A hand's ray runs through what is carried without anybody's meaning it to.
            idle = grips[source].present and borne[row].sides != 0
            if pointer.valid and dwell.away > 0.0 and not idle:
                ray = vec(pointer.origin), vec(pointer.direction)
                ahead = tree[FOUND][: near_ray(tree, ray[0], ray[1], pointer.width, RAY_LENGTH)]
                if hider(ray, pointer.width, row, ahead, mounts, borne, scene) == NONE:
                    dwell.away = 0.0
        time_dwell(dwell, row, events, dt)


@helper
def hider(
    ray: Ray, width: float, target: int, rows: Rows, mounts: Table, borne: Table, scene: Scenery
) -> int:
    """What keeps the ray from the target: one of `rows`, MISSED, or NONE if it is seen."""
    body, distance = unit_of(target, mounts), MISS
    for row in rows:
        if row == target or unit_of(row, mounts) == target:
            distance = min(distance, hit(ray, row, width, RAY_LENGTH, scene))
    if distance == MISS:
        return MISSED
    for row in rows:
        if row == target or borne[row].sides or (row != body and unit_of(row, mounts) == body):
            continue
        before = hit(ray, row, 0.0, distance, scene)
        if before < distance and _hides(row, before, target, body, ray, distance, scene):
            return int(row)
    return NONE


@helper
def _hides(
    row: int, before: float, target: int, body: int, ray: Ray, distance: float, scene: Scenery
) -> bool:
    colliders, poses, shapes = scene
    if colliders[row].ground:
        return True
    if row == body:
        front = rotate(frame_of(poses[target])[1], Z)
        return distance - before > _SKIN and dot(ray[1], front) > -_FRONT
    # What the target is inside of is its shelf or case.
    low, high = bounds_of(colliders[target])
    return gap_to(colliders[row], frame_of(poses[row]), shapes, mix(low, high, 0.5))[0] > 0.0


@helper
def unit_of(row: int, mounts: Table) -> int:
    """The row of the body that it is a piece of, or else its own."""
    while mounts[row].present:
        row = mounts[row].parent
    return row


@helper
def hit(ray: Ray, row: int, radius: float, reach: float, scene: Scenery) -> float:
    colliders, poses, shapes = scene
    return cast_at(colliders[row], frame_of(poses[row]), shapes, ray, radius, reach)
