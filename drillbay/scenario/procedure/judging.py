"""Says what an event, or the state of things, means for the open step."""

from typing import Any, NamedTuple

from drillbay.components.pose import Pose
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.values import Address
from drillbay.formats.facility.procedure import ProcedureStep
from drillbay.formats.floorplan import Spot
from drillbay.formats.pack import Goal
from drillbay.kernels.vector import distance
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.procedure.prerequisites import prerequisites
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.scenario.stage import Stage

_ROUNDING = 1e-9  # s


class Finding(NamedTuple):
    """A wrong one fails a step that has a branch for that. Else it is a mistake, if it `counts`."""

    right: bool
    fields: dict[str, Any]
    counts: bool = True


_MET = Finding(True, {})


class Judge:
    def __init__(self, stage: Stage, equipment: LiveEquipment) -> None:
        self._stage, self._equipment = stage, equipment
        self._units = equipment.installation.by_id

    def of_state(
        self, step: ProcedureStep, progress: ProcedureProgress, now: float, at: Spot
    ) -> Finding | None:
        """`at` is where the trainee stands."""
        goal, values = step.step.goal, progress.values
        if goal.kind == "wait":
            return _MET if now - progress.started >= goal.seconds - _ROUNDING else None
        if goal.kind == "visit":
            plan = self._stage.cast.scene.floorplan
            return _MET if plan and plan.zone(goal.zone).area.holds(at) else None
        if goal.kind == "take":
            free = (id for id in progress.carried if self._will_do(goal, id, progress))
            return Finding(True, {"object": id}) if (id := next(free, None)) else None
        if not (goal.address and goal.value is not None and values[goal.address] == goal.value):
            return None
        if goal.kind == "use":
            held = any(self._units[id].tool_category == goal.category for id in progress.carried)
            return _MET if held or values.causes.get(goal.address) == "tool" else None
        # What was so from the start proves nothing, and an alarm needs an answer of its own.
        return _MET if goal.address in values.causes and not step.audio else None

    def of_event(self, goal: Goal, event: Event, progress: ProcedureProgress) -> Finding | None:
        fields = event.fields
        match event.type:
            case "worked":
                return self._worked(goal, event)
            case "blocked" if goal.blocked and fields["by"] == "trainee":
                return _MET if (fields["object"], fields["key"]) == goal.address else None
            case "hotspotChanged" if goal.kind == "work":
                there = (Address(fields["object"], fields["key"]), fields["value"])
                return _MET if there == (goal.address, goal.value) else None
            case "released" if fields["object"] not in progress.carried:
                return self._released(goal, event)
            case "toolUsed" if goal.kind == "use" and fields["category"] == goal.category:
                return self._used(goal, event, progress)
        return None

    def _will_do(self, goal: Goal, id: str, progress: ProcedureProgress) -> bool:
        """One padlock does not pass two steps that each ask for a padlock."""
        if goal.target:
            return id == goal.target
        unclaimed = progress.taken_for.get(id, progress.index) == progress.index
        return self._units[id].type.id == goal.type and unclaimed

    def _worked(self, goal: Goal, event: Event) -> Finding | None:
        fields, wanted = event.fields, goal.address
        unit, piece = self._equipment.owners[fields["target"]]
        control = piece.hotspot if piece and "key" in fields else None
        if goal.kind == "work" and wanted and wanted.unit == unit.id and not wanted.key:
            own = control and (not control.part or goal.target == unit.id)
            if own or fields["target"] == goal.target:
                return _MET
        if control is None:
            return None
        wrong = {"reason": "wrongControl", "object": fields["target"]}
        if wanted == (unit.id, control.key):
            if goal.blocked:
                return Finding(False, wrong)
            if goal.kind == "work" and goal.value in (None, fields["value"]):
                return _MET
            # Any other control gets there with more clicks.
            chosen = goal.kind == "work" and control.sets is not None
            told = {"measured": fields["value"], "required": goal.value}
            return Finding(False, wrong | told) if chosen else None
        # Switching a tool on, or pulling its pin, is no mistake in any step.
        if unit.tool_category or self._prepares(goal, unit, control.key):
            return None
        if control.kind == "toggle":
            aimed = wanted and unit.id != wanted.unit and goal.kind == "work"
            return Finding(False, wrong, counts=False) if aimed else None
        return Finding(False, wrong)

    def _prepares(self, goal: Goal, unit: Unit, key: str) -> bool:
        """Whether the goal waits on that key, however indirectly."""
        needs = prerequisites(self._equipment.installation, goal)
        return any(address == (unit.id, key) for address, _ in needs)

    def _released(self, goal: Goal, event: Event) -> Finding | None:
        id = event.fields["object"]
        if goal.kind == "release":
            return Finding(True, {"object": id}) if id == goal.target else None
        other = goal.target not in ("", id) or id == goal.zone
        if goal.kind != "move" or other or event.fields.get("to"):
            return None
        x, _, z = self._stage.view(id, Pose).frame[0]
        # What it goes to may itself have been carried off.
        to = self._stage.view(goal.zone, Pose).frame[0] if goal.zone else goal.position
        away = distance((x, 0.0, z), (to[0], 0.0, to[2]))
        if away <= goal.radius:
            return Finding(True, {"object": id, "measured": away})
        told = {"quantity": "distance", "unit": "m", "measured": away, "required": goal.radius}
        return Finding(False, {"reason": "tooFar", "object": id, **told}, counts=False)

    def _used(self, goal: Goal, event: Event, progress: ProcedureProgress) -> Finding | None:
        """A reading that no tool of this category has a rule for takes the expected value."""
        assert goal.address is not None
        assert goal.value is not None
        if event.fields["object"] != goal.address.unit:
            return None
        sharing = [h for h in self._units[goal.address.unit].hotspots if h.key == goal.address.key]
        ruled = any(each.tool and each.tool.category == goal.category for each in sharing)
        if not (ruled or any(each.is_control for each in sharing)):
            self._equipment.wiring.set(goal.address, goal.value, "tool")
        if (value := progress.values[goal.address]) == goal.value:
            return _MET
        told = {"reason": "wrongReading", "object": goal.target, "measured": value}
        return Finding(False, told | {"required": goal.value}, counts=False) if ruled else None
