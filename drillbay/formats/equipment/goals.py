"""The goal of working a control, in any format."""

from dataclasses import replace

from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.pieces import object_for
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import Address
from drillbay.formats.fields import Value
from drillbay.formats.pack import Goal
from drillbay.formats.problems import quoted


def work_goal(unit: Unit, hotspot: Hotspot, value: str | None) -> Goal:
    """Of controls that share a key, it points to one that can give the value.

    Where any value will do, it points to their unit, so that it makes no choice for the trainee.
    """
    sharing = [each for each in unit.sharing(hotspot.key) if each.is_control]
    if value is None and len({each.sets for each in sharing}) > 1:
        return Goal("work", unit.id, address=Address(unit.id, hotspot.key))
    able = (each for each in sharing if value is not None and each.sets in (None, value))
    control = hotspot if hotspot.sets in (None, value) else next(able, hotspot)
    return Goal(
        "work", object_for(unit, control), address=Address(unit.id, hotspot.key), value=value
    )


def try_out_goal(unit: Unit, control: Hotspot, blocked: Value, value: Value) -> Goal:
    """`blocked` is the field that asks for it, and `value` one that must then be absent."""
    if value.given:
        value.error('a control that is "blocked" keeps its value. Remove one of the two.')
    if not any(each.requires or each.behind for each in unit.sharing(control.key)):
        blocked.error(f'nothing ever blocks {quoted(control.key)}. Its type needs "requires".')
    return replace(work_goal(unit, control, None), blocked=True)
