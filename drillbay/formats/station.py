"""A mission's controls, and the test console that some of them may be mounted on."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from drillbay.formats.scene import PanelSpec, Scene, Shape, Text
from drillbay.kernels.rotation import Frame

ControlKind: TypeAlias = Literal["rotary", "breaker", "valve", "gauge"]
DialKind: TypeAlias = Literal["psi", "ng", "bus"]

SWITCHES = ("selector", "breaker", "generator", "engine", "bleed")
"""What `bind` can name, in the order of the plant model's links."""
BUTTON_COLUMN = 0.27
"""The share of a screen's width that its buttons take."""


@dataclass(frozen=True)
class ControlSpec:
    """It faces its object's +Z, and its base is at z = 0. All but a gauge are toggles."""

    id: str
    """Its object's, which is the part that stays still."""
    kind: ControlKind
    label: Text
    on: Text
    off: Text
    value: float = 0.0
    """What a gauge shows, from 0 to 1, where no effect drives it."""
    plate: bool = True
    labels: bool = True


@dataclass(frozen=True)
class HandleSpec:
    """The part of a control that moves."""

    shapes: tuple[Shape, ...]
    angles: tuple[float, float] = (0.0, 0.0)
    """About the control's Z, when off and when on."""
    lifts: tuple[float, float] = (0.0, 0.0)
    """Along it, likewise."""


@dataclass(frozen=True)
class DialSpec:
    id: DialKind
    name: Text
    unit: Text
    range: tuple[float, float]
    band: tuple[float, float] | None
    """The normal readings, as shares of the range."""


class DialPlace(NamedTuple):
    dial: DialSpec
    frame: Frame
    """Of the middle of its face, in the world."""
    radius: float


@dataclass(frozen=True)
class Engraving:
    """The writing on a plate: a name, and under it what the thing does."""

    name: Text
    function: Text
    frame: Frame
    """Of the middle of the plate's face, in the world."""
    width: float
    height: float


@dataclass(frozen=True)
class ConsoleSpec:
    """Its cabinet is an object of the scene, and its screen is one of the scene's panels."""

    dials: tuple[DialPlace, ...] = ()
    engravings: tuple[Engraving, ...] = ()
    screen: str = ""
    """That panel's id. Its buttons are laid out in a column on the right."""
    switches: tuple[str, ...] = ("",) * len(SWITCHES)
    """The id of each of `SWITCHES`, or ""."""


@dataclass(frozen=True)
class StationSpec:
    controls: tuple[ControlSpec, ...] = ()
    console: ConsoleSpec | None = None

    def screen_in(self, scene: Scene) -> PanelSpec | None:
        id = self.console and self.console.screen
        return next((panel for panel in scene.panels if panel.id == id), None)


def mirrored(screen: PanelSpec) -> PanelSpec:
    """With its buttons on the other side."""
    buttons = (replace(each, centre=(-each.centre[0], each.centre[1])) for each in screen.buttons)
    return replace(screen, buttons=tuple(buttons))
