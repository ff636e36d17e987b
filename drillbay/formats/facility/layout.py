"""A facility's rooms and what stands in them. Positions are world metres, with the floor at 0."""

from dataclasses import dataclass, field

from drillbay.formats.equipment.installation import Installation
from drillbay.formats.floorplan import Spot, Zone
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import UPRIGHT, Quat
from drillbay.kernels.vector import Vec

SIGN, CONNECTOR = "sign", "connector"


@dataclass(frozen=True)
class Space:
    id: str
    zone: str
    label: Text
    low: Spot
    high: Spot
    height: float = 3.0
    """Of its ceiling. Outdoors, of its fence."""
    outdoor: bool = False

    def holds(self, spot: Spot, margin: float = 0.0) -> bool:
        ends = zip(self.low, spot, self.high, strict=True)
        return all(low - margin <= at <= high + margin for low, at, high in ends)


@dataclass(frozen=True)
class Door:
    between: tuple[str, str]
    position: Spot
    width: float


@dataclass(frozen=True)
class Item:
    """A piece of equipment or a decoration."""

    id: str
    type: str
    decoration: bool
    position: Vec
    """A connector's is its first point."""
    space: str = ""
    orientation: Quat = UPRIGHT
    label: Text = Text()
    tags: tuple[str, ...] = ()
    sign: str = ""
    style: str = ""
    points: tuple[Vec, ...] = ()
    """With `style`, of a connector."""


@dataclass(frozen=True)
class Layout:
    id: str
    spaces: tuple[Space, ...]
    doors: tuple[Door, ...]
    items: tuple[Item, ...]
    spawn: Vec
    title: Text = Text()
    zones: tuple[Zone, ...] = ()
    """Beyond the spaces' own."""
    labels: bool = True
    """Equipment has its name floating over it."""
    installation: Installation = field(default_factory=Installation)
    """Its equipment."""

    @property
    def zone_ids(self) -> list[str]:
        return [*(space.zone for space in self.spaces), *(zone.id for zone in self.zones)]
