"""Where each of a unit's readings is. They are no entities, and ride on its objects."""

from functools import lru_cache
from typing import NamedTuple

from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import seat_of
from drillbay.formats.equipment.types import EquipmentType, Hotspot
from drillbay.kernels.rotation import Frame


class Seat(NamedTuple):
    hotspot: Hotspot
    suffix: str
    """The id of the object that it rides on is the unit's, and then this."""
    frame: Frame
    """Of its middle, in that object's frame."""


def seats_of(unit: Unit) -> tuple[Seat, ...]:
    """The same tuple for all units that are alike."""
    return _seats(unit.type, unit.extras)


@lru_cache(maxsize=1024)
def _seats(kind: EquipmentType, extras: tuple[str, ...]) -> tuple[Seat, ...]:
    nameless = Unit("", kind, extras=extras)
    shown = (each for each in nameless.hotspots if not each.is_control and each.kind != "state")
    return tuple(Seat(each, *seat_of(nameless, each)) for each in shown)
