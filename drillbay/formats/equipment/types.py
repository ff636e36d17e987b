"""A type of equipment. Its origin is on the floor or wall that bears it, and its front is +Z."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, get_args

from drillbay.formats.equipment.values import FALSE, TRUE, number_in
from drillbay.formats.scene import Color, Marking, Shape, Text
from drillbay.kernels.rotation import UPRIGHT, Frame
from drillbay.kernels.vector import ZERO, Vec

ControlKind: TypeAlias = Literal[
    "toggle", "switch", "button", "bay", "port", "dial", "pin", "lever"
]
ReadingKind: TypeAlias = Literal["led", "display", "screen", "gauge", "sight_glass", "state"]
HotspotKind: TypeAlias = ControlKind | ReadingKind
CONTROLS: tuple[HotspotKind, ...] = get_args(ControlKind)
KINDS: tuple[HotspotKind, ...] = (*CONTROLS, *get_args(ReadingKind))
Settings: TypeAlias = tuple[tuple[str, str], ...]
"""Keys of one unit, each with a value. As a condition, all of them must be so."""

_OPPOSITES = (
    (TRUE, FALSE), ("on", "off"), ("open", "closed"), ("opened", "shut"), ("pressed", "released"),
    ("pushed", "unpressed"), ("lifted", "lowered"), ("raised", "down"), ("up", "down"),
    ("connected", "disconnected"), ("plugged", "unplugged"), ("removed", "inserted"),
    ("pulled", "in place"), ("ejected", "installed"), ("out", "seated"), ("locked", "unlocked"),
    ("running", "stopped"), ("started", "stopped"), ("activated", "deactivated"),
    ("active", "inactive"), ("discharged", "ready"), ("used", "unused"),
)  # fmt: skip
_WORDS = {
    word: value for pair in _OPPOSITES for word, value in zip(pair, (TRUE, FALSE), strict=True)
}
# As an electrician has it: an open breaker passes no current.
_SWITCH_WORDS = _WORDS | {"open": FALSE, "opened": FALSE, "tripped": FALSE, "closed": TRUE}


class Transform(NamedTuple):
    """How a piece stands in one state, in its own axes and about its pivot."""

    position: Vec = ZERO
    rotation: Vec = ZERO
    """XYZ Euler angles, which change evenly on the way."""
    visible: bool = True


@dataclass(frozen=True)
class Binding:
    key: str
    transforms: tuple[tuple[str, Transform], ...]
    """By value. At any other value, the piece is as it was authored."""
    pivot: Vec = ZERO
    seconds: float = 0.3

    def at(self, value: str) -> Transform:
        return next((each for when, each in self.transforms if when == value), Transform())


@dataclass(frozen=True)
class Requirement:
    """Its hotspot changes only while `key` is `value`."""

    key: str
    value: str
    to: str | None = None
    """With one, only a change to this value is held back."""
    event: str = ""
    message: Text = Text()


@dataclass(frozen=True)
class Source:
    """Another key of the same unit, from which a value follows."""

    key: str
    values: tuple[tuple[str, str], ...] = ()

    def gives(self, value: str) -> str:
        return dict(self.values).get(value, value)


@dataclass(frozen=True)
class ToolUse:
    """What a tool of `category` does to a hotspot.

    | effect | the value is |
    |---|---|
    | attach | set, and the tool stays there until it is taken off again |
    | measure | set while the tool touches |
    | set | set, and kept |
    """

    category: str
    effect: Literal["attach", "measure", "set"] = "set"
    value: str = TRUE
    reads: Source | None = None
    """With one, it gives the value."""


@dataclass(frozen=True)
class Hotspot:
    """A control or a reading. Those of one unit that share a key share its value."""

    key: str
    kind: HotspotKind
    label: Text = Text()
    part: str = ""
    """With one, it belongs to the object whose id is the unit's, a hyphen and this."""
    alias: str = ""
    """Its `property`: a second name, within its part."""
    frame: Frame = (ZERO, UPRIGHT)
    """In the unit's frame. It faces its own +Z."""
    size: Vec = (0.04, 0.04, 0.02)
    shapes: tuple[Shape, ...] = ()
    """In its own frame."""
    binding: Binding | None = None
    carrier: str = ""
    """The key of the moving piece that it rides on."""
    default: str = FALSE
    states: tuple[str, ...] = ()
    """A control goes from each to the next. A reading with none takes any text."""
    sets: str | None = None
    """With one, working the control always gives this value."""
    momentary: bool = False
    behind: str = ""
    """The key of the door or cover that must be open for a trainee to work it."""
    requires: tuple[Requirement, ...] = ()
    active_when: Settings = ()
    visible_when: Settings = ()
    follows: Source | None = None
    tool: ToolUse | None = None
    events: tuple[tuple[str, str], ...] = ()
    """For a value, the event that a change to it raises."""
    pick_event: str = ""
    colors: tuple[tuple[str, Color], ...] = ()
    """Of an LED, by value. At any other value it is dark."""
    power: str = ""
    """The key that must be on for a gauge to read."""
    range: tuple[float, float] = (0.0, 100.0)
    unit: str = ""
    enabled: bool = True
    """If not, only a placement that asks for it has it."""
    whole: bool = False
    """It stands for all of its unit. While it is active, no other part takes input."""

    @property
    def is_control(self) -> bool:
        return self.kind in CONTROLS

    @property
    def is_picked(self) -> bool:
        return self.is_control or bool(self.pick_event)

    @property
    def is_two_state(self) -> bool:
        return sorted(self.states) == [FALSE, TRUE]

    def meant(self, word: str) -> str:
        """The value that a word such as "open" stands for here."""
        if not self.is_two_state:
            return word
        return (_SWITCH_WORDS if self.kind == "switch" else _WORDS).get(word.casefold(), word)

    def number_for(self, value: str) -> float | None:
        """On its scale. Where that is in another unit, "75%" is a share of it."""
        number, (low, high) = number_in(value), self.range
        if number is not None and value.rstrip().endswith("%") and self.unit != "%":
            return low + (high - low) * number / 100.0
        return number

    def after(self, value: str) -> str:
        """What working it makes of `value`."""
        if self.sets is not None:
            return self.sets
        place = self.states.index(value) if value in self.states else -1
        return self.states[(place + 1) % len(self.states)] if self.states else value


def leading(hotspots: Iterable[Hotspot]) -> dict[str, Hotspot]:
    """Of several with one key, the first control, or else the first."""
    found: dict[str, Hotspot] = {}
    for each in hotspots:
        if each.key not in found or (each.is_control and not found[each.key].is_control):
            found[each.key] = each
    return found


def states_of(sharing: list[Hotspot]) -> list[str]:
    """Of those with one key. It is empty where any value will do."""
    deciding = [each for each in sharing if each.is_control] or sharing
    if not all(each.states for each in deciding):
        return []
    return list(dict.fromkeys(state for each in deciding for state in each.states))


@dataclass(frozen=True)
class MovingPart:
    """Shapes that a value moves, and that nobody works directly."""

    shapes: tuple[Shape, ...]
    """In the unit's frame, as is the binding's pivot."""
    binding: Binding


@dataclass(frozen=True)
class OwnReaction:
    """Between two keys of one unit."""

    when: tuple[str, str]
    then: tuple[str, str]


@dataclass(frozen=True, eq=False)
class EquipmentType:
    id: str
    label: Text
    shapes: tuple[Shape, ...]
    description: Text = Text()
    moving: tuple[MovingPart, ...] = ()
    markings: tuple[Marking, ...] = ()
    hotspots: tuple[Hotspot, ...] = ()
    reactions: tuple[OwnReaction, ...] = ()
    commands: tuple[tuple[str, Settings], ...] = ()
    """What a host can ask of it by name."""
    saved: tuple[str, ...] | None = None
    """The keys that its snapshot holds, unless that is all of them."""
    snapshot_version: int = 1
    variants: tuple[tuple[str, str], ...] = ()
    """By name, the files of the models that can stand in for its own shapes."""
    model: str = ""
    """The file that its shapes come from, if one stands in."""
    group: str = ""
    """Its `equipmentType`, such as "tools"."""
    tags: tuple[str, ...] = ()
    mount: str = "floor"
    tool_category: str = ""
    grabbable: bool = False
    mass: float | None = None

    @property
    def fits_a_belt(self) -> bool:
        return self.group == "tools" or "ppe" in self.tags or self.mount == "equipment"

    @cached_property
    def events(self) -> tuple[str, ...]:
        """The names of those that it raises itself."""
        names: list[str] = []
        for each in self.hotspots:
            names += (name for _, name in each.events)
            names += (each.pick_event, *(rule.event for rule in each.requires))
        return tuple(filter(None, dict.fromkeys(names)))

    @cached_property
    def usual(self) -> tuple[Hotspot, ...]:
        return tuple(each for each in self.hotspots if each.enabled)
