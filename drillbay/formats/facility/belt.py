"""The toolbox as arcs of webbing round the hip, and each item's place on them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drillbay.formats.bounds import Box, object_box, union
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import objects_of
from drillbay.formats.scene import GrabSpec, Material, ObjectSpec, Scene, Shape
from drillbay.kernels.belt import BELOW_EYES
from drillbay.kernels.rotation import UPRIGHT, Frame, about, compose
from drillbay.kernels.scalar import sin_cos
from drillbay.kernels.vector import ZERO, X, Y, along, sub

BELT = "@belt"

_RADIUS, _GAP, _NEAREST = 0.32, 0.035, 0.18  # m
_LEAN = 0.95  # rad back from upright, so that an item faces the eyes
_WIDEST, _SHORTEST, _SEGMENT = 2.9, 1.2, 0.1  # rad of arc
_SLOPE = 0.1  # by which each further arc is lower, to keep it out of a level view
_WEBBING = Material((0.16, 0.15, 0.13), rough=0.95)
_STITCHING = Material((0.72, 0.55, 0.16), rough=0.9)
_BAND, _THICKNESS = 0.07, 0.006  # m


def unit_box(unit: Unit) -> Box:
    """Round its body and its pieces, in its own frame."""
    return union(map(object_box, objects_of(replace(unit, frame=(ZERO, UPRIGHT)))))


def with_belt(scene: Scene, units: Sequence[Unit]) -> Scene:
    """The strip is a body that no hand can reach, so that it is sampled and drawn as it moves."""
    boxes = {unit.id: unit_box(unit) for unit in units if unit.on_belt}
    if not boxes:
        return scene
    hip = along(scene.eyes, Y, -BELOW_EYES), UPRIGHT
    frames: dict[str, Frame] = {}
    webbing: list[Shape] = []
    for radius, spans in _tiers(boxes):
        whole = sum(spans.values())
        webbing += _band(radius, max(whole + _SEGMENT, _SHORTEST))
        edge = 0.5 * whole
        for id, span in spans.items():
            low, high = boxes[id]
            foot = (-0.5 * (low[0] + high[0]), -low[1], -low[2]), UPRIGHT
            frames[id] = compose(hip, compose(_seat(radius, edge - 0.5 * span), foot))
            edge -= span
    placed = (
        replace(spec, position=frames[spec.id][0], orientation=frames[spec.id][1])
        if spec.id in frames
        else spec
        for spec in scene.objects
    )
    strip = ObjectSpec(BELT, tuple(webbing), position=hip[0], grab=GrabSpec(), supplied=True)
    return replace(scene, objects=(*placed, strip))


def _tiers(boxes: dict[str, Box]) -> Iterator[tuple[float, dict[str, float]]]:
    """Each arc's radius, and the angle that each of its items takes up, from the left."""
    (sine, cosine), radius, longest = sin_cos(_LEAN), _RADIUS, 0.0
    spans: dict[str, float] = {}
    for id, (low, high) in boxes.items():
        width, height, depth = sub(high, low)
        while True:
            span = (width + _GAP) / max(radius - depth * cosine, _NEAREST)
            if not spans or sum(spans.values()) + span <= _WIDEST:
                break
            yield radius, spans
            radius, spans, longest = radius + longest + 3.0 * _GAP, {}, 0.0
        spans[id], longest = span, max(longest, height * sine)
    yield radius, spans


def _seat(radius: float, angle: float) -> Frame:
    place = 0.0, _SLOPE * (_RADIUS - radius), -radius
    return compose((ZERO, about(Y, angle)), (place, about(X, -_LEAN)))


def _band(radius: float, arc: float) -> Iterator[Shape]:
    count = int(arc / _SEGMENT) + 1
    width = _SEGMENT * (radius + _BAND)
    for number in range(count):
        seat = _seat(radius, (number - 0.5 * (count - 1)) * _SEGMENT)
        layers = [((width, _BAND, _THICKNESS), _WEBBING, 0.5 * _BAND - 0.01)]
        layers += [((0.5 * width, 0.002, 0.007), _STITCHING, y) for y in (-0.004, _BAND - 0.016)]
        for size, material, y in layers:
            position, orientation = compose(seat, ((0.0, y, -_THICKNESS), UPRIGHT))
            yield Shape("box", size, material, position, orientation, solid=False)
