"""Reads references to equipment and its values: pre-conditions and state reactions."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from drillbay.formats.equipment.installation import (
    PLAYER,
    PSEUDO_OBJECTS,
    Installation,
    Named,
    Reaction,
    Setting,
)
from drillbay.formats.equipment.loops import endless_loops
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address, is_truthy, read_value
from drillbay.formats.fields import Fields, Value
from drillbay.formats.problems import quoted, suggestion

MOST_SETTINGS = 10_000
PseudoReader: TypeAlias = Callable[[Value, Value], Setting | None]
"""From the property and the value."""


class SettingReader:
    def __init__(
        self, installation: Installation, pseudo: Mapping[str, PseudoReader] | None = None
    ) -> None:
        """`pseudo` has the pseudo-objects of this format."""
        self.installation, self._pseudo = installation, pseudo or {}
        self._presets: list[tuple[Setting, Value]] = []

    def object(self, value: Value) -> Named | None:
        if (id := value.string(None)) is None:
            return None
        if (named := self.installation.named(id)) is None:
            mend = suggestion(id, [*self.installation.object_ids(), *self._pseudo])
            value.error(f"no equipment {quoted(id)}.{mend or ' Place it, or correct the id.'}")
        return named

    def hotspot(self, named: Named, value: Value) -> Hotspot | None:
        if (name := value.string(None)) is None:
            return None
        if found := named.names.get(name):
            return found
        mend = suggestion(name, named.names)
        if any(
            name in (each.key, each.alias) for each in named.unit.type.hotspots if not each.enabled
        ):
            mend = ' Add its key to the placement\'s "enabledHotspots".'
        value.error(f"{quoted(named.unit.object_id(named.part))} has no {quoted(name)}.{mend}")
        return None

    def value(self, hotspot: Hotspot, written: Value) -> str | None:
        """A control has only its own states. A reading takes any other with a warning."""
        if (word := read_value(written)) is None:
            return None
        meant = hotspot.meant(word)
        if hotspot.states and meant not in hotspot.states:
            states = ", ".join(map(quoted, hotspot.states))
            states += ', or a word such as "on" or "closed"' if hotspot.is_two_state else ""
            complain = written.error if hotspot.is_control else written.warn
            complain(f"{quoted(word)} is no state of {quoted(hotspot.key)}. Choose from {states}.")
        return meant

    def setting(
        self, object: Value, property: Value, value: Value, *, watched: bool
    ) -> Setting | None:
        """`watched` is for a condition, as against what is set."""
        object.required("an object's id")
        property.required("the name of one of its hotspots")
        value.required("a value")
        id = object.node.value
        if isinstance(id, str) and id in PSEUDO_OBJECTS and id in self._pseudo:
            if (id == PLAYER) == watched:
                return self._pseudo[id](property, value)
            object.error(f"{quoted(id)} can only be {'set' if watched else 'watched'}.")
            return None
        named = self.object(object)
        hotspot = named and self.hotspot(named, property)
        if not (named and hotspot) or (meant := self.value(hotspot, value)) is None:
            return None
        if not watched and (source := named.unit.source_of(hotspot.key)):
            property.error(f"it follows from {quoted(source)}. Set that instead.")
        return Setting(Address(named.unit.id, hotspot.key), meant)

    def presets(self, value: Value) -> tuple[Setting, ...]:
        found = [
            (setting, fields["value"])
            for fields in value.records(MOST_SETTINGS)
            if (setting := self.setting(*_three(fields, ""), watched=False))
        ]
        self._presets += found
        return tuple(setting for setting, _ in found)

    def warn_of_dark_gauges(self, start: Callable[[Address], str]) -> None:
        """Of the pre-conditions that were read. `start` gives how a value starts."""
        for (address, value), place in self._presets:
            unit = self.installation.by_id.get(address.unit)
            for gauge in unit.hotspots if unit else ():
                gated = gauge.key == address.key and gauge.power and gauge.kind != "sight_glass"
                number = gauge.number_for(value) if gated else None
                lifts = number is not None and number > gauge.range[0]
                if lifts and not is_truthy(start(Address(address.unit, gauge.power))):
                    place.warn(
                        f"this gauge reads its minimum until {quoted(gauge.power)} is on. Set that "
                        "to true as well, unless the gauge should start dark."
                    )

    def reactions(self, value: Value) -> tuple[Reaction, ...]:
        places: dict[Reaction, Value] = {}
        for fields in value.records(MOST_SETTINGS):
            when = self.setting(*_three(fields, "when"), watched=True)
            then = self.setting(*_three(fields, "then"), watched=False)
            if when and then:
                places.setdefault(Reaction(when, then), fields.whole)
        for loop in endless_loops(self.installation, [*self.installation.reactions, *places]):
            if place := next((places[each] for each in loop if each in places), None):
                place.warn(_of_a_loop(loop))
        return tuple(places)


def _three(fields: Fields, prefix: str) -> tuple[Value, Value, Value]:
    if prefix:
        return fields[f"{prefix}ObjectId"], fields[f"{prefix}Property"], fields[f"{prefix}Value"]
    return fields["objectId"], fields["property"], fields["value"]


def _of_a_loop(loop: Sequence[Reaction]) -> str:
    shown = ", ".join(f"{each.when.address} = {quoted(each.when.value)}" for each in loop[:6])
    return (
        f"these reactions would trigger each other for ever: {shown}{', ...' if loop[6:] else ''}. "
        "In play they are stopped after one round. Remove one of them."
    )
