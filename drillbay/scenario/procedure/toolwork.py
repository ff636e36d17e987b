"""Judges the steps that ask for an item to be taken, or for a tool to be used."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from drillbay.formats.equipment.installation import Installation, Setting, Unit
from drillbay.formats.equipment.values import Address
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
        """A reading that neither a rule nor a reaction would set takes the expected value."""
        assert goal.address is not None
        assert goal.value is not None
        if event.fields["object"] != goal.address.unit or self._is_hung(goal):
            return None
        sharing = self._units[goal.address.unit].sharing(goal.address.key)
        ruled = any(each.tool and each.tool.category == goal.category for each in sharing)
        if is_left_to_the_tool(self._equipment.installation, goal):
            self._equipment.wiring.set(goal.address, goal.value, "tool")
        elif progress.values[goal.address] != goal.value:
            self._trigger(self._units[event.fields["tool"]], goal)
        if (value := progress.values[goal.address]) == goal.value:
            return MET
        told = {"reason": "wrongReading", "object": goal.target, "measured": value}
        return Finding(False, told | {"required": goal.value}, counts=False) if ruled else None

    def _trigger(self, tool: Unit, goal: Goal) -> None:
        """Works the tool's own control that the goal waits on most nearly, if there is one."""
        wiring = self._equipment.wiring
        for (id, key), value in prerequisites(self._equipment.installation, goal):
            controls = [each for each in tool.sharing(key) if each.is_control]
            if id == tool.id and controls and value is not None:
                setting = Setting(Address(id, key), value)
                if wiring.values()[setting.address] == value:
                    wiring.announce(setting)
                else:
                    pick(wiring, tool, replace(controls[0], sets=value), "tool")
                return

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


def is_left_to_the_tool(installation: Installation, goal: Goal) -> bool:
    """Whether a "use" goal is for a reading that nothing but the step itself would set."""
    assert goal.address is not None
    sharing = installation.by_id[goal.address.unit].sharing(goal.address.key)
    if any(h.is_control or (h.tool and h.tool.category == goal.category) for h in sharing):
        return False
    return all(each.then != (goal.address, goal.value) for each in installation.reactions)


def _by(id: str) -> Finding:
    return Finding(True, {"object": id})
