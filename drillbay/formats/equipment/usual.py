"""What each kind of hotspot is like, where its author does not say."""

from drillbay.formats.equipment.types import Binding, HotspotKind, Transform
from drillbay.formats.equipment.values import TRUE
from drillbay.formats.scene import Color, Material, Shape
from drillbay.kernels.vector import Vec

GREEN, AMBER, RED = (0.1, 0.9, 0.25), (1.0, 0.65, 0.05), (1.0, 0.1, 0.08)
LED_COLORS: tuple[tuple[str, Color], ...] = (
    (TRUE, GREEN),
    ("ok", GREEN),
    ("warning", AMBER),
    ("failed", RED),
    ("low", RED),
)


def usual_size(kind: HotspotKind) -> Vec:
    return (0.012, 0.012, 0.004) if kind == "led" else (0.06, 0.06, 0.02)


def usual_look(kind: HotspotKind, key: str, size: Vec) -> tuple[tuple[Shape, ...], Binding | None]:
    """The shapes of one that can be picked, and how they move."""
    pressed = Transform((0.0, 0.0, -0.4 * size[2]))
    return (Shape("box", size, Material((0.15, 0.16, 0.18))),), Binding(key, ((TRUE, pressed),))
