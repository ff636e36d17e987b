"""Cables, pipes, trays and ducts along their points. They are only drawn, and stop nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from drillbay.formats.facility.structure.faces import Faces, evenly
from drillbay.formats.scene import Color, Material, Shape
from drillbay.kernels.rotation import Frame, about, multiply, swing, to_world
from drillbay.kernels.scalar import atan2
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z, distance, length, mix, sub, unit

_STEEL = Material((0.7, 0.72, 0.75), metal=0.6, rough=0.45)
_POINTS = 16  # in one object, so that what is out of sight can be left out
_OVERHEAD, _HANGER_PITCH, _RUNG_PITCH = 2.0, 2.0, 0.3  # m
_MOST_HANGERS, _MOST_RUNGS = 24, 80  # on one stretch


class _Style(NamedTuple):
    section: str
    width: float
    height: float
    material: Material
    bend: float = 0.0


STYLES = {
    "cable": _Style("round", 0.03, 0.03, Material((0.08, 0.08, 0.09), rough=0.55), 0.25),
    "hose": _Style("round", 0.05, 0.05, Material((0.7, 0.1, 0.08), rough=0.7), 0.3),
    "conduit": _Style("round", 0.035, 0.035, _STEEL, 0.12),
    "pipe": _Style("round", 0.11, 0.11, Material((0.5, 0.55, 0.6), metal=0.3, rough=0.4), 0.14),
    "tray": _Style("ladder", 0.36, 0.07, Material((0.15, 0.4, 0.8), rough=0.55)),
    "trunking": _Style("square", 0.16, 0.1, Material((0.75, 0.76, 0.77), rough=0.5)),
    "duct": _Style("square", 0.55, 0.35, _STEEL),
}


def stretches_of(
    name: str, color: Color | None, points: Sequence[Vec], ceiling: Callable[[Vec], float | None]
) -> Iterator[tuple[Vec, tuple[Shape, ...]]]:
    """Each with its first point, from which its shapes are placed. None sinks into the floor."""
    style = STYLES.get(name, STYLES["cable"])
    if color:
        style = style._replace(material=replace(style.material, color=color))
    lifted = (
        (round(x, 3), round(max(y, 0.5 * style.height), 4), round(z, 3)) for x, y, z in points
    )
    path = [point for point, _ in groupby(lifted)]
    for first in range(0, len(path) - 1, _POINTS - 1):
        stretch = path[first : first + _POINTS]
        start = stretch[0]
        shapes = _shapes(style, tuple(_rounded(sub(point, start)) for point in stretch))
        yield start, shapes + tuple(_hangers(style, stretch, ceiling))


def _rounded(point: Vec) -> Vec:
    return round(point[0], 4), round(point[1], 4), round(point[2], 4)


@lru_cache(maxsize=256)
def _shapes(style: _Style, path: tuple[Vec, ...]) -> tuple[Shape, ...]:
    if style.section == "round":
        size = 0.5 * style.width, style.bend
        return (Shape("tube", size, style.material, solid=False, points=path),)
    shapes, rungs = list[Shape](), Faces()
    for number, (start, end) in enumerate(pairwise(path)):
        frame, long = _along(start, end), distance(start, end)
        if style.section == "ladder":
            shapes += _ladder(style, frame, long, rungs, _MOST_RUNGS // (len(path) - 1))
            continue
        shapes.append(_box((style.width, style.height, long), style.material, frame, ZERO))
        if number:  # A slightly larger box makes the elbow.
            upright = start[1] != end[1] or start[1] != path[number - 1][1]
            side, high = style.width + 0.02, (style.width if upright else style.height) + 0.02
            elbow = _box((side, high, side), style.material, frame, ZERO)
            shapes.append(replace(elbow, position=start))
    return *shapes, *rungs.shapes()


def _ladder(style: _Style, frame: Frame, long: float, rungs: Faces, most: int) -> Iterator[Shape]:
    """The style's own colour is that of the cables on it."""
    half, low = 0.5 * style.width, -0.4 * style.height
    for x in (-half, half):
        yield _box((0.012, style.height, long), _STEEL, frame, (x, 0.0, 0.0))
    for x in (-0.55 * half, 0.0, 0.55 * half):
        yield _box((0.35 * half, 0.035, long), style.material, frame, (x, low + 0.02, 0.0))
    for z in evenly(-0.5 * long, 0.5 * long, _RUNG_PITCH, most):
        ring = ((-half, z - 0.02), (half, z - 0.02), (half, z + 0.02), (-half, z + 0.02))
        corners = [to_world(frame, (x, low, at)) for x, at in ring]
        rungs.polygon(_STEEL, corners)
        rungs.polygon(_STEEL, corners[::-1])


def _hangers(
    style: _Style, path: Sequence[Vec], ceiling: Callable[[Vec], float | None]
) -> Iterator[Shape]:
    """Rods up to the ceiling, from each level leg that is overhead."""
    for start, end in pairwise(path):
        if start[1] != end[1] or start[1] < _OVERHEAD:
            continue
        long = distance(start, end)
        for at in evenly(0.0, long, _HANGER_PITCH, _MOST_HANGERS // (len(path) - 1)):
            place = mix(start, end, at / long)
            if (drop := (ceiling(place) or 0.0) - place[1]) > 0.5 * style.height:
                frame = _rounded(sub(place, path[0])), _along(start, end)[1]
                for x in (-0.5 * style.width, 0.5 * style.width) if style.width > 0.3 else (0.0,):
                    yield _box((0.012, drop, 0.012), _STEEL, frame, (x, 0.5 * drop, 0.0))


def _along(start: Vec, end: Vec) -> Frame:
    """At a leg's middle, with Z along it and X level."""
    x, y, z = leg = sub(end, start)
    level = length((x, 0.0, z))
    if level == 0.0:
        return mix(start, end, 0.5), swing(Z, unit(leg))
    return mix(start, end, 0.5), multiply(about(Y, atan2(x, z)), about(X, -atan2(y, level)))


def _box(size: Vec, material: Material, frame: Frame, offset: Vec) -> Shape:
    return Shape("box", size, material, to_world(frame, offset), frame[1], solid=False)
