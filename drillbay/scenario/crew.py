"""Who is there, and what each last handled. It follows from the events alone."""

from typing import NamedTuple

from drillbay.formats.mission import INSTRUCTOR
from drillbay.formats.team import Team
from drillbay.scenario.events import Event

PERSONAL_EVENTS = frozenset(
    {
        *("grabbed", "released", "snapped", "poked", "turnStarted", "latched", "vented", "sealed"),
        *("worked", "blocked", "toolUsed", "selected", "zoneEntered", "noteAdded", "torqueClick"),
        *("stepPassed", "stepFailed", "stepSkipped", "taskUndone", "phaseCompleted", "refused"),
        *("sequenceError", "toolError", "safetyViolation", "proceduralError", "roleRefused"),
        *("criticalWarning", "criticalFailure", "hintUsed", "demoShown", "assistUsed"),
        *("quizAnswered", "answered", "tabOpened", "viewChanged"),
        *("instructorSkip", "instructorMark", "playerLeft", "playerRejoined"),
    }
)
"""In a team's attempt these name the seat, as `player`, of whoever caused them."""


class Mark(NamedTuple):
    t: float
    delta: int
    note: str
    player: int


class Crew:
    """It has no members where a lone trainee plays."""

    def __init__(self, team: Team = ()) -> None:
        self.team = team
        self.away: set[int] = set()
        self.marks: list[Mark] = []
        self.handled: dict[str, int] = {}
        """The seat that last took, let go of or pressed each thing."""
        self.answerer: int | None = None
        """Of the quiz's last question."""

    @property
    def present(self) -> set[str]:
        """The roles of those who are not away."""
        return {member.role for seat, member in enumerate(self.team) if seat not in self.away}

    def instructs(self, seat: int) -> bool:
        return bool(self.team) and self.team[seat].role == INSTRUCTOR

    def marked(self, score: float) -> float:
        """With the instructors' points."""
        return round(min(max(score + sum(mark.delta for mark in self.marks), 0.0), 100.0), 1)

    def apply(self, event: Event) -> None:
        fields = event.fields
        if not self.team or event.type not in PERSONAL_EVENTS or "player" not in fields:
            return
        seat = fields["player"]
        match event.type:
            case "playerLeft":
                self.away.add(seat)
            case "playerRejoined":
                self.away.discard(seat)
            case "instructorMark":
                self.marks.append(Mark(event.t, fields["delta"], fields["note"], seat))
            case "quizAnswered":
                self.answerer = seat
            case "grabbed" | "released" | "poked" | "assistUsed":
                self.handled[fields["object"]] = seat
