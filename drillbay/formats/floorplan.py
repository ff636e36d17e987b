"""A facility from above: where a trainee can be, and what that place is called."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from drillbay.kernels.bounds import ray_meets

Spot: TypeAlias = tuple[float, float]
"""x and z."""
_CELL = 2.0  # m
_MOUNTED = 1e-3  # m from a wall


class Area(NamedTuple):
    low: Spot
    high: Spot

    @property
    def middle(self) -> Spot:
        return 0.5 * (self.low[0] + self.high[0]), 0.5 * (self.low[1] + self.high[1])

    @property
    def size(self) -> Spot:
        return self.high[0] - self.low[0], self.high[1] - self.low[1]

    @property
    def square_metres(self) -> float:
        return (self.high[0] - self.low[0]) * (self.high[1] - self.low[1])

    def holds(self, spot: Spot, margin: float = 0.0) -> bool:
        (x0, z0), (x1, z1), (x, z) = self.low, self.high, spot
        return x0 - margin <= x <= x1 + margin and z0 - margin <= z <= z1 + margin

    def margin_to(self, spot: Spot) -> float:
        """The least by which it must grow to hold `spot`."""
        (x0, z0), (x1, z1), (x, z) = self.low, self.high, spot
        return max(x0 - x, x - x1, z0 - z, z - z1, 0.0)

    def meets(self, other: "Area") -> bool:
        """Whether they overlap or touch."""
        ((x0, z0), (x1, z1)), ((x2, z2), (x3, z3)) = self, other
        return x0 <= x3 and x2 <= x1 and z0 <= z3 and z2 <= z1

    def grown(self, margin: float) -> "Area":
        (x0, z0), (x1, z1) = self
        return Area((x0 - margin, z0 - margin), (x1 + margin, z1 + margin))

    def joined(self, other: "Area") -> "Area":
        """Round both."""
        ((x0, z0), (x1, z1)), ((x2, z2), (x3, z3)) = self, other
        return Area((min(x0, x2), min(z0, z2)), (max(x1, x3), max(z1, z3)))

    def moved(self, x: float, z: float) -> "Area":
        (x0, z0), (x1, z1) = self
        return Area((x0 + x, z0 + z), (x1 + x, z1 + z))


class Zone(NamedTuple):
    id: str
    low: Spot
    high: Spot

    @property
    def area(self) -> Area:
        return Area(self.low, self.high)


@dataclass(frozen=True)
class Floorplan:
    spaces: tuple[Zone, ...]
    """Each under the id of its zone. There is floor in these and in the doorways alone."""
    zones: tuple[Zone, ...]
    """Those that are drawn over the spaces."""
    doorways: tuple[Area, ...]
    """Each reaches through the walls of both of its spaces."""
    walls: tuple[Area, ...]
    """Fences too."""
    obstacles: tuple[Area, ...]
    """Round each thing that stands in a trainee's way and cannot be carried."""

    def zone_at(self, spot: Spot) -> Zone | None:
        """Of two spaces that overlap, the smaller. A doorway across a gap counts as the nearer."""
        zones, doorways = self._near(spot)
        for zone in zones:
            if zone.area.holds(spot):
                return zone
        if any(doorway.holds(spot) for doorway in doorways):
            return min(self.spaces, key=lambda each: each.area.margin_to(spot))
        return None

    def divides(self, spot: Spot, place: Spot) -> bool:
        """Whether a wall stands between them. One that `place` is mounted on does not count."""
        start, step = (spot[0], 0.0, spot[1]), (place[0] - spot[0], 0.0, place[1] - spot[1])
        others = (wall for wall in self.walls if not wall.holds(place, _MOUNTED))
        boxes = (((x0, -1.0, z0), (x1, 1.0, z1)) for (x0, z0), (x1, z1) in others)
        return any(ray_meets(box, start, step, 0.0, 1.0) for box in boxes)

    def zone(self, id: str) -> Zone:
        return next(each for each in (*self.zones, *self.spaces) if each.id == id)

    def _near(self, spot: Spot) -> tuple[list[Zone], list[Area]]:
        """What reaches its cell of a grid, so that a tick does not search the whole plan."""
        cell = spot[0] // _CELL, spot[1] // _CELL
        if cell not in self._cells:
            middle = (cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL
            self._cells[cell] = (
                [each for each in self._by_precedence if each.area.holds(middle, _CELL)],
                [each for each in self.doorways if each.holds(middle, _CELL)],
            )
        return self._cells[cell]

    @cached_property
    def _cells(self) -> dict[Spot, tuple[list[Zone], list[Area]]]:
        return {}

    @cached_property
    def _by_precedence(self) -> tuple[Zone, ...]:
        return *self.zones, *sorted(
            self.spaces, key=lambda each: (each.area.square_metres, each.id)
        )
