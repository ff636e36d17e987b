"""The value of every hotspot. They follow from the events alone."""

from typing import Literal, TypeAlias

from drillbay.formats.equipment.installation import CURRENT_ZONE, NO_ZONE, Installation
from drillbay.formats.equipment.start import Start
from drillbay.formats.equipment.types import Hotspot, Settings, ToolUse
from drillbay.formats.equipment.values import Address, is_truthy
from drillbay.scenario.events import Event

Cause: TypeAlias = Literal["trainee", "tool", "reaction", "host"]


class Values:
    def __init__(self, installation: Installation) -> None:
        self.installation, self._start = installation, Start(installation)
        self._known = {CURRENT_ZONE: NO_ZONE}
        self.causes: dict[Address, Cause] = {}
        """Of the last change to each value that has changed."""
        self.changes: list[Address] = []
        """All so far, so that whoever draws them need look only at the new ones."""

    def __getitem__(self, address: Address) -> str:
        if address not in self._known:
            self._known[address] = self._start(address)
        return self._known[address]

    def hold(self, unit: str, conditions: Settings) -> bool:
        return all(self[Address(unit, key)] == value for key, value in conditions)

    def is_powered(self, unit: str, hotspot: Hotspot) -> bool:
        passive = not hotspot.power or hotspot.kind == "sight_glass"
        return passive or is_truthy(self[Address(unit, hotspot.power)])

    def reading(self, unit: str, gauge: Hotspot) -> float:
        """What its needle or its level shows."""
        low, high = gauge.range
        number = gauge.number_for(self[Address(unit, gauge.key)])
        return (
            min(max(number, low), high)
            if number is not None and self.is_powered(unit, gauge)
            else low
        )

    def given_by(self, unit: str, use: ToolUse) -> str:
        """What a tool makes of the hotspot that has this `use`."""
        return use.reads.gives(self[Address(unit, use.reads.key)]) if use.reads else use.value

    def apply(self, event: Event) -> None:
        fields = event.fields
        if event.type == "hotspotChanged":
            address = Address(fields["object"], fields["key"])
            self._known[address], self.causes[address] = fields["value"], fields["by"]
            self.changes.append(address)
        elif event.type == "zoneEntered":
            self._known[CURRENT_ZONE] = fields["zone"]
