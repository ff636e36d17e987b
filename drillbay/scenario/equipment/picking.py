"""What picking one piece of a unit does, whether a trainee or a host picks it."""

from collections.abc import Callable

from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address, is_truthy
from drillbay.scenario.equipment.values import Cause, Values
from drillbay.scenario.equipment.wiring import Wiring


def is_covered(values: Values, unit: Unit, hotspot: Hotspot) -> bool:
    cover = hotspot.behind
    return cover in unit.by_key and not is_truthy(values[Address(unit.id, cover)])


def pick(
    wiring: Wiring,
    unit: Unit,
    hotspot: Hotspot,
    by: Cause,
    allowed: Callable[[str | None], None] = lambda value: None,
) -> bool:
    """False if it was held back. Otherwise `allowed` is first given a control's new value."""
    values, address = wiring.values(), Address(unit.id, hotspot.key)
    if is_covered(values, unit, hotspot):
        wiring.write("blocked", object=unit.id, key=hotspot.key, by=by, because=hotspot.behind)
        return False
    if hotspot.is_control:
        before = values[address]
        value = hotspot.after(before)
        if wiring.holding_back(address, value) is None:
            allowed(value)
        if not wiring.set(address, value, by):
            return False
        if hotspot.momentary:
            wiring.set(address, before, by)
    else:
        allowed(None)
    if hotspot.pick_event:
        wiring.write(hotspot.pick_event, object=unit.id)
    return True
