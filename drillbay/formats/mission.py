"""A mission as its pack describes it: phases of tasks, and the rules that they are done under."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from drillbay.formats.effects import Effects
from drillbay.formats.pack import Goal, Step
from drillbay.formats.scene import Color, Text
from drillbay.formats.station import StationSpec

Difficulty: TypeAlias = Literal["guided", "assessment"]
TaskKind: TypeAlias = Literal["view", "check", "choice", "selectDocument", "confirm", "goal"]

PHASES = (
    "BRIEFING", "DOCUMENT_CHECK", "SAFETY_SETUP", "EVIDENCE_REVIEW", "HYPOTHESIS_SELECTION",
    "TEST_PLANNING", "COMPONENT_INSPECTION", "DIAGNOSIS", "CORRECTIVE_ACTION",
    "POST_MAINTENANCE_TEST", "DOCUMENTATION", "QC_REVIEW",
)  # fmt: skip
DEBRIEF, COMPLETED, FAILED_CRITICAL = "DEBRIEF", "COMPLETED", "FAILED_CRITICAL"
TECHNICIAN, QC, INSTRUCTOR = "technician", "qc", "instructor"
ROLES = (TECHNICIAN, "technician2", "teamLeader", QC, INSTRUCTOR)
CATEGORIES = {
    "safety": 25.0, "diagnostic": 25.0, "reference": 20.0, "execution": 15.0,
    "documentation": 10.0, "time": 5.0,
}  # fmt: skip
"""Each one's weight, unless the pack gives it."""
SAFETY_GATES = ("energyIsolated", "calibrationValid")
PASS_CONDITIONS = {
    "rootCauseCorrect": "DIAGNOSIS",
    "opCheckComplete": "POST_MAINTENANCE_TEST",
    "documentationComplete": "DOCUMENTATION",
}
"""Each flag, and the phase that should set it."""
REASONING = {
    "hypothesis": ("HYPOTHESIS_SELECTION", 30.0),
    "test_method": ("TEST_PLANNING", 20.0),
    "root_cause": ("DIAGNOSIS", 30.0),
}
"""The ids of the choices that the diagnostic score reads, each with its phase and its weight."""
ANSWERS = 100
"""`Command.TASK` gives a task's number times this, plus its answer."""


@dataclass(frozen=True)
class Mode:
    id: str = "standard"
    label: Text = Text()
    minutes: float | None = None
    virtual_qc: bool = False
    """An inspector of the runtime's ticks and confirms what only QC may."""
    highlight: bool = True
    subtitles: bool = True
    """Each phase's objective is narrated in a subtitle as it begins."""
    participants: tuple[int, int] = (1, 6)
    """The least and the most. A lone trainee may always practise."""
    time_pressure: bool = False
    human_factors: bool = False
    past_stubs: bool = False
    """A stub is passed over, and does not end the mission."""


@dataclass(frozen=True)
class Rules:
    """Those of one difficulty."""

    label: Text
    hints: bool
    """Demonstrations play by themselves, and cost nothing."""
    prevent_unsafe: bool
    """An act that breaks a critical rule is undone, and no required task can be skipped."""
    reveal_correctness: bool
    critical_rules: bool
    """Breaking one ends the attempt, and does not only warn."""
    assists: bool


@dataclass(frozen=True)
class Role:
    id: str
    label: Text
    color: Color
    most: int = 1


USUAL_ROLES = (
    Role(ROLES[0], Text("Technician", "الفني"), (0.3, 0.65, 1.0)),
    Role(ROLES[1], Text("Second technician", "الفني الثاني"), (0.3, 0.8, 0.75)),
    Role(ROLES[2], Text("Team leader", "قائد الفريق"), (1.0, 0.75, 0.25)),
    Role(ROLES[3], Text("Quality control", "مراقبة الجودة"), (0.75, 0.55, 1.0)),
    Role(INSTRUCTOR, Text("Instructor", "المدرّب"), (0.85, 0.85, 0.85), 2),
)


@dataclass(frozen=True)
class Permit:
    """Who may do something. With no `roles`, anyone."""

    roles: tuple[str, ...] = ()
    fallback: str = ""
    """It acts where nobody holds any of `roles`."""


@dataclass(frozen=True)
class Critical:
    id: str
    when: Literal["interactBeforeFlag", "advanceWithoutFlag", "wrongChoice"]
    label: Text
    flag: str = ""
    targets: tuple[str, ...] = ()
    phase: str = ""
    """That may not be left without the flag. With none, no phase may."""
    from_phase: str = ""
    state: bool | None = None
    """Only putting a toggle into this state breaks it."""


@dataclass(frozen=True)
class Tab:
    id: str
    phase: str
    title: Text
    body: Text


@dataclass(frozen=True)
class Option:
    """One answer to a choice, or one document to select."""

    id: str
    label: Text
    right: bool
    feedback: Text = Text()
    flag: str = ""
    revision: Text = Text()
    applicability: Text = Text()


@dataclass(frozen=True, eq=False)
class Task:
    step: Step
    """Its title is the task's label, and its instruction the demonstration's subtitle."""
    phase: str
    number: int
    """In its phase, from 1."""
    index: int
    """Of its step in the pack's."""
    kind: TaskKind
    permit: Permit = Permit()
    optional: bool = False
    flag: str = ""
    lms: str = ""
    after: tuple[str, ...] = ()
    """The keys of the tasks that must be done first."""
    needs: tuple[str, ...] = ()
    """The flags that must be set first."""
    completes_phase: bool = False
    tab: int = -1
    """A view's index in the mission's tabs."""
    options: tuple[Option, ...] = ()
    must_be_right: bool = False
    critical: Critical | None = None
    """What a wrong pick breaks."""

    @property
    def id(self) -> str:
        """Another phase may use it again."""
        return self.step.id

    @property
    def key(self) -> str:
        return f"{self.phase}:{self.step.id}"

    @property
    def label(self) -> Text:
        return self.step.title

    @property
    def goal(self) -> Goal:
        return self.step.goal

    @property
    def place(self) -> dict[str, str]:
        """How an event names it."""
        return {"step": self.step.id, "phase": self.phase}

    @property
    def flags(self) -> tuple[str, ...]:
        """All that it can set."""
        return tuple(filter(None, (self.flag, *(option.flag for option in self.options))))


@dataclass(frozen=True, eq=False)
class Phase:
    id: str
    title: Text
    objective: Text = Text()
    stub: bool = False
    tasks: tuple[Task, ...] = ()
    advance: Permit | None = None
    """Who asks for the next phase."""
    lms_start: str = ""
    lms_complete: str = ""

    @property
    def sign_off(self) -> Task | None:
        """The first required task that ends it."""
        return next((t for t in self.tasks if t.completes_phase and not t.optional), None)

    @property
    def leaving(self) -> Permit:
        """Who may ask for the next phase. Unless the pack says, nobody skips another's sign-off."""
        return self.advance or (self.sign_off.permit if self.sign_off else Permit())


@dataclass(frozen=True, eq=False)
class Mission:
    phases: tuple[Phase, ...]
    tabs: tuple[Tab, ...]
    """Of all phases, in order."""
    modes: tuple[Mode, ...]
    mode: Mode
    """The one that is played."""
    guided: Rules
    assessment: Rules
    roles: tuple[Role, ...]
    criticals: tuple[Critical, ...]
    """Those of wrong choices included."""
    weights: tuple[float, ...]
    """In the order of `CATEGORIES`."""
    effects: Effects
    station: StationSpec | None
    disclaimer: Text = Text()
    reference_version: str = ""
    footprint: tuple[float, float] | None = None
    """The width and depth of floor that must be clear."""

    @property
    def tasks(self) -> tuple[Task, ...]:
        return tuple(task for phase in self.phases for task in phase.tasks)

    @property
    def played(self) -> tuple[Phase, ...]:
        """The phases that an attempt in this mode can reach."""
        stubs = [at for at, phase in enumerate(self.phases) if phase.stub]
        reached = self.phases[: stubs[0]] if stubs and not self.mode.past_stubs else self.phases
        return tuple(phase for phase in reached if not phase.stub)
