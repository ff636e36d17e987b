"""How far a facility scenario has got. It follows from the events alone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from drillbay.formats.equipment.installation import CURRENT_ZONE, Unit
from drillbay.formats.equipment.values import Address
from drillbay.formats.facility.layout import Item
from drillbay.formats.facility.procedure import Narrative, ProcedureStep
from drillbay.formats.pack import Pack
from drillbay.formats.team import Team
from drillbay.scenario.events import Event
from drillbay.scenario.grading.grade import Grade, grade
from drillbay.scenario.progress import Direction, Progress

Outcome: TypeAlias = Literal["completed", "failed", "skipped"]
ENDINGS: dict[str, Outcome] = {
    "stepPassed": "completed",
    "stepFailed": "failed",
    "stepSkipped": "skipped",
}
MISTAKES = ("proceduralError", "sequenceError")
FADE_SECONDS = 1.0
_NOTICES = ("stepSkipped", "proceduralError")


@dataclass(frozen=True)
class Visit:
    """One entry of the path history."""

    index: int
    outcome: Outcome
    started: float
    ended: float
    reason: str
    branch: str | None
    """The condition of the rule that matched."""


class Note(NamedTuple):
    t: float
    text: str
    player: int | None = None
    """Its writer's seat, in a team."""


class ProcedureProgress(Progress):
    """`index` is that of the open step, wherever the branches have led."""

    def __init__(self, pack: Pack, events: Iterable[Event] = (), team: Team = ()) -> None:
        assert pack.procedure is not None
        self.procedure = pack.procedure
        self._indices = {step.id: index for index, step in enumerate(pack.steps)}
        self.path: list[Visit] = []
        self.visits = Counter[int]()
        self.mistakes = 0
        self.notes: list[Note] = []
        self.sounds: dict[str, float] = {}
        """When each began that has not been stopped. A one-shot may have run out."""
        self.narrative: Narrative | None = None
        self.narrated = 0.0
        self.carried: dict[str, None] = {}
        """The units in the hands and the inventory, in the order in which they were taken."""
        self.taken_for: dict[str, int] = {}
        """The step that each unit has passed by being taken, until it is put back or down."""
        self.fetched = ""
        """What the last step that asked for an item was passed with, until a step has used it."""
        self.hung: dict[str, tuple[str, str]] = {}
        """The object that each unit hangs on, and the key of the hotspot."""
        self.hung_for: dict[str, int] = {}
        """The step that each has passed by hanging there."""
        self.used_for: dict[Address, int] = {}
        """The step that each value has passed as a tool's work, since it last changed."""
        self.answered: set[Address] = set()
        """The controls that have passed a step, since each last changed."""
        self.slips: dict[Address, str] = {}
        """How each control stood before it was worked by mistake."""
        self._worked: dict[str, tuple[Address, str]] = {}
        self._holders = Counter[str]()
        super().__init__(pack, events, team)

    @property
    def open(self) -> ProcedureStep | None:
        steps = self.procedure.steps
        return steps[self.index] if self.index < len(steps) else None

    @property
    def zone(self) -> str:
        return self.values[CURRENT_ZONE]

    @cached_property
    def grade(self) -> Grade | None:
        """Of a build that is walked with its rules."""
        build = self.procedure.build
        return grade(build, self.procedure.layout) if build else None

    @cached_property
    def failing(self) -> tuple[Item, ...]:
        """What any rule finds at fault, even in a step that passes."""
        steps = self.grade.steps if self.grade else ()
        ids = {id for step in steps for finding in step.findings for id in finding.failing}
        return tuple(item for item in self.procedure.layout.items if item.id in ids)

    @property
    def loads(self) -> tuple[str, ...]:
        """The items of which the open step asks for one to be moved. With none, any will do.

        One that names no item means those that steps have just named to be taken.
        """
        if (goal := self.goal) is None or goal.kind != "move":
            return ()
        if goal.target:
            return (goal.target,)
        before = (
            self.pack.steps[v.index].goal for v in self.path[::-1] if v.outcome == "completed"
        )
        lately = takewhile(lambda each: each.kind in ("take", "visit"), before)
        units = self.pack.installation.by_id
        taken = (each.target for each in lately if each.target not in ("", goal.zone))
        named = [id for id in taken if "ppe" not in units[id].type.tags]
        return tuple(filter(None, (*named, self.fetched))) if named else ()

    def is_to_deliver(self, unit: Unit) -> bool:
        """Whether the open step asks for this item of the belt to be put down. PPE is worn."""
        goal = self.goal
        asked = goal is not None and goal.kind == "move" and (goal.target or self.fetched)
        return asked == unit.id and "ppe" not in unit.type.tags

    def may_skip(self, direction: Direction) -> bool:
        """Only over an optional step. Its branches alone lead back."""
        return direction == "forward" and self.open is not None and self.open.optional

    def narrative_opacity(self, now: float) -> float:
        if self.narrative is None:
            return 0.0
        if self.narrative.stop not in ("auto", "timed"):
            return 1.0
        return min(
            max(1.0 - (now - self.narrated - self.narrative.seconds) / FADE_SECONDS, 0.0), 1.0
        )

    def apply(self, event: Event) -> None:
        kind, fields, index, started = event.type, event.fields, self.index, self.started
        super().apply(event)
        if kind in _NOTICES:
            self.notices.append(event)
        self.mistakes += kind in MISTAKES
        if fields.get("reason") == "wrongControl" and fields.get("object") in self._worked:
            self.slips.setdefault(*self._worked[fields["object"]])
        if kind in ENDINGS:
            self.index = index
            self._leave(event, started)
        match kind:
            case "stepStarted":
                self.index, self.started, self.hinted = (
                    self._indices[fields["step"]],
                    event.t,
                    False,
                )
                self.visits[self.index] += 1
            case "scenarioComplete":
                self.index = len(self.pack.steps)
            case "soundStarted":
                self.sounds[fields["sound"]] = event.t
            case "soundStopped":
                self.sounds.pop(fields["sound"], None)
            case "narrated":
                told = self.procedure.narratives[fields["narrative"]]
                self.narrative, self.narrated = told if told.text else None, event.t
            case "narrationEnded":
                self.narrative = None
            case "noteAdded":
                self.notes.append(Note(event.t, fields["text"], fields.get("player")))
            case "worked" if "key" in fields:  # It is logged before the change that it makes.
                address = Address(fields["object"], fields["key"])
                self._worked[fields["target"]] = address, self.values[address]
            case "hotspotChanged":
                address = Address(fields["object"], fields["key"])
                self.used_for.pop(address, None)
                self.answered.discard(address)
            case "grabbed":
                id = fields["object"]
                self._holders[id] += 1
                self.carried[id] = None
                self.hung.pop(id, None)
                self.hung_for.pop(id, None)
            case "released":
                id = fields["object"]
                self._holders[id] = max(self._holders[id] - 1, 0)
                if not self._holders[id]:
                    self.carried.pop(id, None)
                if "key" in fields:
                    self.hung[id] = fields["to"], fields["key"]
                elif id not in self.carried and fields.get("to") != "inventory":
                    self.taken_for.pop(id, None)

    def _leave(self, event: Event, started: float) -> None:
        fields, index = event.fields, self._indices[event.fields["step"]]
        reason = fields.get("reason", "")
        began = event.t if reason == "retryLimit" else started
        self.path.append(
            Visit(index, ENDINGS[event.type], began, event.t, reason, fields.get("branch"))
        )
        if event.type != "stepPassed":
            return
        goal = self.pack.steps[index].goal
        if goal.kind in ("use", "move", "release"):
            self.fetched = ""
        if goal.kind == "take":
            self.taken_for[fields["object"]], self.fetched = index, fields["object"]
        elif goal.kind == "use" and "object" in fields:
            self.hung_for[fields["object"]] = index
        elif goal.kind == "use" and goal.address:
            self.used_for[goal.address] = index
        elif goal.address:
            self.slips.pop(goal.address, None)
            self.answered.add(goal.address)
