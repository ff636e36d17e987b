"""Asks what a ray or a fingertip would meet, from where nobody is yet.

What the trainee bears would have gone there with them, so it is never in the way.
"""

from drillbay.kernels.collider import bounds_of, gap_to, within
from drillbay.kernels.jit import NONE, Rows, Table, kernel
from drillbay.kernels.observation import MISSED, Ray, hider, hit
from drillbay.kernels.pick import RAY_LENGTH, Scenery
from drillbay.kernels.rotation import Frame, frame_of
from drillbay.kernels.shapes import MISS
from drillbay.kernels.vector import Vec, along


@kernel
def sight_blocker(
    ray: Ray, target: int, rows: Rows, mounts: Table, borne: Table, scene: Scenery
) -> int:
    return hider(ray, 0.0, target, rows, mounts, borne, scene)


@kernel
def click_blocker(
    ray: Ray, target: int, rows: Rows, buttons: Table, borne: Table, scene: Scenery
) -> int:
    """The first thing that the ray meets before the target, MISSED, or NONE."""
    colliders, poses, shapes = scene
    distance = hit(ray, target, 0.0, RAY_LENGTH, scene)
    if distance == MISS:
        return MISSED
    point, first, nearest = along(ray[0], ray[1], distance), NONE, distance + 1e-4
    for row in rows:
        if row == target or borne[row].sides:
            continue
        before = hit(ray, row, 0.0, nearest, scene)
        if before < nearest:
            # As in `pick`, a button is pressed through what it was authored inside of.
            sunk = gap_to(colliders[row], frame_of(poses[row]), shapes, point)[0] <= 0.004
            if not (sunk and buttons[target].present and not buttons[row].present):
                first, nearest = row, before
    return first


@kernel
def first_hit(ray: Ray, reach: float, rows: Rows, borne: Table, scene: Scenery) -> int:
    """Of `rows`, in their order."""
    for row in rows:
        if not borne[row].sides and hit(ray, row, 0.0, reach, scene) < reach:
            return int(row)
    return NONE


@kernel
def first_within(point: Vec, margin: float, rows: Rows, borne: Table, scene: Scenery) -> int:
    """The first of `rows` that is as near as that to the point, or NONE."""
    colliders, poses, shapes = scene
    for row in rows:
        near = not borne[row].sides and within((point, point), bounds_of(colliders[row]), margin)
        if near and gap_to(colliders[row], frame_of(poses[row]), shapes, point)[0] < margin:
            return int(row)
    return NONE


@kernel
def gap_at(point: Vec, row: int, frame: Frame, scene: Scenery) -> float:
    """From the point to that thing, if it stood at `frame`."""
    return gap_to(scene[0][row], frame, scene[2], point)[0]
