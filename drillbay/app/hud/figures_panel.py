"""The overlay: the figures of the last two seconds, in a window's corner or beside the work."""

import math
from typing import NamedTuple

from drillbay.app.hud.figures_face import WIDTH, FiguresFace
from drillbay.app.timing.figures import figures_of
from drillbay.app.timing.timeline import Timeline
from drillbay.components.input import Input
from drillbay.kernels.rotation import Frame, about, rotate, to_world
from drillbay.kernels.vector import FORWARD, Vec, Y, distance
from drillbay.ui.panel import ON_TOP, Face, Panel

_SHOWN, _EVERY = 2.0, 0.25  # s

_ASIDE = math.radians(38.0)
"""To the left of where the wearer faced, which is clear of the step card."""
_DISTANCE, _RISE, _LEAD = 0.8, 0.3, 0.4
"""Metres. Its top is `_RISE` above the eyes, so that it hangs over the work."""
_SCALE = _DISTANCE * math.radians(1.0) / 16.0
"""Metres to a unit of the face. Its text is then a degree high, as the step card's is."""
_LOST_TURN, _LOST_DISTANCE = math.radians(100.0), 0.6

_FLAT_DISTANCE = 0.5
_FLAT_PIXELS, _FLAT_MARGIN = 1040.0, 8.0
"""Units of the face in a window's height, and to its edges."""


class _Anchor(NamedTuple):
    """Where the panel was put, and how the wearer stood then."""

    panel: Frame
    rig: Frame
    head: Vec
    yaw: float


class FiguresPanel:
    """It has no button, so nothing that it does can reach the simulation."""

    def __init__(self, headset: bool, software: bool) -> None:
        self._headset, self._drawing = headset, FiguresFace(software)
        self._faces: tuple[Face, ...] = ()
        self._drawn_at = -math.inf
        self._anchor: _Anchor | None = None
        self._shown: tuple[tuple[Face, ...], Frame, float] | None = None
        self._panels: list[Panel] = []

    def panels(
        self, timeline: Timeline, player: Input, now: float, fov: tuple[float, ...] | None
    ) -> list[Panel]:
        """`now` is the display's time, and `fov` that of the last eye drawn."""
        if now - self._drawn_at >= _EVERY:
            self._drawn_at = now
            self._faces = self._drawing.faces(figures_of(timeline, _SHOWN), timeline)
        place = None
        if player.head_valid and self._headset:
            place = self._beside(player.head.frame, player.rig.frame), _SCALE
        elif player.head_valid and fov:
            place = _in_the_corner(player.head.frame, fov)
        if place and (self._faces, *place) != self._shown:
            self._shown, lead = (self._faces, *place), _LEAD if self._headset else ON_TOP
            self._panels = [Panel(face, *place, lead=lead) for face in self._faces]
        return self._panels

    def _beside(self, head: Frame, rig: Frame) -> Frame:
        """It stands still, until the wearer teleports, walks off or turns their back on it."""
        x, _, z = rotate(head[1], FORWARD)
        yaw, anchor = math.atan2(-x, -z), self._anchor
        if (
            anchor is None
            or rig != anchor.rig
            or distance(head[0], anchor.head) > _LOST_DISTANCE
            or abs(math.remainder(yaw - anchor.yaw, math.tau)) > _LOST_TURN
        ):
            facing = about(Y, yaw + _ASIDE)
            corner = to_world((head[0], facing), (-0.5 * WIDTH * _SCALE, _RISE, -_DISTANCE))
            self._anchor = anchor = _Anchor((corner, facing), rig, head[0], yaw)
        return anchor.panel


def _in_the_corner(head: Frame, fov: tuple[float, ...]) -> tuple[Frame, float]:
    left, _, top, bottom = (_FLAT_DISTANCE * math.tan(angle) for angle in fov)
    scale = (top - bottom) / _FLAT_PIXELS
    corner = left + _FLAT_MARGIN * scale, top - _FLAT_MARGIN * scale, -_FLAT_DISTANCE
    return (to_world(head, corner), head[1]), scale
