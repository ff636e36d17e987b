"""What a goal waits on: the doors, rules and reactions between a trainee and a value."""

from collections.abc import Iterator
from typing import TypeAlias

from drillbay.formats.equipment.installation import Installation, Unit
from drillbay.formats.equipment.pieces import anatomy_of
from drillbay.formats.equipment.values import Address
from drillbay.formats.pack import Goal
from drillbay.scenario.inventory.hooks import control_of

Need: TypeAlias = tuple[Address, str | None]
"""A value at an address, or with None, any value."""


def prerequisites(installation: Installation, goal: Goal) -> list[Need]:
    """What the goal asks for, and all that that waits on, however indirectly, nearest first.

    A pack's reaction is no way to a goal that a control of its own can reach.
    """
    needs = list(_asked(installation, goal))
    own, known = len(needs), set(needs)
    for place, (address, value) in enumerate(needs):
        if (unit := installation.by_id.get(address.unit)) is None:
            continue
        found = list(_within(unit, address.key))
        if place >= own or not _can_be_worked(unit, address.key, value):
            found += (
                (when.address, when.value)
                for when, then in installation.reactions
                if then.address == address and value in (None, then.value)
            )
        for need in found:
            if need not in known:
                known.add(need)
                needs.append(need)
    return needs


def waits_on(installation: Installation, goal: Goal, address: Address) -> bool:
    """For any value, however indirectly."""
    return any(each == address for each, _ in prerequisites(installation, goal))


def _asked(installation: Installation, goal: Goal) -> Iterator[Need]:
    if goal.address is None:
        return
    if goal.address.key:
        yield goal.address, goal.value
    unit = installation.by_id[goal.address.unit]
    for piece in anatomy_of(unit).pieces:
        if piece.hotspot and unit.id + piece.suffix == goal.target:
            address = Address(unit.id, piece.hotspot.key)
            yield from [(address, None)] if address != goal.address else ()


def _can_be_worked(unit: Unit, key: str, value: str | None) -> bool:
    controls = (each for each in unit.sharing(key) if each.is_control)
    return any(value is None or each.sets in (None, value) for each in controls)


def _within(unit: Unit, key: str) -> Iterator[Need]:
    for each in unit.sharing(key):
        sources = each.follows, each.tool and each.tool.reads
        # A lock is behind the door that its breaker is behind.
        control = control_of(unit, each) if each.tool else None
        keys = (
            control and control.behind,
            each.behind,
            each.power,
            each.carrier,
            *(s.key for s in sources if s),
        )
        yield from ((Address(unit.id, cause), None) for cause in keys if cause)
        rules = ((rule.key, rule.value) for rule in each.requires)
        for cause, value in (*rules, *each.active_when, *each.visible_when):
            yield Address(unit.id, cause), value
    for reaction in unit.type.reactions:
        if reaction.then[0] == key:
            yield Address(unit.id, reaction.when[0]), reaction.when[1]
