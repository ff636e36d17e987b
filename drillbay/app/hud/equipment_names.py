"""What a trainee calls a pack's equipment, and why a piece of it did not move."""

from collections.abc import Mapping
from typing import Any

from drillbay.app.hud import words
from drillbay.app.hud.words import Voice
from drillbay.formats.equipment.installation import Installation, Unit
from drillbay.formats.equipment.pieces import owner_of
from drillbay.formats.equipment.types import Hotspot


class EquipmentNames:
    """It looks each name up as it is asked for, since a layout may have ten thousand units."""

    def __init__(self, installation: Installation, say: Voice) -> None:
        self._installation, self._say = installation, say

    def unit(self, id: str) -> str:
        unit = self._installation.by_id.get(id)
        return (unit and self._say(unit.name)) or id

    def hotspot(self, unit: str, key: str) -> str:
        found = self._installation.by_id[unit].by_key.get(key)
        return self._on(unit, found) if found else self.unit(unit)

    def object(self, id: str) -> str:
        """A unit, or a control with the unit that it is on."""
        unit, hotspot = self.owner(id)
        return self._on(unit.id, hotspot) if unit and hotspot else self.unit(id)

    def owner(self, id: str) -> tuple[Unit | None, Hotspot | None]:
        unit, piece = owner_of(self._installation, id)
        return unit, piece.hotspot if piece else None

    def blocked(self, fields: Mapping[str, Any]) -> tuple[str, str]:
        """The title and the reason, for a `blocked` event."""
        say, unit = self._say, self._installation.by_id[fields["object"]]
        key, because = fields["key"], fields["because"]
        title = say.fill(words.BLOCKED, self.hotspot(unit.id, key))
        cause = unit.by_key[because].label if because in unit.by_key else because
        if "value" not in fields:
            return title, say.fill(words.OPEN_FIRST, cause)
        rules = (rule for each in unit.sharing(key) for rule in each.requires)
        told = (r.message for r in rules if r.key == because and r.to in (None, fields["value"]))
        message = next(filter(None, told), None)
        return title, say(message) if message else say.fill(words.HELD_BY, cause)

    def _on(self, unit: str, hotspot: Hotspot) -> str:
        return self._say.fill(words.PART_OF, hotspot.label, self.unit(unit))
