"""Axis-aligned boxes round the things in a scene."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import TypeAlias

from drillbay.formats.scene import ObjectSpec, PanelSpec, Scene, Shape, ZoneSpec
from drillbay.kernels.rotation import UPRIGHT, Frame, compose, rotate, to_world
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z, add, mix, scale, sub

Box: TypeAlias = tuple[Vec, Vec]
"""The lowest corner and the highest."""


def union(boxes: Iterable[Box]) -> Box:
    """Round at least one box."""
    x, y, z = zip(*(corner for box in boxes for corner in box), strict=True)
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))


def object_box(spec: ObjectSpec) -> Box:
    """In the world, as it was authored."""
    frame = spec.position, spec.orientation
    boxes = [
        _placed(shape_box(shape), compose(frame, (shape.position, shape.orientation)))
        for shape in spec.shapes
    ]
    if spec.regolith:
        half = scale(spec.regolith.size, 0.5)
        boxes.append(_placed(_around((0.0, -half[1], 0.0), half), frame))
    return union(boxes) if boxes else (spec.position, spec.position)


def own_box(spec: ObjectSpec) -> Box:
    """In the object's frame."""
    return object_box(replace(spec, position=ZERO, orientation=UPRIGHT))


def equipment_corners(scene: Scene) -> list[Vec]:
    """Of the box round each of the pack's own objects."""
    boxes = (object_box(spec) for spec in scene.objects if not spec.supplied)
    return [(x, y, z) for box in boxes for x, y, z in product(*zip(*box, strict=True))]


def panel_box(panel: PanelSpec) -> Box:
    face = _around(ZERO, (0.5 * panel.width, 0.5 * panel.height, 0.0))
    return _placed(face, (panel.position, panel.orientation))


def zone_box(zone: ZoneSpec) -> Box:
    return _around(zone.position, (zone.radius, zone.radius, zone.radius))


def shape_box(shape: Shape) -> Box:
    """In the shape's own frame."""
    size, points = shape.size, shape.points
    match shape.kind:
        case "box":
            return _around(ZERO, (0.5 * size[0], 0.5 * size[1], 0.5 * size[2]))
        case "sphere":
            return _around(ZERO, (size[0], size[0], size[0]))
        case "cylinder":
            return _around(ZERO, (size[0], 0.5 * size[1], size[0]))
        case "capsule":
            return _around(ZERO, (size[0], 0.5 * size[1] + size[0], size[0]))
        case "torus":
            return _around(ZERO, (size[0] + size[1], size[0] + size[1], size[1]))
        case "lathe":
            return union(_around((0.0, y, 0.0), (radius, 0.0, radius)) for radius, y in points)
        case "prism":
            return union(_around((x, y, 0.0), (0.0, 0.0, 0.5 * size[0])) for x, y in points)
        case "hull" | "mesh" | "model":
            return union(((x, y, z), (x, y, z)) for x, y, z in points)
        case "tube":
            return union(_around((x, y, z), (size[0], size[0], size[0])) for x, y, z in points)


def _around(centre: Vec, half: Vec) -> Box:
    return sub(centre, half), add(centre, half)


def _placed(box: Box, frame: Frame) -> Box:
    reach = ZERO
    for axis, half in zip((X, Y, Z), scale(sub(box[1], box[0]), 0.5), strict=True):
        x, y, z = rotate(frame[1], scale(axis, half))
        reach = add(reach, (abs(x), abs(y), abs(z)))
    return _around(to_world(frame, mix(box[0], box[1], 0.5)), reach)
