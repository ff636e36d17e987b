"""The ground that the runtime supplies under a pack whose setting is the Moon."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from drillbay.formats.bounds import Box, object_box
from drillbay.formats.landscape import (
    LEVEL,
    Field,
    Triangles,
    heights,
    ring_triangles,
    rings,
    spot,
    spreading,
)
from drillbay.formats.rocks import rock
from drillbay.formats.scene import Material, ObjectSpec, Scene, Shape
from drillbay.kernels.vector import mix, sub

SOIL = Material((0.485, 0.476, 0.46), rough=1.0, grain=1.0)
STONE = Material((0.46, 0.452, 0.44), rough=1.0, grain=1.0)
CLEARING, RELIEF, BOULDERS = "@ground", "@relief", "@boulders"
RANGE = 30.0
"""Metres from the middle to each side of the room, round the smallest clearing."""
RING_POINTS = 96
RING_GAPS = spreading(0.0, 1.42 * RANGE, 1.068)
"""The solid ground reaches past the room's corners."""
_HEADROOM = 80.0  # m: what is thrown straight up at 16 m/s stays inside
_MARGIN, _SLAB = 0.5, 0.5
_BOULDER_BELTS = ((4.4, 8.0, 9, 0.26), (8.0, 16.0, 10, 0.5), (16.0, 36.0, 9, 0.95))
"""The nearest and farthest distance, the count and the largest radius of each."""


def on_the_moon(scene: Scene, things: list[Box]) -> Scene:
    """`scene` on level ground. The whole landscape grows if `things` need a larger clearing."""
    floor = scene.spawn[1]
    reach = max((abs(c[axis]) for box in things for c in box for axis in (0, 2)), default=0.0)
    half = max(LEVEL, round(reach + _MARGIN, 1))
    scale, origin = half / LEVEL, (0.0, floor, 0.0)
    relief, boulders = _mesh(*_relief(), scale, SOIL), _mesh(*_boulders(), scale, STONE)
    supplied = (
        ObjectSpec(CLEARING, _slabs(scene, half), supplied=True),
        ObjectSpec(RELIEF, (relief,), position=origin, supplied=True),
        ObjectSpec(BOULDERS, (boulders,), position=origin, supplied=True),
    )
    side, lowest = RANGE * scale, floor + min(y for _, y, _ in relief.points)
    top = max([floor, *(high[1] for _, high in things)]) + _HEADROOM
    return replace(
        scene,
        objects=(*scene.objects, *supplied),
        room=((-side, lowest, -side), (side, top, side)),
        clearing=((-half, floor, -half), (half, top, half)),
    )


def sunken_beds(scene: Scene) -> list[ObjectSpec]:
    """The beds of regolith that can be dug below the level of the ground."""
    return [
        spec
        for spec in scene.objects
        if spec.regolith and spec.position[1] - spec.regolith.size[1] < scene.spawn[1] - 1e-6
    ]


def _slabs(scene: Scene, half: float) -> tuple[Shape, ...]:
    """The clearing: one box, unless it has to leave a pit for a bed."""
    floor = scene.spawn[1]
    pits = [object_box(replace(spec, shapes=())) for spec in sunken_beds(scene)]
    bottom = min([floor, *(low[1] for low, _ in pits)]) - _SLAB
    boxes: list[Box] = [((-half, bottom, -half), (half, floor, half))]
    for pit in pits:
        boxes = [piece for box in boxes for piece in _dug_out(box, pit)]
    return tuple(Shape("box", sub(high, low), SOIL, mix(low, high, 0.5)) for low, high in boxes)


def _dug_out(box: Box, pit: Box) -> list[Box]:
    """What is left of `box` once all above the bottom of `pit` is gone."""
    (x0, y0, z0), (x1, y1, z1) = box
    left, right = max(x0, pit[0][0]), min(x1, pit[1][0])
    back, front = max(z0, pit[0][2]), min(z1, pit[1][2])
    if left >= right or back >= front:
        return [box]
    pieces: list[Box] = [
        ((x0, y0, z0), (x1, y1, back)),
        ((x0, y0, front), (x1, y1, z1)),
        ((x0, y0, back), (left, y1, front)),
        ((right, y0, back), (x1, y1, front)),
        ((left, y0, back), (right, min(y1, pit[0][1]), front)),
    ]
    return [(low, high) for low, high in pieces if min(sub(high, low)) > 1e-6]


def _mesh(points: Field, triangles: Triangles, scale: float, material: Material) -> Shape:
    rounded = np.rint(points * (scale * 1e4)) / 1e4 + 0.0
    corners = tuple((a, b, c) for a, b, c in triangles.tolist())
    return Shape(
        "mesh", (), material, points=tuple(map(tuple, rounded.tolist())), triangles=corners
    )


@cache
def _relief() -> tuple[Field, Triangles]:
    """Its first ring is the edge of the clearing."""
    return rings(RING_GAPS, RING_POINTS), ring_triangles(len(RING_GAPS), RING_POINTS)


@cache
def _boulders() -> tuple[Field, Triangles]:
    random = Random(3)
    places = [
        (*spot(random, nearest, farthest), largest * (0.4 + 0.6 * random.random()))
        for nearest, farthest, count, largest in _BOULDER_BELTS
        for _ in range(count)
    ]
    x, z, radii = np.array(places).T
    centres = np.column_stack([x, heights(x, z) + 0.15 * radii, z])
    points, triangles = [], []
    for index, (centre, radius) in enumerate(zip(centres, radii, strict=True)):
        corners, faces = rock(random, 3)
        points.append(centre + corners * radius)
        triangles.append(faces + index * len(corners))
    return np.concatenate(points), np.concatenate(triangles)
