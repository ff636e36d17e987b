"""A loaded pack: a scene, and the one goal vocabulary that every format compiles to."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from drillbay.formats.equipment.installation import Installation
from drillbay.formats.equipment.values import SWITCHED, Address
from drillbay.formats.plugin import Plugged, PluginStamp
from drillbay.formats.scene import Cue, Scene, Text
from drillbay.formats.sequence import SequenceSpec, State
from drillbay.kernels.vector import ZERO, Vec

if TYPE_CHECKING:
    from drillbay.formats.facility.procedure import Procedure
    from drillbay.formats.mission import Mission

GoalKind: TypeAlias = Literal[
    "poke", "toggle", "grab", "place", "inspect", "quiz", "rotate", "bleed", "verify",
    "collect", "seal", "throw", "catch", "sequence", "wait", "plugin", "apply", "turn", "window",
    "work", "visit", "take", "release", "move", "use",
]  # fmt: skip
SCORE_PARTS = ("sequence", "time", "hints", "tools", "safety", "quiz")


@dataclass(frozen=True)
class Goal:
    """What a step asks for.

    | kind | is met when | reads |
    |---|---|---|
    | poke | `target` is pressed | |
    | toggle | `target` is in `state` | `state` |
    | grab | `target` is in a hand | |
    | place | `target` has snapped into `zone` | `zone` |
    | inspect | a ray or the gaze has stayed on `target` | `seconds` |
    | quiz | every question is answered | |
    | rotate | the hinge `target` is within `tolerance` of `angle` | `angle`, `tolerance` |
    | bleed | `line`, whose bleed valve is `target`, is under `below` bar | `line`, `below` |
    | verify | `target` is pressed while `line` is under `below` bar | `line`, `below` |
    | collect | the vessel `target` holds at least `mass` kg | `mass` |
    | seal | `lid` has closed `target`, which it does only on at least `mass` kg | `lid`, `mass` |
    | throw | `target` has flown from a hand to at least `rise` m above it | `rise` |
    | catch | a hand takes `target` on its way down from such a flight | `rise` |
    | sequence | the pack's robot has entered the state `until` | `until` |
    | wait | its step has been open for `seconds` | `seconds` |
    | plugin | `custom`, a `drillbay.Goal` of the plugin named `plugin`, says so | |
    | apply | the held `tool` touches `target` | `tool` |
    | turn | `tool` has turned `target` by `turns`, right-handed about its axis | `tool`, `turns` |
    | window | its task has been answered in the mission's window | |
    | work | `target` is worked, and leaves `address` at `value`, if there is one | |
    | visit | the head is over `zone` of the floor plan | `zone` |
    | take | `target` is taken, or without one, any unit of `type` | `type` |
    | release | `target` is put down | |
    | move | `target`, or without one anything, is put down near `position` | `zone`, `radius` |
    | use | a tool of `category` has brought `address`, at `target`, to `value` | `category` |
    """

    kind: GoalKind
    target: str = ""
    zone: str = ""
    state: bool = True
    seconds: float = 2.0
    angle: float = 0.0
    tolerance: float = 0.05
    line: str = ""
    below: float = 0.0
    mass: float = 0.0
    lid: str = ""
    rise: float = 0.0
    until: State = "complete"
    plugin: str = ""
    custom: Any = None
    tool: str = ""
    turns: float = 0.0
    torque: bool = False
    """The last turn ends with a torque wrench's click."""
    address: Address | None = None
    """With no key, any control of the unit that is no part of it, or a click on `target`."""
    value: str | None = None
    blocked: bool = False
    """It is met by working `target` while a rule holds it back, as in trying a lockout."""
    type: str = ""
    category: str = ""
    position: Vec = ZERO
    radius: float = 0.0
    """On the floor plan."""

    @property
    def switched(self) -> bool | None:
        """The state in which it leaves a control that has two."""
        return self.state if self.kind == "toggle" else SWITCHED.get(self.value or "")


@dataclass(frozen=True)
class Action:
    """What happens when a step passes.

    | kind | does |
    |---|---|
    | animate | starts (`state` "on") or stops ("off") the motion of `target` |
    | setState | gives `target` the `state` that results report for it |
    | emit | logs an event whose type is `event` |
    | say | shows `text` |
    | sound | plays `cue`, from `target` if there is one |
    """

    kind: Literal["animate", "setState", "emit", "say", "sound"]
    target: str = ""
    state: str = ""
    event: str = ""
    text: Text = Text()
    cue: Cue = "confirm"


@dataclass(frozen=True)
class Preparation:
    """What should be so before a step's goal. The step prompts for it, and never waits for it."""

    goal: Goal
    """One that is a state of the scene: toggle, grab, place, rotate, bleed, collect or seal."""
    instruction: Text
    violation: Text = Text()
    """If given, passing the step without it is a safety violation with this text."""


@dataclass(frozen=True)
class Step:
    id: str
    goal: Goal
    title: Text = Text()
    instruction: Text = Text()
    hint: Text = Text()
    highlight: tuple[str, ...] = ()
    """Ids of objects, zones, panels or buttons, beside the goal's own."""
    tool: str | None = None
    time_target: float | None = None
    points: float = 10.0
    prepare: Preparation | None = None
    on_complete: tuple[Action, ...] = ()

    @property
    def goals(self) -> tuple[Goal, ...]:
        """Its preparation's, if it has one, then its own."""
        return (self.prepare.goal, self.goal) if self.prepare else (self.goal,)


@dataclass(frozen=True)
class Question:
    id: str
    text: Text
    options: tuple[Text, ...]
    answer: int
    points: float = 1.0


@dataclass(frozen=True)
class Scoring:
    pass_mark: float = 70.0
    weights: tuple[float, ...] = (25.0, 15.0, 10.0, 15.0, 20.0, 15.0)
    """In the order of `SCORE_PARTS`."""


@dataclass(frozen=True)
class PackSource:
    """All that is needed to load the same pack again. An attempt stores it."""

    name: str = ""
    """The file's name, for messages."""
    text: str = ""
    overrides: tuple[str, ...] = ()
    """Each `KEY=VALUE` of `--set`, in order."""
    plugins: tuple[PluginStamp, ...] = ()
    """In the order in which they run."""
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    """Its models and other files, under the names that `ModelFiles.used` gives them."""


@dataclass(frozen=True)
class Pack:
    """A scene and its steps, loaded and checked. To the Python API, only its `id` is open."""

    id: str
    scene: Scene
    steps: tuple[Step, ...]
    title: Text = Text()
    summary: Text = Text()
    quiz: tuple[Question, ...] = ()
    scoring: Scoring = Scoring()
    duration_min: float | None = None
    tags: tuple[str, ...] = ()
    strict: bool = False
    """A later step's hinge or zone does not work until that step is reached."""
    completion_event: str | None = None
    """The type of an event that is logged once, with the trace, when the last step passes."""
    sequence: SequenceSpec | None = None
    source: PackSource = PackSource()
    sources: tuple[tuple[str, str], ...] = ()
    """The path of each physical parameter that is not assumed, and where its value comes from."""
    plugins: tuple[Plugged, ...] = ()
    mission: "Mission | None" = None
    """With one, `steps` are those of its tasks, and it decides their order and the score."""
    installation: Installation = field(default_factory=Installation)
    procedure: "Procedure | None" = None
    """Of a facility. It decides the order of `steps`, and the score."""

    @property
    def has_models(self) -> bool:
        return any(shape.kind == "model" for spec in self.scene.objects for shape in spec.shapes)

    def __repr__(self) -> str:
        return f"<Pack {self.id!r}>"
