"""Where cards and menus stand."""

import math
from collections.abc import Sequence

from drillbay.formats.scene import Scene
from drillbay.kernels.rotation import UPRIGHT, Frame, about, multiply, rotate, to_world
from drillbay.kernels.vector import FORWARD, X, Y, add, distance, dot, sub, unit
from drillbay.ui.panel import MILLIMETRE, ON_TOP, Face, Panel

_CARD_TOP = (0.0, 0.27, -1.1)
"""From the standing eyes: behind the bench, and just inside the top of a view 20 degrees down."""
_FLAT_CARD_TOP = (0.0, 0.82, -1.2)
"""From the head. A screen shows too little to look round for a card, so it stays at the top."""
_CARD_LEAD = 0.4
"""Hands and held parts hide a card. Equipment that happens to stand where it is does not."""
_CARD_GAP = 0.012

_MENU_DISTANCE = 0.55
"""Within a fingertip's reach."""
_WINDOW_MENU_DISTANCE = 0.6
_MENU_DROP, _MENU_PITCH = 0.1, (-0.9, 0.1)
_LOST_COSINE, _LOST_DISTANCE = 0.2, 1.5


def card_stack(
    scene: Scene, faces: Sequence[Face], screen: Frame | None, tossed: bool
) -> list[Panel]:
    """Hangs each face under the one before: in the room, or before the head of a flat screen.

    There they cover all, except while something that was `tossed` is in the air.
    """
    top, lead = (add(scene.eyes, _CARD_TOP), UPRIGHT), _CARD_LEAD
    if screen:
        top, lead = (to_world(screen, _FLAT_CARD_TOP), screen[1]), 0.0 if tossed else ON_TOP
    y, panels = 0.0, []
    for face in faces:
        panels.append(Panel(face, (to_world(top, (0.0, y, 0.0)), top[1]), lead=lead))
        y += face.bounds.bottom * MILLIMETRE - _CARD_GAP
    return panels


class MenuPlace:
    """In a headset a menu opens before the eyes and then stays still, unless it is left behind."""

    def __init__(self, head_locked: bool) -> None:
        self._head_locked = head_locked
        self._frame: Frame | None = None
        self._rig: Frame | None = None
        self._shown: tuple[tuple[Face, ...], Frame] | None = None
        self._panels: list[Panel] = []

    def forget(self) -> None:
        self._frame = None

    def panels(self, faces: tuple[Face, ...], head: Frame, rig: Frame) -> list[Panel]:
        if self._head_locked:
            self._frame = to_world(head, (0.0, 0.0, -_WINDOW_MENU_DISTANCE)), head[1]
        elif self._frame is None or rig != self._rig or _out_of_sight(self._frame, head):
            self._frame, self._rig = _before(head), rig
        if (faces, self._frame) != self._shown:
            self._shown = faces, self._frame
            self._panels = [Panel(face, self._frame, lead=ON_TOP) for face in faces]
        return self._panels


def _before(head: Frame) -> Frame:
    """Level from side to side, however the head is tilted."""
    x, y, z = rotate(head[1], FORWARD)
    pitch = min(max(math.atan2(y, math.hypot(x, z)) - _MENU_DROP, _MENU_PITCH[0]), _MENU_PITCH[1])
    facing = multiply(about(Y, math.atan2(-x, -z)), about(X, pitch))
    return to_world((head[0], facing), (0.0, 0.0, -_MENU_DISTANCE)), facing


def _out_of_sight(menu: Frame, head: Frame) -> bool:
    ahead = dot(unit(sub(menu[0], head[0])), rotate(head[1], FORWARD))
    return ahead < _LOST_COSINE or distance(menu[0], head[0]) > _LOST_DISTANCE
