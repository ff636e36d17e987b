"""What a frame is drawn from, besides the world."""

from dataclasses import dataclass, field

from drillbay.components.input import Input
from drillbay.kernels.rotation import Frame, Quat, to_world
from drillbay.kernels.vector import Vec

_OUTWARDS, _INWARDS, _UP, _DOWN = 0.94, 0.7, 0.77, 0.96  # rad


@dataclass(frozen=True)
class Eye:
    """A camera in pack coordinates, looking along its -Z."""

    position: Vec
    orientation: Quat
    fov: tuple[float, float, float, float]
    """Angles to the left, right, top and bottom edges, as OpenXR has them: left is negative."""


def eye_pair(head: Frame) -> tuple[Eye, Eye]:
    """A typical headset's: 64 mm apart, and each sees further outwards than towards the nose."""
    left, right = (to_world(head, (x, 0.0, 0.0)) for x in (-0.032, 0.032))
    return (
        Eye(left, head[1], (-_OUTWARDS, _INWARDS, _UP, -_DOWN)),
        Eye(right, head[1], (-_INWARDS, _OUTWARDS, _UP, -_DOWN)),
    )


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
    discovering: bool = False
    """Every hotspot that can be worked glows."""
    vignette: float = 0.0
    """From 0 to 1: how far the edges of the view are darkened, for comfort while moving."""
    fade: float = 0.0
    """From 0 to 1: how far all of the view is darkened, because the head is against a wall."""
    still: bool = False
    """The trainee has asked for reduced motion, so no cue flashes, pulses or bobs."""
    watching: bool = False
    """The viewer is not this seat's player, whose head is then drawn too, from `sim.input`."""
