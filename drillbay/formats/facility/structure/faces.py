"""Gathers flat faces into one drawn mesh for each material. They have no bevel, and so no seams."""

from collections.abc import Sequence

from drillbay.formats.floorplan import Area
from drillbay.formats.scene import Material, Shape
from drillbay.kernels.vector import Vec


class Faces:
    def __init__(self) -> None:
        self._meshes: dict[Material, tuple[list[Vec], list[tuple[int, int, int]]]] = {}

    def polygon(self, material: Material, corners: Sequence[Vec]) -> None:
        """Convex, and anticlockwise as it is seen."""
        points, triangles = self._meshes.setdefault(material, ([], []))
        first = len(points)
        points += corners
        triangles += [(first, at, at + 1) for at in range(first + 1, len(points) - 1)]

    def level(self, material: Material, area: Area, y: float, up: bool = True) -> None:
        (x0, z0), (x1, z1) = area
        corners = [(x0, y, z0), (x0, y, z1), (x1, y, z1), (x1, y, z0)]
        self.polygon(material, corners if up else corners[::-1])

    def upright(
        self, material: Material, line: Area, bottom: float, top: float, way: float
    ) -> None:
        """On a `line` with no width. It faces the `way`, 1 or -1, along the axis across that."""
        (x0, z0), (x1, z1) = line
        corners = [(x0, bottom, z0), (x1, bottom, z1), (x1, top, z1), (x0, top, z0)]
        self.polygon(material, corners if (way > 0.0) == (z0 == z1) else corners[::-1])

    def block(self, material: Material, area: Area, bottom: float, top: float) -> None:
        (x0, z0), (x1, z1) = area
        for x, z, way in ((x0, z0, -1.0), (x1, z1, 1.0)):
            self.upright(material, Area((x, z0), (x, z1)), bottom, top, way)
            self.upright(material, Area((x0, z), (x1, z)), bottom, top, way)
        self.level(material, area, top)
        self.level(material, area, bottom, up=False)

    def shapes(self) -> list[Shape]:
        return [
            Shape("mesh", (), material, solid=False, points=tuple(points), triangles=tuple(faces))
            for material, (points, faces) in self._meshes.items()
        ]


def slab(area: Area, bottom: float, top: float) -> Shape:
    """A collider, which is never drawn."""
    (x, z), (width, depth) = area.middle, area.size
    middle = x, 0.5 * (bottom + top), z
    return Shape("box", (width, top - bottom, depth), position=middle, when="never")


def evenly(low: float, high: float, pitch: float, most: int) -> list[float]:
    """The middles of equal lengths of about `pitch`, and at least one."""
    count = min(most, max(1, round((high - low) / pitch)))
    return [low + (high - low) * (number + 0.5) / count for number in range(count)]
