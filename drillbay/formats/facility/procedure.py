"""A scenario in a facility: its steps and branches, and what goes with them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from drillbay.formats.equipment.installation import Setting
from drillbay.formats.facility.builds import Build
from drillbay.formats.facility.layout import Layout
from drillbay.formats.facility.sounds import Sound
from drillbay.formats.pack import Step
from drillbay.formats.scene import Text
from drillbay.kernels.vector import Vec

Condition: TypeAlias = Literal[
    "step_completed", "step_failed", "step_skipped", "equipment_state", "time_exceeded", "always"
]
StopMode: TypeAlias = Literal["auto", "timed", "dismissable", "until_next_step", "persistent"]
Severity: TypeAlias = Literal["normal", "warning", "danger"]
PLAY, STOP = "play", "stop"


@dataclass(frozen=True)
class Branch:
    condition: Condition
    target: int | None
    """A step's index, or None for the end."""
    seconds: float = 0.0
    state: Setting | None = None


@dataclass(frozen=True)
class StepAudio:
    sound: str
    continues: bool = False
    timeout: float | None = None
    message: Text = Text()
    """With `severity`, the visual cue."""
    severity: Severity = "normal"


@dataclass(frozen=True)
class Reference:
    """Something that is named to the trainee, and not opened."""

    kind: Literal["video", "guide", "resource"]
    title: Text
    source: str = ""


@dataclass(frozen=True)
class ProcedureStep:
    step: Step
    optional: bool = False
    branches: tuple[Branch, ...] = ()
    group: Text = Text()
    audio: StepAudio | None = None
    references: tuple[Reference, ...] = ()

    def has(self, condition: Condition) -> bool:
        return any(branch.condition == condition for branch in self.branches)


@dataclass(frozen=True)
class Narrative:
    text: Text
    """With none, it clears the one before."""
    stop: StopMode = "auto"
    seconds: float = 8.0
    """For which an auto or timed one shows in full, before it fades."""


@dataclass(frozen=True)
class Ticket:
    subject: Text
    description: Text
    category: str
    priority: str
    due: str = ""


@dataclass(frozen=True)
class Procedure:
    """With no steps, the layout is only walked, and the attempt never ends by itself."""

    layout: Layout
    sounds: Mapping[str, Sound]
    narratives: tuple[Narrative, ...] = ()
    steps: tuple[ProcedureStep, ...] = ()
    retries: int = 3
    """How many times a step may be come back to."""
    hints: bool = True
    ticket: Ticket | None = None
    difficulty: str = ""
    """The author's label."""
    references: tuple[Reference, ...] = ()
    build: Build | None = None
    """The rules by which the layout is graded and marked."""
    cooperative: bool = False
    """A team may have an operator."""
    second_spawn: Vec | None = None
    """Where the operator starts, if not with the technician."""
