"""The equipment that stands in a pack, how it starts, and how it reacts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from drillbay.formats.equipment.types import EquipmentType, Hotspot, leading
from drillbay.formats.equipment.values import Address
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.vector import ZERO

AUDIO, NARRATOR, PLAYER = "audio", "narrator", "player"
PSEUDO_OBJECTS = (AUDIO, NARRATOR, PLAYER)
NARRATIVE, CURRENT_ZONE = Address(NARRATOR, "__narrative"), Address(PLAYER, "currentZone")
NO_ZONE = "__none"


@dataclass(frozen=True)
class Unit:
    """One piece of equipment. Its id is that of its body in the scene."""

    id: str
    type: EquipmentType
    frame: Frame = (ZERO, UPRIGHT)
    label: Text = Text()
    extras: tuple[str, ...] = ()
    """The keys of the hotspots that it has beyond its type's usual ones."""
    tool_category: str = ""
    monitored: tuple[str, ...] = ()
    """The units that its screen shows."""
    on_belt: bool = False

    @cached_property
    def hotspots(self) -> tuple[Hotspot, ...]:
        if not self.extras:
            return self.type.usual
        return tuple(each for each in self.type.hotspots if each.enabled or each.key in self.extras)

    @cached_property
    def by_key(self) -> Mapping[str, Hotspot]:
        return leading(self.hotspots)

    @property
    def name(self) -> Text:
        return self.label or self.type.label

    @property
    def is_carried(self) -> bool:
        return self.type.grabbable or self.on_belt or bool(self.tool_category)

    def sharing(self, key: str) -> list[Hotspot]:
        """All that have this key, and so one value."""
        return [each for each in self.hotspots if each.key == key]

    def source_of(self, key: str) -> str:
        """For a value that only ever follows another, since no snapshot holds it: that key."""
        if self.type.saved is None or key in self.type.saved:
            return ""
        return next((h.follows.key for h in self.sharing(key) if h.follows), "")

    def object_id(self, part: str) -> str:
        return f"{self.id}-{part}" if part else self.id


class Named(NamedTuple):
    """What an object id stands for: a whole unit, or one part of it."""

    unit: Unit
    part: str = ""

    @property
    def hotspots(self) -> list[Hotspot]:
        return [each for each in self.unit.hotspots if each.part == self.part]

    @property
    def names(self) -> dict[str, Hotspot]:
        """Every name under which it has a value."""
        own, by_key = self.hotspots, self.unit.by_key
        found = {each.alias: by_key[each.key] for each in reversed(own) if each.alias}
        if not self.part:
            return found | dict(by_key)
        short = {each.key.removeprefix(f"{self.part}-"): by_key[each.key] for each in own}
        return found | short | {each.key: by_key[each.key] for each in own}


class Setting(NamedTuple):
    """A value at an address.

    `AUDIO` has a sound's key, and "play" or "stop". `NARRATIVE` has a narrative's number.
    """

    address: Address
    value: str


class Reaction(NamedTuple):
    when: Setting
    then: Setting


@dataclass(frozen=True)
class Installation:
    units: tuple[Unit, ...] = ()
    presets: tuple[Setting, ...] = ()
    """The pre-conditions, of which a later one wins. They set off no reaction."""
    reactions: tuple[Reaction, ...] = ()

    @cached_property
    def by_id(self) -> Mapping[str, Unit]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def events(self) -> frozenset[str]:
        """The names of those that its types raise."""
        return frozenset(
            name for kind in {unit.type for unit in self.units} for name in kind.events
        )

    def named(self, id: str) -> Named | None:
        if unit := self.by_id.get(id):
            return Named(unit)
        for place in range(len(id) - 1, 0, -1):
            unit = self.by_id.get(id[:place]) if id[place] == "-" else None
            if unit and (part := id[place + 1 :]) and any(h.part == part for h in unit.hotspots):
                return Named(unit, part)
        return None

    def object_ids(self) -> Iterator[str]:
        for unit in self.units:
            yield from map(unit.object_id, dict.fromkeys(("", *(h.part for h in unit.hotspots))))

    def hotspot(self, address: Address) -> Hotspot:
        return self.by_id[address.unit].by_key[address.key]
