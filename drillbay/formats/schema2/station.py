"""A mission's controls and its `world.station`."""

from drillbay.formats.fields import Value
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.schema2.controls import read_controls
from drillbay.formats.station import StationSpec


def read_station(value: Value, equipment: Equipment) -> StationSpec | None:
    """It changes `equipment`, so it comes before goals and effects are read."""
    controls = read_controls(equipment)
    return StationSpec(tuple(controls.values())) if controls else None
