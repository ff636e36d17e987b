"""A facility's rooms and what stands in them. Positions are world metres, with the floor at 0."""

from dataclasses import dataclass, field
from typing import NamedTuple

from drillbay.formats.equipment.installation import Installation
from drillbay.formats.floorplan import Area, Spot, Zone
from drillbay.formats.scene import Color, Marking, Shape, Text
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
    floor: str = "vinyl"
    accent: Color | None = None
    """Of the band along its walls, and of its name over doors."""

    @property
    def area(self) -> Area:
        return Area(self.low, self.high)

    @property
    def rank(self) -> tuple[float, str]:
        """Where two overlap, the one of lower rank is built whole, inside the other."""
        return self.area.square_metres, self.zone

    def holds(self, spot: Spot, margin: float = 0.0) -> bool:
        return self.area.holds(spot, margin)


@dataclass(frozen=True)
class Door:
    between: tuple[str, str]
    position: Spot
    width: float


class Look(NamedTuple):
    """A decoration, in its own frame."""

    shapes: tuple[Shape, ...]
    markings: tuple[Marking, ...] = ()
    mount: str = "floor"


@dataclass(frozen=True, slots=True)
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
    """With `style` and `color`, of a connector."""
    color: Color | None = None
    turned: bool = False
    """Its author gave it a rotation."""
    look: Look | None = None
    """Of any decoration but a connector."""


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
    zone_labels: tuple[Text, ...] = ()
    """One for each of `zones`."""
    labels: bool = True
    """Equipment has its name floating over it."""
    installation: Installation = field(default_factory=Installation)
    """Its equipment."""
    exact_spawn: bool = False
    """Its author gave the spawn's position, and not only its space."""

    @property
    def zone_ids(self) -> list[str]:
        return [*(space.zone for space in self.spaces), *(zone.id for zone in self.zones)]
