"""How the values of an installation start."""

from drillbay.formats.equipment.installation import Installation
from drillbay.formats.equipment.values import Address


class Start:
    """A pre-condition, or else what the hotspot follows, or else its default.

    In a default, "{id}" stands for the unit's id in capitals.
    """

    def __init__(self, installation: Installation) -> None:
        self._units, self._presets = installation.by_id, dict(installation.presets)

    def __call__(self, address: Address) -> str:
        """A hotspot that the unit lacks has its type's default."""
        unit, sources, seen = self._units[address.unit], [], {address.key}
        while (value := self._presets.get(address)) is None:
            sharing = [each for each in unit.type.hotspots if each.key == address.key]
            source = next((each.follows for each in sharing if each.follows), None)
            if source is None or source.key in seen:
                value = unit.by_key.get(address.key, sharing[0]).default
                value = value.replace("{id}", unit.id.upper())
                break
            seen.add(source.key)
            sources.append(source)
            address = Address(unit.id, source.key)
        for source in reversed(sources):
            value = source.gives(value)
        return value
