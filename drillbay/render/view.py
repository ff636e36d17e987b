"""What a frame is drawn from, besides the world."""

from dataclasses import dataclass, field

from drillbay.components.input import Input
from drillbay.kernels.rotation import Quat
from drillbay.kernels.vector import Vec


@dataclass(frozen=True)
class Eye:
    """A camera in pack coordinates, looking along its -Z."""

    position: Vec
    orientation: Quat
    fov: tuple[float, float, float, float]
    """Angles to the left, right, top and bottom edges, as OpenXR has them: left is negative."""


@dataclass(frozen=True)
class TeleportArc:
    points: tuple[Vec, ...]
    """From the hand to where it lands."""
    allowed: bool


@dataclass
class View:
    player: Input
    """The newest head and hands, which are drawn as they are, ahead of the last tick."""
    blend: float = 1.0
    """How far the frame is from the tick before last to the last one, 0 to 1."""
    teleport: TeleportArc | None = None
    ray_lengths: tuple[float | None, float | None] = (None, None)
    """For each hand, the distance to a menu or card that its ray is on."""
    menu_open: bool = False
    """Guides are then left out, and hands are drawn over the menu, which nothing else hides."""
    hands_shown: tuple[bool, bool] = field(default=(True, True))
