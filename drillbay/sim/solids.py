"""From an object's drawn shapes to the ones that collide, and to its mass.

It is plain Python arithmetic, in a fixed order, so that every machine gets the same bits.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from drillbay.formats.scene import Shape
from drillbay.kernels.rotation import UPRIGHT, Quat, compose, rotate_tensor, swing
from drillbay.kernels.scalar import PI, clamp, sin_cos
from drillbay.kernels.shapes import BOX, CAPSULE, CYLINDER, HULL, MESH, SPHERE
from drillbay.kernels.vector import (
    ZERO,
    Mat,
    Vec,
    X,
    Y,
    Z,
    add,
    along,
    distance,
    dot,
    length,
    mix,
    scale,
    sub,
    unit,
)
from drillbay.sim.polyhedra import Polyhedron, hull_parts, mesh_parts

DENSITY = 1500.0
"""kg/m^3, for an object with no mass of its own."""
DEFAULT_MASS = (0.05, 0.5)
"""The range of such a mass, in kg: one hand can lift it and throw it."""
_SKIN = 0.001  # m by which boxes and cylinders are rounded, so that touching cores stay apart
_RING_SEGMENTS = 12


class Solid(NamedTuple):
    """One shape of a collider."""

    kind: int
    solid: bool
    position: Vec
    orientation: Quat
    core: Vec
    skin: float
    polyhedron: Polyhedron | None = None

    @property
    def reach(self) -> float:
        """From its object's origin to beyond its furthest point."""
        return length(self.position) + length(self.core) + self.skin

    @property
    def thickness(self) -> float:
        """From its middle to the nearest point of its surface."""
        return self.polyhedron.thickness if self.polyhedron else min(self.core) + self.skin


class Mass(NamedTuple):
    mass: float
    centre: Vec
    inertia: Mat
    """About the centre."""


def solids_of(shapes: Iterable[Shape]) -> tuple[Solid, ...]:
    solids = []
    for shape in shapes:
        for piece in _PIECES[shape.kind](shape):
            place = compose(
                (shape.position, shape.orientation), (piece.position, piece.orientation)
            )
            solids.append(piece._replace(position=place[0], orientation=place[1]))
    return tuple(solids)


def block(size: Vec, position: Vec = ZERO) -> Solid:
    skin = min(_SKIN, 0.25 * min(size))
    return Solid(BOX, True, position, UPRIGHT, sub(scale(size, 0.5), (skin, skin, skin)), skin)


def _drum(radius: float, height: float, position: Vec = ZERO) -> Solid:
    skin = min(_SKIN, 0.5 * radius, 0.25 * height)
    core = (radius - skin, 0.5 * height - skin, radius - skin)
    return Solid(CYLINDER, True, position, UPRIGHT, core, skin)


def _rod(start: Vec, end: Vec, radius: float) -> Solid:
    core = (0.0, 0.5 * distance(start, end), 0.0)
    return Solid(CAPSULE, True, mix(start, end, 0.5), swing(Y, unit(sub(end, start))), core, radius)


def _ring(shape: Shape) -> Iterator[Solid]:
    radius, tube = shape.size
    turns = (sin_cos(2.0 * PI * step / _RING_SEGMENTS) for step in range(_RING_SEGMENTS + 1))
    for start, end in pairwise((radius * cosine, radius * sine, 0.0) for sine, cosine in turns):
        yield _rod(start, end, tube)
    # A hand or a look that goes to the middle of a ring means the ring.
    yield _drum(radius, tube)._replace(solid=False, orientation=swing(Y, Z))


def _span(shape: Shape, axis: int) -> tuple[float, float]:
    """The middle and the width of the shape's points along one axis."""
    low, high = min(p[axis] for p in shape.points), max(p[axis] for p in shape.points)
    return 0.5 * (low + high), max(high - low, 1e-4)


def _lathe(shape: Shape) -> Iterator[Solid]:
    middle, height = _span(shape, 1)
    yield _drum(max(1e-4, *(point[0] for point in shape.points)), height, (0.0, middle, 0.0))


def _prism(shape: Shape) -> Iterator[Solid]:
    (x, width), (y, height) = _span(shape, 0), _span(shape, 1)
    yield block((width, height, shape.size[0]), (x, y, 0.0))


def _tube(shape: Shape) -> Iterator[Solid]:
    for start, end in pairwise((x, y, z) for x, y, z in shape.points):
        yield _rod(start, end, shape.size[0])


def _hull(shape: Shape) -> Iterator[Solid]:
    hull = hull_parts(shape.points, shape.triangles, _SKIN)
    yield Solid(HULL, True, hull.centre, UPRIGHT, hull.half, hull.skin, hull)


def _mesh(shape: Shape) -> Iterator[Solid]:
    mesh = mesh_parts(shape.points, shape.triangles)
    yield Solid(MESH, True, mesh.centre, UPRIGHT, mesh.half, mesh.skin, mesh)


def _model(shape: Shape) -> Iterator[Solid]:
    (x, width), (y, height), (z, depth) = (_span(shape, axis) for axis in range(3))
    yield block((width, height, depth), (x, y, z))


_PIECES: dict[str, Callable[[Shape], Iterable[Solid]]] = {
    "box": lambda s: [block((s.size[0], s.size[1], s.size[2]))],
    "sphere": lambda s: [Solid(SPHERE, True, ZERO, UPRIGHT, ZERO, s.size[0])],
    "cylinder": lambda s: [_drum(s.size[0], s.size[1])],
    "capsule": lambda s: [
        Solid(CAPSULE, True, ZERO, UPRIGHT, (0.0, s.size[1] / 2, 0.0), s.size[0])
    ],
    "torus": _ring,
    "lathe": _lathe,
    "prism": _prism,
    "tube": _tube,
    "hull": _hull,
    "mesh": _mesh,
    "model": _model,
}


def mass_of(solids: Iterable[Solid], mass: float | None) -> Mass:
    """For an even density. Where shapes overlap, both count."""
    pieces = [(solid, *_volume_and_inertia(solid)) for solid in solids if solid.solid]
    volume, moment = 0.0, ZERO
    for solid, own, _ in pieces:  # Not `sum`, whose rounding differs between Python versions.
        volume, moment = volume + own, along(moment, solid.position, own)
    centre = scale(moment, 1.0 / volume)
    if mass is None:
        mass = clamp(volume * DENSITY, *DEFAULT_MASS)
    inertia: Mat = (ZERO, ZERO, ZERO)
    for solid, own, tensor in pieces:
        turned = rotate_tensor(solid.orientation, tensor)
        arm = sub(solid.position, centre)
        first, second, third = (
            along(
                inertia[row],
                add(turned[row], along(scale(axis, dot(arm, arm)), arm, -arm[row])),
                mass * own / volume,
            )
            for row, axis in enumerate((X, Y, Z))
        )
        inertia = (first, second, third)
    return Mass(mass, centre, inertia)


def _volume_and_inertia(solid: Solid) -> tuple[float, Mat]:
    if solid.polyhedron:
        return solid.polyhedron.volume, solid.polyhedron.inertia
    volume, (x, y, z) = _volume_and_moments(solid)
    return volume, (scale(X, x), scale(Y, y), scale(Z, z))


def _volume_and_moments(solid: Solid) -> tuple[float, Vec]:
    """The moments are per kilogram, about the shape's own axes."""
    x, y, z = (half + solid.skin for half in solid.core)
    if solid.kind == BOX:
        return 8.0 * x * y * z, ((y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3)
    half = y if solid.kind == CYLINDER else solid.core[1]
    barrel = 2.0 * PI * x * x * half
    caps = 0.0 if solid.kind == CYLINDER else 4.0 / 3.0 * PI * x * x * x
    axial = barrel * x * x / 2 + caps * 0.4 * x * x
    sideways = barrel * (x * x / 4 + half * half / 3)
    sideways += caps * (0.4 * x * x + half * half + 0.75 * half * x)
    return barrel + caps, scale((sideways, axial, sideways), 1.0 / (barrel + caps))
