"""A facility from above: where a trainee can be, and what that place is called."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Spot: TypeAlias = tuple[float, float]
"""x and z."""


class Area(NamedTuple):
    low: Spot
    high: Spot

    @property
    def middle(self) -> Spot:
        return 0.5 * (self.low[0] + self.high[0]), 0.5 * (self.low[1] + self.high[1])

    def holds(self, spot: Spot, margin: float = 0.0) -> bool:
        (x0, z0), (x1, z1), (x, z) = self.low, self.high, spot
        return x0 - margin <= x <= x1 + margin and z0 - margin <= z <= z1 + margin


class Zone(NamedTuple):
    id: str
    low: Spot
    high: Spot

    @property
    def area(self) -> Area:
        return Area(self.low, self.high)


class Room(NamedTuple):
    """What the lighting needs to know of a space."""

    area: Area
    height: float
    """Of its ceiling. Outdoors, of its fence."""
    outdoor: bool = False
    lamps: tuple[tuple[float, float, float], ...] = ()
    """The middle of each luminaire in its ceiling."""


@dataclass(frozen=True)
class Floorplan:
    spaces: tuple[Zone, ...]
    """Each under the id of its zone. There is floor in these and in the doorways alone."""
    zones: tuple[Zone, ...]
    """Those that are drawn over the spaces."""
    doorways: tuple[Area, ...]
    walls: tuple[Area, ...]
    obstacles: tuple[Area, ...]
    """Round each thing that stands in a trainee's way and cannot be carried."""
    rooms: tuple[Room, ...] = ()
    """One for each of `spaces`, in their order."""

    def zone_at(self, spot: Spot) -> Zone | None:
        return next((each for each in (*self.zones, *self.spaces) if each.area.holds(spot)), None)

    def zone(self, id: str) -> Zone:
        return next(each for each in (*self.zones, *self.spaces) if each.id == id)
