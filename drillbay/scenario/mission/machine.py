"""A mission's transitions: passing tasks, breaking rules, leaving phases and ending."""

from collections.abc import Iterable
from typing import Any

from drillbay.formats.mission import (
    COMPLETED,
    DEBRIEF,
    FAILED_CRITICAL,
    SAFETY_GATES,
    Critical,
    Permit,
    Phase,
    Task,
)
from drillbay.scenario.ending import complete
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.log import Log
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.score import score
from drillbay.scenario.mission.states import is_so
from drillbay.scenario.stage import Stage

DEBOUNCE = 1.5
"""Seconds within which the same mistake counts once."""
_HUMAN_FACTORS = {
    "SAFETY_SETUP": "pressure",
    "CORRECTIVE_ACTION": "distraction",
    "DOCUMENTATION": "complacency",
}


class Machine:
    """It keeps no state of its own: all that it knows is in the log."""

    def __init__(self, stage: Stage, log: Log, equipment: LiveEquipment | None = None) -> None:
        self.stage, self.log, self.equipment = stage, log, equipment

    @property
    def progress(self) -> MissionProgress:
        progress = self.log.progress
        assert isinstance(progress, MissionProgress)
        return progress

    def enter(self, phase: Phase) -> None:
        self.log.write("phaseStarted", phase=phase.id, **_verb(phase.lms_start))
        if self.progress.mission.mode.human_factors and phase.id in _HUMAN_FACTORS:
            self.log.write("humanFactor", phase=phase.id, factor=_HUMAN_FACTORS[phase.id])

    def pass_task(self, task: Task, **fields: Any) -> None:
        self._log_pass(task, **fields)
        self.move_on(task)

    def move_on(self, last: Task) -> None:
        """Leaves the phase if that is what `last`, which has just been done, leads to."""
        progress = self.progress
        phase, done = progress.phase, progress.done
        closers = [task for task in phase.tasks if task.completes_phase]
        if last.completes_phase and last.kind == "confirm":
            self.advance(last.permit)
        elif closers:
            if progress.signed and not progress.unfinished:
                self.advance(closers[0].permit)
        elif phase.advance is None and all(task in done for task in phase.tasks):
            self.advance(Permit())

    def may_leave(self, pressed: Task | None = None) -> bool:
        """Says why not. `pressed` is about to be done, and may set a flag that leaving needs."""
        progress = self.progress
        self.confirm_safety(rule for rule in progress.in_force() if rule.phase == progress.phase.id)
        coming = pressed.flags if pressed else ()
        closers = [task for task in progress.phase.tasks if task.completes_phase]
        unsigned = not pressed and closers and not progress.signed
        first = next(iter(progress.unfinished), closers[0] if unsigned else None)
        for rule in progress.in_force():
            broken = rule.phase == progress.phase.id and rule.flag not in coming
            if broken and self.break_rule(rule):
                return False
        if progress.phase.id == "SAFETY_SETUP":
            unset = (flag for flag in SAFETY_GATES if flag not in (*progress.flags, *coming))
            setters = (progress.setter(flag) for flag in unset)
            first = first or next((t for t in setters if t in progress.phase.tasks), None)
        if first and progress.rules.prevent_unsafe:
            self.refuse("unfinished", pressed, first=first.key)
            return False
        return True

    def advance(self, permit: Permit) -> None:
        if not self.may_leave():
            return
        progress = self.progress
        phase, phases = progress.phase, progress.mission.phases
        self.log.write(
            "phaseCompleted",
            phase=phase.id,
            **self._role(permit),
            skipped=[task.id for task in progress.left_undone],
            **_verb(phase.lms_complete),
        )
        for following in phases[phases.index(phase) + 1 :]:
            if not following.stub:
                self.enter(following)
                return
            self.log.write("boundaryReached", phase=following.id)
            if not progress.mission.mode.past_stubs:
                break
        self._end(DEBRIEF, COMPLETED)

    def confirm_safety(self, rules: Iterable[Critical], but: str = "") -> None:
        """A rule is not broken where the act that lifts it is done, and only lacks its tap.

        `but` is the thing that is being worked, whose state proves nothing.
        """
        progress = self.progress
        for rule in list(rules):
            task = progress.setter(rule.flag)
            if task is None or task not in progress.open or task.goal.target == but:
                continue
            if is_so(self.stage, progress, task.goal):
                self._log_pass(task, confirmed=True)

    def break_rule(self, rule: Critical, task: Task | None = None, **fields: Any) -> bool:
        """Ends the attempt, or warns. Returns whether the act must have no effect."""
        progress = self.progress
        fields = {**(task.place if task else progress.place), "rule": rule.id, **fields}
        if progress.rules.critical_rules:
            self.log.write("criticalFailure", **fields, cue="fail")
            self._end(FAILED_CRITICAL)
            return True
        if self.log.now - progress.warned.get(rule.id, -DEBOUNCE) >= DEBOUNCE:
            prevented = progress.rules.prevent_unsafe
            self.log.write("criticalWarning", **fields, prevented=prevented, cue="fail")
        return progress.rules.prevent_unsafe

    def refuse(self, reason: str, task: Task | None = None, **fields: Any) -> None:
        """Tells the trainee why nothing happened. It costs nothing."""
        place = task.place if task else self.progress.place
        self.log.write("refused", **place, reason=reason, **fields, cue="fail")

    def may(self, permit: Permit) -> bool:
        """Of the player whose act is being dealt with."""
        return self.progress.acting_role(permit, self.log.player) is not None

    def allows(self, permit: Permit, task: Task | None = None) -> bool:
        """As `may`, and it tells the player whose task it is. That costs nothing."""
        if self.may(permit):
            return True
        place = task.place if task else {"phase": self.progress.phase.id}
        roles = list(permit.roles)
        if permit.fallback and self.progress.crew.present.isdisjoint(roles):
            roles.append(permit.fallback)
        self.log.write("roleRefused", **place, roles=roles, cue="fail")
        return False

    def mistake(self, kind: str, task: Task, **fields: Any) -> None:
        fields = {**task.place, **fields, "cue": "fail"}
        for notice in reversed(self.progress.notices):
            if self.log.now - notice.t >= DEBOUNCE:
                break
            if notice.type == kind and fields == {
                k: v for k, v in notice.fields.items() if k != "player"
            }:
                return
        self.log.write(kind, **fields)

    def _role(self, permit: Permit) -> dict[str, Any]:
        progress, seat = self.progress, self.log.player
        role = progress.acting_role(permit, seat)
        if seat is None or not progress.crew.team:
            return {"role": role}
        own = progress.crew.team[seat].role
        return {"role": own} if role in (own, None) else {"role": role, "stoodIn": True}

    def _log_pass(self, task: Task, **fields: Any) -> None:
        fields = {**self._role(task.permit), **_verb(task.lms), **fields}
        self.log.write("stepPassed", **task.place, **fields, cue="confirm")

    def _end(self, state: str, *then: str) -> None:
        """The result is fixed as the debrief opens, so nothing is lost by leaving it unread."""
        self.log.write("missionState", state=state)
        result = score(self.progress, self.log.events, self.log.now)
        for later in then:
            self.log.write("missionState", state=later)
        complete(self.stage.world, self.log, result)


def _verb(slug: str) -> dict[str, str]:
    return {"lms": slug} if slug else {}
