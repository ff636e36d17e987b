"""The step flow of a schema-1 pack: one step open at a time, in order. A team shares the steps."""

from collections.abc import Callable, Sequence

from drillbay.components.events import EVENTS
from drillbay.components.input import Command, Input
from drillbay.ecs import World
from drillbay.formats.equipment.values import Address
from drillbay.formats.pack import Action, Goal, Step
from drillbay.scenario.arming import arm
from drillbay.scenario.blame import cause_of, handler
from drillbay.scenario.ending import complete
from drillbay.scenario.equipment.clicks import Click, is_about, meets, stands
from drillbay.scenario.equipment.live import LiveEquipment
from drillbay.scenario.events import Event
from drillbay.scenario.goals import RULES, Act, Verdict, attempts
from drillbay.scenario.log import Log
from drillbay.scenario.narration import Narrator
from drillbay.scenario.orders import Orders
from drillbay.scenario.progress import Direction, Result
from drillbay.scenario.reactions import react
from drillbay.scenario.score import score, trace
from drillbay.scenario.stage import Stage

_ROUNDING = 1e-9  # s
_SKIPS: dict[float, Direction] = {Command.BACK: "back", Command.FORWARD: "forward"}


class Flow:
    """It keeps no state of its own: all that it knows is in the log and the world."""

    def __init__(
        self,
        stage: Stage,
        log: Log,
        players: Sequence[Input],
        guided: bool,
        plugin_goal_met: Callable[[Goal], bool],
        equipment: LiveEquipment | None = None,
    ) -> None:
        self._pack, self._guided = log.progress.pack, guided
        self._orders = Orders(stage, log, players)
        self._stage, self.log, self._plugin_goal_met = stage, log, plugin_goal_met
        self._narrator = Narrator(self._stage, self.log)
        self._equipment = equipment
        if equipment:
            equipment.referee = self
        self._arm()

    def system(self, world: World, dt: float) -> Callable[[], object]:
        reports = world.pool(EVENTS)

        def tick() -> None:
            self.log.now = (world.tick + 1) / round(1.0 / dt)
            if reports.count[0]:
                self._hear(reports.used.tolist())
            self._orders.obey(self._obey)
            if step := self.log.progress.step:
                self._watch(step)

        return tick

    def present(self, events: list[Event]) -> None:
        for event in events:
            self.log.append(event)
        if events:
            self._arm()

    def permits(self, click: Click) -> bool:
        return True

    def hear(self, click: Click) -> None:
        """Reading a gauge early harms nothing, and nor does a click that was blocked."""
        if (step := self.log.progress.step) is None:
            return
        if meets(step.goal, click):
            self._conclude(step, Verdict(True, {}))
        elif click.address and not (click.blocked or self._serves(step, click)):
            ahead = self._pack.steps[self.log.progress.index + 1 :]
            if later := next((each for each in ahead if meets(each.goal, click)), None):
                self._narrator.mistake(
                    "sequenceError", object=click.target, reason="laterStep", attempted=later.id
                )

    def _serves(self, step: Step, click: Click) -> bool:
        """Whether it works the step's own control, or the cover over that."""
        units = self._pack.installation.by_id
        covers = [
            Address(goal.address.unit, units[goal.address.unit].by_key[goal.address.key].behind)
            for goal in step.goals
            if goal.address and goal.address.key
        ]
        return any(is_about(goal, click) for goal in step.goals) or click.address in covers

    def _hear(self, reports: list[tuple[int, int, int]]) -> None:
        judged = set()
        for report in reports:
            if self._equipment and self._equipment.has_told(*report[:2]):
                continue
            with self.log.by(cause_of(self._stage, self.log.progress.crew, report)):
                act, step = self._narrator.tell(*report), self.log.progress.step
                # Two hands that do one thing in one tick do it once.
                if act and step and act not in judged:
                    judged.add(act)
                    self._judge(step, act)

    def _judge(self, step: Step, act: Act) -> None:
        goal = step.goal
        if act.target == goal.target:
            if verdict := RULES[goal.kind].judge(self._stage, goal, act):
                self._conclude(step, verdict)
                return
            # A goal that this very act has met must not see the tick's later acts as out of turn.
            if attempts(goal, act):
                self._watch(step)
                return
        self._check_turn(step, act)

    def _check_turn(self, step: Step, act: Act) -> None:
        goals = (step.goal, step.prepare.goal) if step.prepare else (step.goal,)
        if any(attempts(goal, act) for goal in goals):
            return
        if act.verb == "grab":
            spec = self._stage.objects.get(act.target)
            if act.target == step.tool or any(act.target == goal.target for goal in goals):
                return
            if spec and spec.tool:
                if step.tool:
                    self._narrator.mistake("toolError", object=act.target, required=step.tool)
                return
        for later in self._pack.steps[self.log.progress.index + 1 :]:
            if attempts(later.goal, act):
                self._narrator.mistake(
                    "sequenceError", object=act.target, reason="laterStep", attempted=later.id
                )
                return

    def _obey(self, seat: int, command: float, option: int) -> None:
        progress, question = self.log.progress, self.log.progress.question
        if (step := progress.step) is None:
            return
        if direction := _SKIPS.get(command):
            if progress.crew.instructs(seat) and progress.may_skip(direction):
                self._skip(step, direction)
        elif command == Command.HINT and not progress.hinted:
            self.log.write("hintUsed", step=step.id)
            self._arm()
        elif command == Command.ANSWER and question and 0 <= option < len(question.options):
            right = option == question.answer
            fields = {"question": question.id, "option": option, "correct": right}
            self.log.write("quizAnswered", step=step.id, **fields, cue="tap" if right else "fail")

    def _skip(self, step: Step, direction: Direction) -> None:
        self.log.write("instructorSkip", step=step.id, direction=direction, cue="tap")
        self._move_on(step, step.on_complete if direction == "forward" else ())

    def _watch(self, step: Step) -> None:
        """Looks at the goals that are states of the scene."""
        self._watch_preparation(step)
        if step.goal.kind == "quiz":
            verdict = None if self.log.progress.question else Verdict(True, {})
        elif step.goal.kind == "sequence":
            verdict = self._watch_robot(step)
        elif step.goal.kind == "wait":
            waited = self.log.now - self.log.progress.started >= step.goal.seconds - _ROUNDING
            verdict = Verdict(True, {}) if waited else None
        elif step.goal.kind == "plugin":
            verdict = Verdict(True, {}) if self._plugin_goal_met(step.goal) else None
        else:
            verdict = self._state(step.goal)
        if self.log.progress.redoing:
            if not verdict:
                self.log.write("stepReset", step=step.id)
        elif verdict:
            crew, goal = self.log.progress.crew, step.goal
            seat = crew.answerer if goal.kind == "quiz" else handler(self._stage, crew, goal.target)
            with self.log.by(seat):
                self._conclude(step, verdict)

    def _state(self, goal: Goal) -> Verdict | None:
        if goal.kind == "work":
            return Verdict(True, {}) if stands(goal, self.log.progress.values) else None
        return RULES[goal.kind].state(self._stage, goal)

    def _watch_robot(self, step: Step) -> Verdict | None:
        """A sequence that has ended short of the step fails the attempt: nothing can mend it."""
        progress, until = self.log.progress, step.goal.until
        ended = progress.robot_status != "running"
        if progress.robot_status == until or (
            until in progress.robot_states and until != "complete"
        ):
            return Verdict(True, {})
        if ended and progress.result.outcome == "incomplete":
            complete(self._stage.world, self.log, Result("failed", 0.0), cue="fail")
        return None

    def _watch_preparation(self, step: Step) -> None:
        if step.prepare:
            undone = not self._state(step.prepare.goal)
            if undone != self.log.progress.preparing:
                self.log.write("preparing" if undone else "prepared", step=step.id)
                self._arm()

    def _conclude(self, step: Step, verdict: Verdict) -> None:
        if not verdict.passed:
            self._narrator.mistake("stepFailed", object=step.goal.target, **verdict.fields)
            return
        self._watch_preparation(step)
        if step.prepare and step.prepare.violation and self.log.progress.preparing:
            self._narrator.mistake("safetyViolation", reason="unprepared")
        self.log.write("stepPassed", step=step.id, **verdict.fields, cue="confirm")
        self._move_on(step, step.on_complete)

    def _move_on(self, step: Step, actions: Sequence[Action]) -> None:
        for action in actions:
            react(action, step, self._stage, self.log)
        self._arm()
        if self.log.progress.step is None:
            self._finish()

    def _finish(self) -> None:
        pack, log = self._pack, self.log
        if pack.completion_event:
            log.write(pack.completion_event, trace=trace(pack, log.events))
        complete(self._stage.world, log, score(log.progress, log.events))

    def _arm(self) -> None:
        arm(self._stage, self.log.progress, self._guided)
