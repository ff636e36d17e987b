"""Makes an object into one that looks and acts hollow."""

from dataclasses import dataclass, replace

import numpy as np

from drillbay.formats.bounds import Box, own_box
from drillbay.formats.facets import Facets, moved
from drillbay.formats.fluid import TraySpec
from drillbay.formats.gltf.posing import matrices_of, product, surface
from drillbay.formats.pieces import ModelShape
from drillbay.formats.scene import Material, ObjectSpec, Shape
from drillbay.kernels.rotation import about, compose, inverse, multiply, rotate, swing
from drillbay.kernels.scalar import PI, clamp
from drillbay.kernels.vector import ZERO, Vec, X, Y, Z, along, dot, mix, sub

_WALL, _SHALLOWEST = 0.003, 0.01  # m
_NARROWEST = 0.85  # of its outline, so that a wall never looks like a ledge
_STAVES = 12  # boxes in a round wall's collider
_ROUND_KINDS = ("cylinder", "sphere", "capsule", "torus", "lathe")


@dataclass(frozen=True)
class Wish:
    """What a pack says of the hollow, in metres and the object's frame."""

    width: float | None = None
    length: float | None = None
    depth: float | None = None
    floor: float | None = None
    area: float | None = None


def hollowed(spec: ObjectSpec, wish: Wish) -> ObjectSpec:
    """A solid primitive or model becomes an open basin. What is hollow already keeps its look."""
    if spec.tray:
        area = spec.tray.size[0] * spec.tray.size[2]
        return replace(spec, tray=replace(spec.tray, area=wish.area or area))
    spec = _levelled(spec)
    box, first = own_box(spec), spec.shapes[0]
    if not (model := model_of(spec)):
        is_round = first.kind in _ROUND_KINDS and not first.sides
        tray = _fitted(box, wish, is_round)
        keeps = len(spec.shapes) > 1 or first.kind == "lathe"
    else:
        points, triangles = surface(model.piece.model, model.piece.nodes, model.piece.matrix)
        x, _, z = (2.0 * (points - mix(*box, 0.5)) / np.maximum(sub(box[1], box[0]), 1e-6)).T
        is_round = bool((x * x + z * z).max() < 1.2) and _is_square(box)
        measured = _measured(Facets(points[triangles]), box, wish, is_round)
        tray, keeps = measured or _fitted(box, wish, is_round), measured is not None
    plan = tray.size[0] * tray.size[2] * (0.25 * PI if tray.round else 1.0)
    tray = replace(tray, area=wish.area or plan)
    if keeps:
        drawn = [replace(shape, solid=False) for shape in spec.shapes if shape.when != "never"]
    else:
        drawn = _look(tray, box, first.material)
    return replace(spec, shapes=(*drawn, *_collider(tray, box)), tray=tray)


def model_of(spec: ObjectSpec) -> ModelShape | None:
    return next((shape for shape in spec.shapes if isinstance(shape, ModelShape)), None)


def _is_square(box: Box) -> bool:
    width, _, long = sub(box[1], box[0])
    return abs(width - long) < 0.1 * width


def _levelled(spec: ObjectSpec) -> ObjectSpec:
    """A hollow opens along Y. One that was turned to face up gets a frame in which it does so."""
    up = rotate(spec.orientation, Y)
    if dot(up, Y) > 0.7:
        return spec
    orientation = multiply(swing(up, Y), spec.orientation)
    old = ZERO, multiply(inverse(orientation), spec.orientation)
    shapes: list[Shape] = []
    for shape in spec.shapes:
        if isinstance(shape, ModelShape):
            turn = matrices_of(np.array([(*ZERO, *old[1], 1.0, 1.0, 1.0)]))[0]
            placing = tuple(product(turn, shape.piece.matrix).ravel().tolist())
            corners = tuple(map(tuple, moved(np.array(shape.points), old).tolist()))
            shapes.append(
                replace(shape, points=corners, piece=replace(shape.piece, placing=placing))
            )
        else:
            place, turned = compose(old, (shape.position, shape.orientation))
            shapes.append(replace(shape, position=place, orientation=turned))
    return replace(spec, shapes=tuple(shapes), orientation=orientation)


def _fitted(box: Box, wish: Wish, is_round: bool) -> TraySpec:
    """As near to the wish as the outline allows. Only its walls may stand higher than that."""
    (x, _, z), (wide, _, long) = mix(*box, 0.5), sub(box[1], box[0])
    width, length = (
        clamp(wished or outer - 2.0 * _WALL, _NARROWEST * outer, outer)
        for wished, outer in ((wish.width, wide), (wish.length, long))
    )
    if is_round:
        width = length = min(width, length)
    lowest, top = box[0][1] + _WALL, box[1][1]
    highest = max(top - (wish.depth or 0.5 * (top - lowest)), lowest)
    usual = highest if wish.depth else lowest
    floor = usual if wish.floor is None else clamp(wish.floor, lowest, highest)
    depth = wish.depth or max(top - floor, _SHALLOWEST)
    return TraySpec((width, depth, length), (x, floor, z), is_round)


def _measured(facets: Facets, box: Box, wish: Wish, is_round: bool) -> TraySpec | None:
    """A model's own hollow, if it has one. Walls that lean are measured low down."""
    (x, middle, z), top = mix(*box, 0.5), box[1][1]
    bottom = facets.first_crossing([(x, top + _WALL, z), (x, box[0][1] - _WALL, z)])
    if bottom is None or bottom[1] > middle:
        return None
    depth = min(wish.depth or top - bottom[1], top - bottom[1])
    eye, far = along(bottom, Y, 0.15 * depth), max(sub(box[1], box[0]))
    walls = [facets.first_crossing([eye, along(eye, w, s * far)]) for w in (X, Z) for s in (-1, 1)]
    left, right, back, front = walls
    if not (left and right and back and front):
        return None
    width, length = right[0] - left[0], front[2] - back[2]
    if is_round:
        width = length = min(width, length)
    floor = 0.5 * (left[0] + right[0]), bottom[1], 0.5 * (back[2] + front[2])
    return TraySpec((width, depth, length), floor, is_round)


def _outline(tray: TraySpec, box: Box) -> tuple[Vec, float, float]:
    """The middle of the underside, then the outer half-width and half-length."""
    x, floor, z = tray.floor
    across = max(min(x - box[0][0], box[1][0] - x), 0.5 * tray.size[0] + _WALL)
    long = max(min(z - box[0][2], box[1][2] - z), 0.5 * tray.size[2] + _WALL)
    return (x, min(box[0][1], floor - _WALL), z), across, long


def _look(tray: TraySpec, box: Box, material: Material) -> list[Shape]:
    if not tray.round:
        return [replace(s, material=material, solid=False) for s in _slabs(tray, box)]
    (x, bottom, z), outer, _ = _outline(tray, box)
    inner, floor, rim = 0.5 * tray.size[0], tray.floor[1], tray.floor[1] + tray.size[1]
    profile = (outer, bottom), (outer, rim), (inner, rim), (inner, floor)
    return [Shape("lathe", (), material, (x, 0.0, z), solid=False, points=profile)]


def _collider(tray: TraySpec, box: Box) -> list[Shape]:
    shapes = _staves(tray, box) if tray.round else _slabs(tray, box)
    return [replace(shape, when="never") for shape in shapes]


def _slabs(tray: TraySpec, box: Box) -> list[Shape]:
    """A base and four walls."""
    under, across, long = _outline(tray, box)
    base, (x, z) = tray.floor[1] - under[1], (0.5 * tray.size[0], 0.5 * tray.size[2])
    height = base + tray.size[1]
    middle = along(under, Y, 0.5 * height)
    shapes = [Shape("box", (across + x, base, long + z), position=along(under, Y, 0.5 * base))]
    for side in (-0.5, 0.5):
        beside, ahead = along(middle, X, side * (across + x)), along(middle, Z, side * (long + z))
        shapes.append(Shape("box", (across - x, height, 2.0 * long), position=beside))
        shapes.append(Shape("box", (2.0 * across, height, long - z), position=ahead))
    return shapes


def _staves(tray: TraySpec, box: Box) -> list[Shape]:
    """A disc, and a ring of boards that stand on it."""
    under, outer, _ = _outline(tray, box)
    inner, depth, base = 0.5 * tray.size[0], tray.size[1], tray.floor[1] - under[1]
    shapes = [Shape("cylinder", (outer, base), position=along(under, Y, 0.5 * base))]
    size, middle = (
        (2.0 * PI * inner / _STAVES, depth, outer - inner),
        along(tray.floor, Y, depth / 2),
    )
    for turn in (about(Y, 2.0 * PI * step / _STAVES) for step in range(_STAVES)):
        place = along(middle, rotate(turn, Z), 0.5 * (inner + outer))
        shapes.append(Shape("box", size, position=place, orientation=turn))
    return shapes
