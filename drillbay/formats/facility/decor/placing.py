"""Puts each decoration in the scene, and hangs those that belong on a wall or a ceiling."""

from collections.abc import Iterator, Sequence

from drillbay.formats.facility.decor.connectors import stretches_of
from drillbay.formats.facility.layout import Item, Layout, Look, Space
from drillbay.formats.facility.structure.area_tree import AreaTree
from drillbay.formats.facility.structure.doorways import NEAR, SLACK, extent
from drillbay.formats.facility.structure.walls import Run
from drillbay.formats.floorplan import Spot
from drillbay.formats.scene import Material, ObjectSpec, Shape
from drillbay.kernels.rotation import Frame, about, unrotate
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import Vec, Y

_SNAP = 0.5  # m from which a wall or a ceiling draws a thing on to itself
_FACING = {(0, 1.0): 0.5 * PI, (0, -1.0): -0.5 * PI, (1, 1.0): 0.0, (1, -1.0): PI}
_STEEL = Material((0.6, 0.62, 0.65), metal=0.7, rough=0.45)


def decorations_of(layout: Layout, runs: Sequence[Run]) -> Iterator[ObjectSpec]:
    fitter = _Fitter(layout.spaces, runs)
    for item in layout.items:
        if item.look:
            yield fitter.fit(item, item.look)
        elif item.decoration:
            stretches = stretches_of(item.style, item.color, item.points, fitter.ceiling_over)
            for number, (start, shapes) in enumerate(stretches, 1):
                id = f"@connector.{item.id}.{number}"
                yield ObjectSpec(id, shapes, position=start, supplied=True, casts=False)


class _Fitter:
    def __init__(self, spaces: Sequence[Space], runs: Sequence[Run]) -> None:
        self._spaces, self._runs = spaces, runs
        self._by_id = {space.id: space for space in spaces}
        self._floors = AreaTree(space.area for space in spaces)
        self._walls = AreaTree(run.area for run in runs)

    def fit(self, item: Item, look: Look) -> ObjectSpec:
        (x, y, z), shapes = item.position, look.shapes
        frame = item.position, item.orientation
        if look.mount == "wall" and not item.turned:
            if hung := self._on_wall(item):
                frame = hung
            elif y > 0.0:
                shapes += (_rod(0.025, y, (0.0, -0.5 * y, -0.025)),)
        elif look.mount == "ceiling" and (ceiling := self.ceiling_over(item.position)):
            if ceiling - y <= _SNAP:
                frame = (x, ceiling, z), item.orientation
            elif unrotate(item.orientation, Y)[1] > 0.99:
                shapes += (_rod(0.01, ceiling - y, (0.0, 0.5 * (ceiling - y), 0.0)),)
        return ObjectSpec(
            f"@decoration.{item.id}",
            shapes,
            position=frame[0],
            orientation=frame[1],
            markings=look.markings,
            supplied=True,
            casts=look.mount != "ceiling" and any(shape.solid for shape in look.shapes),
        )

    def ceiling_over(self, point: Vec) -> float | None:
        here = (self._spaces[number] for number in self._floors.near(point[::2]))
        space = min(here, key=lambda each: each.rank, default=None)
        return None if space is None or space.outdoor else space.height

    def _on_wall(self, item: Item) -> Frame | None:
        """On the nearest face that looks into its space."""
        spot, faces = item.position[::2], []
        for number in self._walls.near(spot, _SNAP):
            area, across = self._runs[number].area, self._runs[number].across
            start, end = extent(area, 1 - across)
            if start - SLACK <= spot[1 - across] <= end + SLACK:
                for way, at in zip((-1.0, 1.0), extent(area, across), strict=True):
                    faces.append((abs(spot[across] - at), across, way, at))
        for away, across, way, at in sorted(faces):
            if away <= _SNAP and self._is_open(item, _with(spot, across, at + 0.05 * way)):
                x, z = _with(spot, across, at)
                return (x, item.position[1], z), about(Y, _FACING[across, way])
        return None

    def _is_open(self, item: Item, spot: Spot) -> bool:
        space = self._by_id.get(item.space)
        if space and space.holds(item.position[::2], NEAR):
            return space.holds(spot) and not self._walls.near(spot)
        return not self._walls.near(spot)


def _with(spot: Spot, axis: int, value: float) -> Spot:
    return (spot[0], value) if axis else (value, spot[1])


def _rod(radius: float, height: float, middle: Vec) -> Shape:
    return Shape("cylinder", (radius, height), _STEEL, middle, solid=False, sides=8)
