"""Says what an event, or the state of things, means for the open step."""

from collections.abc import Collection

from drillbay.components.pose import Pose
from drillbay.formats.equipment.installation import Unit
from drillbay.formats.equipment.values import Address
from drillbay.formats.facility.procedure import ProcedureStep
from drillbay.formats.floorplan import Spot
from drillbay.formats.pack import Goal
from drillbay.scenario.equipment.clicks import stands
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.procedure.finding import MET, Finding
from drillbay.scenario.procedure.prerequisites import waits_on
from drillbay.scenario.procedure.progress import ProcedureProgress
from drillbay.scenario.procedure.repeats import is_asked_again
from drillbay.scenario.procedure.toolwork import Toolwork
from drillbay.scenario.stage import Stage

_ROUNDING = 1e-9  # s


class Judge:
    def __init__(self, stage: Stage, equipment: LiveEquipment) -> None:
        self._stage, self._equipment = stage, equipment
        self._toolwork = Toolwork(equipment)

    def of_state(
        self, step: ProcedureStep, progress: ProcedureProgress, now: float, at: Spot
    ) -> Finding | None:
        """`at` is where the trainee stands."""
        goal, values = step.step.goal, progress.values
        if goal.kind == "wait":
            return MET if now - progress.started >= goal.seconds - _ROUNDING else None
        if goal.kind == "visit":
            plan = self._stage.cast.scene.floorplan
            return MET if plan and plan.zone(goal.zone).area.holds(at) else None
        if goal.kind == "take":
            return self._toolwork.taken(goal, progress)
        if goal.kind == "use":
            return self._toolwork.achieved(goal, progress)
        if not stands(goal, values):
            return None
        # What was so from the start proves nothing.
        if goal.address is None or goal.address not in values.causes:
            return None
        return None if is_asked_again(progress, goal.address) else MET

    def of_event(self, goal: Goal, event: Event, progress: ProcedureProgress) -> Finding | None:
        fields = event.fields
        match event.type:
            case "worked":
                return self._worked(goal, event, progress)
            case "blocked" if goal.blocked and fields["by"] == "trainee":
                return MET if (fields["object"], fields["key"]) == goal.address else None
            case "hotspotChanged" if goal.kind == "work":
                there = (Address(fields["object"], fields["key"]), fields["value"])
                return MET if there == (goal.address, goal.value) else None
            case "grabbed" if goal.kind == "take" and fields["object"] not in progress.taken_for:
                return self._mixed_up(fields["object"], (goal.target,), counts=False)
            case "released" if "key" in fields and goal.kind == "use":
                return self._hung(goal, event)
            case "released" if fields["object"] not in progress.carried:
                return self._released(goal, event, progress.loads)
            case "toolUsed" if goal.kind == "use" and fields["category"] == goal.category:
                return self._toolwork.used(goal, event, progress)
        return None

    def _worked(self, goal: Goal, event: Event, progress: ProcedureProgress) -> Finding | None:
        fields, wanted = event.fields, goal.address
        unit, piece = self._equipment.owners[fields["target"]]
        control = piece.hotspot if piece and "key" in fields else None
        if goal.kind == "work" and wanted and wanted.unit == unit.id and not wanted.key:
            own = control and (not control.part or goal.target == unit.id)
            whole = piece and piece.is_whole and goal.target == unit.id
            if own or whole or fields["target"] == goal.target:
                return MET
        if control is None:
            return None
        wrong = {"reason": "wrongControl", "object": fields["target"]}
        if wanted == (unit.id, control.key):
            if goal.blocked:
                return Finding(False, wrong)
            if goal.kind == "work" and goal.value in (None, fields["value"]):
                return MET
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
        puts_back = progress.slips.get(Address(unit.id, control.key)) == fields["value"]
        return Finding(False, wrong, counts=not puts_back)

    def _prepares(self, goal: Goal, unit: Unit, key: str) -> bool:
        return waits_on(self._equipment.installation, goal, Address(unit.id, key))

    def _hung(self, goal: Goal, event: Event) -> Finding | None:
        """A lock of the kind that is asked for is wrong on any control that the step can spare."""
        fields, owners = event.fields, self._equipment.owners
        tool, (host, _) = owners[fields["object"]][0], owners[fields["to"]]
        if tool.tool_category != goal.category or self._prepares(goal, host, fields["key"]):
            return None
        return Finding(False, {"reason": "wrongControl", "object": fields["to"]})

    def _mixed_up(self, id: str, wanted: Collection[str], counts: bool) -> Finding | None:
        """Whether it is another of a wanted item's type. Anything else may be on its way."""
        units = self._equipment.installation.by_id
        alike = (units[each].type is units[id].type for each in wanted if each)
        if id in wanted or id not in units or not any(alike):
            return None
        return Finding(False, {"reason": "wrongItem", "object": id}, counts)

    def _released(self, goal: Goal, event: Event, loads: Collection[str]) -> Finding | None:
        id = event.fields["object"]
        if goal.kind == "release":
            return Finding(True, {"object": id}) if id == goal.target else None
        if goal.kind != "move" or id == goal.zone or event.fields.get("to"):
            return None
        point = self._stage.view(id, Pose).frame[0]
        there, away = self._stage.is_at(goal, point), self._stage.short_of(goal, point)
        if loads and id not in loads:
            return self._mixed_up(id, loads, counts=True) if there else None
        if away <= goal.radius:
            return Finding(True, {"object": id, "measured": away}) if there else None
        told = {"quantity": "distance", "unit": "m", "measured": away, "required": goal.radius}
        return Finding(False, {"reason": "tooFar", "object": id, **told}, counts=False)
