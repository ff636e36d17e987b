"""How far an attempt has got. It follows from the events alone, so a record can rebuild it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from drillbay.formats.pack import Goal, Pack, Question, Step
from drillbay.formats.scene import Text
from drillbay.formats.team import Team
from drillbay.scenario.crew import Crew
from drillbay.scenario.equipment.values import Values
from drillbay.scenario.events import Event

Direction: TypeAlias = Literal["back", "forward"]

_NOTICES = frozenset(
    {"stepPassed", "stepFailed", "sequenceError", "toolError", "safetyViolation", "quizAnswered"}
    | {"blocked", "reactionLoop"}
)


@dataclass(frozen=True)
class Result:
    outcome: Literal["passed", "failed", "incomplete"] = "incomplete"
    score: float | None = None
    parts: tuple[tuple[str, float | None], ...] = ()
    """Each of the score's parts, from 0 to 100, or None where the pack does not measure it."""
    reached_floor_ml: float | None = None
    """None in a pack with no leak."""


class Progress:
    def __init__(self, pack: Pack, events: Iterable[Event] = (), team: Team = ()) -> None:
        self.pack, self.crew = pack, Crew(team)
        self.index = 0
        """Of the current step. It equals the number of steps once all have passed."""
        self.started = 0.0
        """When the current step began, or the attempt ended."""
        self.preparing = False
        """The current step's preparation is still to do."""
        self.hinted = False
        self.redoing = False
        """The instructor has gone back to the step, and its goal has yet to be undone."""
        self.answers: list[int] = []
        self.states: dict[str, str] = {}
        """What `setState` actions gave to objects."""
        self.notices: list[Event] = []
        """What the trainee is told of, oldest first: passes, failures, errors and quiz answers."""
        self.result = Result()
        self.robot_states: list[str] = []
        """Those that the pack's sequence has entered, in order."""
        self.robot_status = "running"
        self.values = Values(pack.installation)
        for event in events:
            self.apply(event)

    @property
    def step(self) -> Step | None:
        return self.pack.steps[self.index] if self.index < len(self.pack.steps) else None

    @property
    def place(self) -> dict[str, str]:
        """The fields by which an event says where the trainee was. It is empty after the end."""
        return {"step": step.id} if (step := self.step) else {}

    @property
    def goal(self) -> Goal | None:
        """What to do now: the step's preparation while that is open, then its own goal."""
        if (step := self.step) is None:
            return None
        return step.prepare.goal if self.preparing and step.prepare else step.goal

    @property
    def instruction(self) -> Text:
        if (step := self.step) is None:
            return Text()
        return step.prepare.instruction if self.preparing and step.prepare else step.instruction

    @property
    def question(self) -> Question | None:
        """The question to answer now, during a quiz step."""
        step, quiz = self.step, self.pack.quiz
        if step is None or step.goal.kind != "quiz" or len(self.answers) >= len(quiz):
            return None
        return quiz[len(self.answers)]

    @property
    def skipped(self) -> int:
        """The steps of a step module that an instructor passed over, and that have no pass."""
        if self.pack.mission or self.pack.procedure:
            return 0
        passed = {event.fields["step"] for event in self.notices if event.type == "stepPassed"}
        return sum(step.id not in passed for step in self.pack.steps[: self.index])

    def may_skip(self, direction: Direction) -> bool:
        """Whether the pack lets an instructor leave the open step that way."""
        if self.pack.strict or self.pack.sequence or self.result.outcome != "incomplete":
            return False
        return direction == "forward" or self.index > 0

    def apply(self, event: Event) -> None:
        fields = event.fields
        if event.type in _NOTICES and fields.get("by") != "reaction":
            self.notices.append(event)
        self.values.apply(event)
        self.crew.apply(event)
        match event.type:
            case "stepPassed":
                self._move(1, event.t)
            case "instructorSkip" if not self.pack.procedure:
                self._move(1 if fields["direction"] == "forward" else -1, event.t)
            case "stepReset":
                self.redoing = False
            case "preparing" | "prepared":
                self.preparing = event.type == "preparing"
            case "hintUsed":
                self.hinted = True
            case "quizAnswered":
                self.answers.append(fields["option"])
            case "stateChanged":
                self.states[fields["object"]] = fields["state"]
            case "stateEntered":
                self.robot_states.append(fields["state"])
            case "sequenceEnded":
                self.robot_status = fields["status"]
            case "scenarioComplete":
                self.started, parts = event.t, tuple(fields["parts"].items())
                spill = fields.get("reached_floor_ml")
                self.result = Result(fields["outcome"], fields["score"], parts, spill)

    def _move(self, steps: int, now: float) -> None:
        self.index += steps
        self.started, self.preparing, self.hinted, self.redoing = now, False, False, steps < 0
        if self.redoing and self.pack.steps[self.index].goal.kind == "quiz":
            self.answers.clear()
