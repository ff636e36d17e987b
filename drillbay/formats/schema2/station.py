"""Scaffold."""

from drillbay.formats.fields import Value
from drillbay.formats.schema1.equipment import Equipment
from drillbay.formats.station import StationSpec


def read_station(value: Value, equipment: Equipment) -> StationSpec | None:
    """Scaffold: runs before goals and fx are read, and may change `equipment`."""
    return None
