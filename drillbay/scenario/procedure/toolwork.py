"""Judges the steps that ask for an item to be taken, or for a tool to be used."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from drillbay.formats.equipment.installation import Installation, Setting, Unit
from drillbay.formats.equipment.types import Hotspot
from drillbay.formats.equipment.values import TRUE, Address
from drillbay.formats.pack import Goal
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.equipment.picking import pick
from drillbay.scenario.events import Event
from drillbay.scenario.inventory.hooks import is_for
from drillbay.scenario.procedure.finding import MET, Finding
from drillbay.scenario.procedure.prerequisites import prerequisites
from drillbay.scenario.procedure.progress import ProcedureProgress


class Toolwork:
    def __init__(self, equipment: LiveEquipment) -> None:
        self._equipment, self._units = equipment, equipment.installation.by_id
        self._items: Callable[[Goal], tuple[Unit, ...]] = cache(self._find_items)

    def taken(self, goal: Goal, progress: ProcedureProgress) -> Finding | None:
        if goal.target:
            return _by(goal.target) if goal.target in progress.carried else None
        items = [unit.id for unit in self._items(goal)]
        due = [id for id in items if progress.taken_for.get(id, progress.index) == progress.index]
        # A step straight after asks for a second one. A later step may mean the only one again.
        due = due or [id for id in items if progress.taken_for[id] != progress.path[-1].index]
        return next((_by(id) for id in progress.carried if id in due), None)

    def achieved(self, goal: Goal, progress: ProcedureProgress) -> Finding | None:
        """Of a tool's use, from the state of things alone."""
        address, values = goal.address, progress.values
        assert address is not None
        if self._is_hung(goal):
            return self._hung(goal, progress)
        # What was so from the start, or has passed another step, needs the tool to be used anew.
        claimed = progress.used_for.get(address, progress.index) != progress.index
        if values[address] != goal.value or address not in values.causes or claimed:
            return None
        held = any(self._units[id].tool_category == goal.category for id in progress.carried)
        return MET if held or values.causes[address] == "tool" else None

    def used(self, goal: Goal, event: Event, progress: ProcedureProgress) -> Finding | None:
        """A reading that no tool of this category has a rule for takes the expected value."""
        assert goal.address is not None
        assert goal.value is not None
        if event.fields["object"] != goal.address.unit or self._is_hung(goal):
            return None
        sharing = self._units[goal.address.unit].sharing(goal.address.key)
        ruled = any(each.tool and each.tool.category == goal.category for each in sharing)
        if not (ruled or any(each.is_control for each in sharing)):
            if not self._fires(self._units[event.fields["tool"]], goal):
                return None
            self._equipment.wiring.set(goal.address, goal.value, "tool")
        if (value := progress.values[goal.address]) == goal.value:
            return MET
        told = {"reason": "wrongReading", "object": goal.target, "measured": value}
        return Finding(False, told | {"required": goal.value}, counts=False) if ruled else None

    def _fires(self, tool: Unit, goal: Goal) -> bool:
        """Works the tool's trigger, if it has one. False if a pin or a cover holds that back."""
        wiring = self._equipment.wiring
        if (trigger := trigger_of(self._equipment.installation, tool, goal)) is None:
            return True
        address = Address(tool.id, trigger.key)
        if (value := wiring.values()[address]) != trigger.sets:
            return pick(wiring, tool, trigger, "tool")
        wiring.announce(Setting(address, value))
        return True

    def _hung(self, goal: Goal, progress: ProcedureProgress) -> Finding | None:
        """A hasp, a padlock and a tag go on one breaker, each for a step of its own."""
        assert goal.address is not None
        items, owners = [unit.id for unit in self._items(goal)], self._equipment.owners
        there = [
            id
            for id, (to, key) in progress.hung.items()
            if id in items and (owners[to][0].id, key) == goal.address
        ]
        due = [id for id in there if progress.hung_for.get(id, progress.index) == progress.index]
        spare = any(id not in there and id not in progress.hung_for for id in items)
        return next(map(_by, due if spare else due + there), None)

    def _is_hung(self, goal: Goal) -> bool:
        return bool(self._items(goal))

    def _find_items(self, goal: Goal) -> tuple[Unit, ...]:
        """Those that it asks to be taken, or to be hung on its hotspot."""
        if goal.address is None:
            return tuple(u for u in self._units.values() if u.type.id == goal.type and u.is_carried)
        hooks = [
            each
            for each in self._units[goal.address.unit].sharing(goal.address.key)
            if each.tool and each.tool.effect == "attach" and each.tool.value == goal.value
        ]
        tools = (unit for unit in self._units.values() if unit.tool_category == goal.category)
        return tuple(tool for tool in tools if any(is_for(tool, hook) for hook in hooks))


def trigger_of(installation: Installation, tool: Unit, goal: Goal) -> Hotspot | None:
    """The tool's control that a "use" goal waits on most nearly, or else its lever.

    It `sets` the value that is wanted of it.
    """
    waits = prerequisites(installation, goal)
    wanted = [(key, value) for (id, key), value in waits if id == tool.id and value is not None]
    wanted += ((h.key, TRUE) for h in tool.hotspots if h.kind == "lever" and h.is_two_state)
    found = (replace(h, sets=v) for key, v in wanted for h in tool.sharing(key) if h.is_control)
    return next(found, None)


def _by(id: str) -> Finding:
    return Finding(True, {"object": id})
