"""Opens a facility scenario's steps, and closes them."""

from typing import Any

from drillbay.components.observation import OBSERVED
from drillbay.components.pick import Dwell
from drillbay.components.visual import Visual
from drillbay.formats.facility.procedure import ProcedureStep
from drillbay.scenario.arming import highlight
from drillbay.scenario.drafts import Drafts
from drillbay.scenario.ending import complete
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.log import Log
from drillbay.scenario.procedure.branching import first_match, result_of
from drillbay.scenario.procedure.effects import Effects
from drillbay.scenario.procedure.finding import Finding
from drillbay.scenario.procedure.progress import Outcome, ProcedureProgress
from drillbay.scenario.stage import Stage

_EVENTS = {
    "completed": ("stepPassed", "confirm"),
    "failed": ("stepFailed", "fail"),
    "skipped": ("stepSkipped", "tap"),
}


class Machine:
    def __init__(
        self, stage: Stage, log: Log, equipment: LiveEquipment, guided: bool, drafts: Drafts
    ) -> None:
        self._stage, self._log, self._equipment, self._guided = stage, log, equipment, guided
        self.effects, self._drafts = Effects(log), drafts

    @property
    def progress(self) -> ProcedureProgress:
        progress = self._log.progress
        assert isinstance(progress, ProcedureProgress)
        return progress

    @property
    def gives_hints(self) -> bool:
        return self._guided and self.progress.procedure.hints

    def enter(self, index: int | None) -> None:
        """Past the retry limit, a step is skipped for the one after it. None is the end."""
        progress, steps = self.progress, self.progress.procedure.steps
        index = len(steps) if index is None else index
        while index < len(steps) and progress.visits[index] > progress.procedure.retries:
            self._log.write(
                "stepSkipped", step=steps[index].step.id, reason="retryLimit", branch=None
            )
            index += 1
        if index < len(steps):
            self._log.write("stepStarted", step=steps[index].step.id)
            if audio := steps[index].audio:
                self.effects.play(audio.sound)
        else:
            self.effects.stop_loops()
            for seat in range(len(self._stage.cast.players)):
                if not progress.crew.instructs(seat):  # Theirs may be meant for a mark.
                    self.add_note(seat)  # one that the end has cut short
            complete(self._stage.world, self._log, result_of(progress))
        self.arm()

    def add_note(self, seat: int) -> None:
        if self.progress.procedure.ticket and (text := self._drafts.take(seat)):
            with self._log.by(seat):
                self._log.write("noteAdded", **self.progress.place, text=text, cue="tap")

    def weigh(self, step: ProcedureStep, finding: Finding) -> None:
        if finding.right or step.has("step_failed"):
            self.leave(step, "completed" if finding.right else "failed", finding.fields)
        elif finding.counts:
            self._log.write("proceduralError", step=step.step.id, **finding.fields, cue="fail")

    def leave(self, step: ProcedureStep, outcome: Outcome, fields: dict[str, Any]) -> None:
        following, (event, cue) = self.progress.index + 1, _EVENTS[outcome]
        elapsed = self._log.now - self.progress.started
        branch = first_match(step, outcome, self.progress.values, elapsed)
        if outcome == "failed":
            fields = {"measured": fields.get("object"), "required": step.step.goal.target} | fields
        matched = branch.condition if branch else None
        self._log.write(event, step=step.step.id, **fields, branch=matched, cue=cue)
        if step.audio and not step.audio.continues:
            self.effects.stop(step.audio.sound)
        self.effects.leave_step()
        self.enter(branch.target if branch else following)

    def arm(self) -> None:
        """Sets the scene for the open step: what is watched, and what is pointed out."""
        stage, progress = self._stage, self.progress
        dwells = stage.world.table(Dwell)
        dwells["needed"] = dwells["elapsed"] = 0.0
        observed = stage.world.pool(OBSERVED)
        observed.replace([])
        stage.world.table(Visual)["highlight"] = 0
        if (goal := progress.goal) is None:
            self._clear_away()
            return
        if goal.kind == "inspect":
            stage.view(goal.target, Dwell).needed = goal.seconds
            observed.extend([stage.cast.rows[goal.target]])
        if self.gives_hints:
            units = self._equipment.installation.units if goal.type else ()
            free = (
                u.id for u in units if u.type.id == goal.type and u.id not in progress.taken_for
            )
            destination = goal.zone if goal.kind == "move" else ""
            for id in filter(None, (goal.target, *progress.loads, destination, next(free, ""))):
                highlight(stage, progress, id)

    def _clear_away(self) -> None:
        """The scenario's temporary equipment."""
        own = self.progress.procedure.layout.installation.by_id
        for unit in self._equipment.installation.units:
            if unit.id not in own and not unit.on_belt:
                self._equipment.posing.hide(unit)
