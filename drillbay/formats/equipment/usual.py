"""What each kind of hotspot is like, where its author does not say."""

from collections.abc import Callable
from typing import NamedTuple

from drillbay.formats.equipment.types import Binding, Hotspot, HotspotKind, Transform
from drillbay.formats.equipment.values import TRUE
from drillbay.formats.scene import Color, Material, Shape
from drillbay.kernels.rotation import swing
from drillbay.kernels.scalar import PI
from drillbay.kernels.vector import ZERO, Vec, Y, Z

GREEN, AMBER, RED = (0.1, 0.9, 0.25), (1.0, 0.65, 0.05), (1.0, 0.1, 0.08)
LED_COLORS: tuple[tuple[str, Color], ...] = (
    (TRUE, GREEN),
    ("ok", GREEN),
    ("warning", AMBER),
    ("failed", RED),
    ("low", RED),
)

_SIZES: dict[HotspotKind, Vec] = {
    "toggle": (0.16, 0.2, 0.02),
    "switch": (0.04, 0.07, 0.03),
    "button": (0.04, 0.04, 0.03),
    "bay": (0.11, 0.05, 0.02),
    "port": (0.04, 0.04, 0.02),
    "dial": (0.06, 0.06, 0.03),
    "pin": (0.04, 0.04, 0.04),
    "lever": (0.04, 0.04, 0.14),
    "led": (0.018, 0.018, 0.006),
    "display": (0.16, 0.06, 0.006),
    "screen": (0.48, 0.27, 0.01),
    "gauge": (0.12, 0.12, 0.02),
    "sight_glass": (0.03, 0.2, 0.02),
}
_BLACK = Material((0.1, 0.11, 0.12))
_GREY = Material((0.62, 0.65, 0.68))
_WHITE = Material((0.93, 0.93, 0.92))
_STEEL = Material((0.73, 0.75, 0.78), metal=0.7, rough=0.4)
_RED = Material((0.76, 0.1, 0.09), rough=0.4)
_YELLOW = Material((0.95, 0.74, 0.05))
_BLUE = Material((0.16, 0.45, 0.85))
_OUTWARD = swing(Y, Z)


class _Look(NamedTuple):
    shapes: tuple[Shape, ...]
    """They fill the hotspot's box, so that a ray at its middle meets them."""
    pose: Callable[[float], Transform]
    """From 0, in the first state, to 1 in the last."""
    pivot: Vec = ZERO
    seconds: float = 0.3


def usual_size(kind: HotspotKind) -> Vec:
    return _SIZES.get(kind, (0.06, 0.06, 0.02))


def look_of(hotspot: Hotspot) -> tuple[tuple[Shape, ...], Binding | None]:
    """The shapes of one that can be picked, and how they move."""
    x, y, z = hotspot.size
    if hotspot.kind not in _LOOKS:
        # It stops short of the front of the box, where the reading is drawn.
        return (_box((x, y, 0.8 * z), _BLACK, (0.0, 0.0, -0.1 * z)),), None
    look = _LOOKS[hotspot.kind](x, y, z)
    poses = tuple((value, look.pose(share)) for value, share in _shares(hotspot))
    return look.shapes, Binding(hotspot.key, poses, look.pivot, look.seconds)


def _shares(control: Hotspot) -> list[tuple[str, float]]:
    """How far along its travel it stands at each value."""
    if control.sets is not None:
        return [(control.sets, 1.0)]
    states = sorted(control.states) if control.is_two_state else control.states
    return [(state, place / max(len(states) - 1, 1)) for place, state in enumerate(states)]


def _box(size: Vec, material: Material, position: Vec = ZERO) -> Shape:
    return Shape("box", size, material, position)


def _drum(radius: float, depth: float, material: Material, z: float = 0.0) -> Shape:
    return Shape("cylinder", (radius, depth), material, (0.0, 0.0, z), _OUTWARD)


def _door(x: float, y: float, z: float) -> _Look:
    handle = _box((0.08 * x, 0.3 * y, z), _BLACK, (0.38 * x, 0.0, 0.5 * z))
    shapes, hinge = (_box((x, y, z), _GREY), handle), (-0.5 * x, 0.0, 0.5 * z)
    return _Look(shapes, lambda share: Transform(rotation=(0.0, -1.75 * share, 0.0)), hinge, 0.6)


def _rocker(x: float, y: float, z: float) -> _Look:
    """Its ridge points up when it is on."""
    ridge = _box((0.9 * x, 0.22 * y, z), _WHITE, (0.0, 0.0, 0.5 * z))
    shapes, axle = (_box((x, y, z), _BLACK), ridge), (0.0, 0.0, -0.5 * z)
    return _Look(shapes, lambda share: Transform(rotation=(0.4 - 0.8 * share, 0.0, 0.0)), axle, 0.1)


def _button(x: float, y: float, z: float) -> _Look:
    cap = _drum(0.5 * x, z, _BLUE) if x == y else _box((x, y, z), _BLUE)
    return _Look((cap,), lambda share: Transform((0.0, 0.0, -0.4 * z * share)), seconds=0.08)


def _drawer(x: float, y: float, z: float) -> _Look:
    """Its tray lies in the body, behind the box."""
    deep = 1.5 * min(x, y)
    tray = _box((0.92 * x, 0.8 * y, deep), _STEEL, (0.0, 0.0, -0.5 * (z + deep)))
    handle = _box((0.7 * x, 0.22 * y, 0.5 * z), _STEEL, (0.0, -0.2 * y, 0.7 * z))
    shapes = _box((x, y, z), _BLACK), handle, tray
    return _Look(shapes, lambda share: Transform((0.0, 0.0, deep * share)), seconds=0.5)


def _socket(x: float, y: float, z: float) -> _Look:
    """The plug waits on its back, in the body, and half a turn brings it out at once."""
    wide = min(x, y)
    hole = _box((0.6 * x, 0.6 * y, 1.05 * z), _BLACK)
    plug = _box((0.55 * x, 0.55 * y, 0.6 * wide), _BLUE, (0.0, 0.0, -0.5 * z - 0.3 * wide))
    bend, end = -0.5 * z - wide, -0.5 * z - 0.11 * wide
    path = ZERO, (0.0, 0.0, bend), (0.0, -1.1 * y, bend), (0.0, -1.1 * y, end)
    cable = Shape("tube", (0.11 * wide, 0.4 * wide), _BLUE, points=path)
    shapes = _box((x, y, z), _GREY), hole, plug, cable
    return _Look(
        shapes, lambda share: Transform(rotation=(0.0, PI * (share > 0.0), 0.0)), ZERO, 0.0
    )


def _knob(x: float, y: float, z: float) -> _Look:
    """It turns clockwise, through a third of a turn in all."""
    radius = 0.5 * min(x, y)
    grip = _box((0.45 * radius, 1.9 * radius, 0.6 * z), _BLACK, (0.0, 0.0, 0.2 * z))
    mark = _box((0.2 * radius, 0.7 * radius, 0.6 * z), _WHITE, (0.0, 0.55 * radius, 0.23 * z))
    shapes = _drum(radius, 0.6 * z, _GREY, -0.2 * z), grip, mark
    return _Look(shapes, lambda share: Transform(rotation=(0.0, 0.0, PI * (1 - 2 * share) / 3)))


def _ring_pull(x: float, y: float, z: float) -> _Look:
    radius = 0.5 * min(x, y)
    ring = Shape("torus", (0.82 * radius, 0.18 * radius), _YELLOW, (0.0, 0.0, 0.35 * z))
    bar = _box((1.7 * radius, 0.25 * radius, 0.1 * z), _STEEL, (0.0, 0.0, 0.35 * z))
    shapes = ring, bar, _drum(0.18 * radius, 1.7 * z, _STEEL, -0.5 * z)
    return _Look(shapes, lambda share: Transform((0.0, 0.0, 1.2 * z * share)))


def _stick(x: float, y: float, z: float) -> _Look:
    """It stands out of the body, and is thrown upwards."""
    radius = 0.5 * min(x, y)
    knob = Shape("sphere", (radius,), _RED, (0.0, 0.0, 0.5 * z - radius))
    shapes, root = (_drum(0.5 * radius, 0.8 * z, _STEEL, -0.1 * z), knob), (0.0, 0.0, -0.5 * z)
    return _Look(shapes, lambda share: Transform(rotation=(0.6 - 1.2 * share, 0.0, 0.0)), root)


_LOOKS: dict[HotspotKind, Callable[[float, float, float], _Look]] = {
    "toggle": _door,
    "switch": _rocker,
    "button": _button,
    "bay": _drawer,
    "port": _socket,
    "dial": _knob,
    "pin": _ring_pull,
    "lever": _stick,
}
