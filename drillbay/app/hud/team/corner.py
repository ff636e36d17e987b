"""What a team keeps in view: that the microphone is open, and in a window two buttons."""

import math
from functools import lru_cache

from drillbay.app.hud.choices import Microphone, Screen
from drillbay.app.hud.facility.look import CORNER, GAP, SMALL
from drillbay.app.hud.team import phrases, signs
from drillbay.app.hud.team.roster import Hearing, Roster
from drillbay.app.hud.words import Voice
from drillbay.kernels.rotation import Frame, to_world
from drillbay.ui import theme, widgets
from drillbay.ui.direction import isolate
from drillbay.ui.panel import ON_TOP, Face, Panel
from drillbay.ui.sheet import Rect, Sheet, Style

_HALF_HEIGHT, _DISTANCE, _EDGE = math.tan(math.radians(35.0)), 0.5, 10.0
_PIXEL = _HALF_HEIGHT * _DISTANCE / 400
"""Metres: one pixel of a window 800 high."""
_IN_A_HEADSET, _HEADSET_PIXEL = (0.22, -0.2, -0.5), 0.00075  # m: low, aside, and before any menu
_SWITCH, _BUTTON, _HEIGHT, _LINE = 158.0, 72.0, 32.0, 24.0
_TEXT = Style(14.5, bold=True)


class Corner:
    """It is fixed to the head, so that no turn or menu can hide an open microphone."""

    def __init__(self, roster: Roster, headset: bool, foot: float) -> None:
        """`foot` is the height, in pixels, of what lies along the bottom of a window already."""
        self.panels: list[Panel] = []
        self._roster, self._headset, self._foot = roster, headset, foot
        self._across = 1.6 * _HALF_HEIGHT
        self._placed: object = None

    @property
    def targets(self) -> list[Panel]:
        return [panel for panel in self.panels if panel.face.hits]

    def fit(self, fov: tuple[float, float, float, float]) -> None:
        self._across = math.tan(fov[1])

    def update(self, head: Frame, menu_open: bool) -> None:
        roster, say, face = self._roster, self._roster.say, None
        if not (self._headset or menu_open):
            heard = (s.name for s in roster.seats if s.state == "speaking" and not s.muted)
            face = _buttons(roster.microphone, tuple(heard), say)
        elif roster.microphone == "on":
            face = _sign(say)
        if (placed := (face, head, self._across)) == self._placed:
            return
        (x, y, z), scale = _IN_A_HEADSET, _HEADSET_PIXEL
        if not self._headset:
            x, z, scale = self._across * _DISTANCE - _EDGE * _PIXEL, -_DISTANCE, _PIXEL
            y = (self._foot + GAP - 400) * _PIXEL
        frame = to_world(head, (-x if say.rtl else x, y, z)), head[1]
        self._placed, self.panels = placed, [Panel(face, frame, scale, lead=ON_TOP)] if face else []


def _switch(sheet: Sheet, rect: Rect, microphone: Hearing, say: Voice) -> None:
    on = microphone == "on"
    sheet.box(rect, signs.ON_AIR if on else theme.RAISED, 6)
    signs.microphone(sheet, (rect.x + 18, rect.centre[1]), 9, theme.TEXT, on)
    room = rect._replace(x=rect.x + 34, width=rect.width - 38)
    sheet.label(say(phrases.MICROPHONE[microphone]), room, _TEXT)


@lru_cache(maxsize=2)
def _sign(say: Voice) -> Face:
    """Like the buttons, it has its origin at the foot of its trailing edge."""
    sheet = Sheet(_SWITCH, say.rtl)
    _switch(sheet, Rect(0, 0, _SWITCH, _HEIGHT), "on", say)
    return sheet.face(_HEIGHT, (sheet.width, _HEIGHT))


@lru_cache(maxsize=64)
def _buttons(microphone: Hearing, speakers: tuple[str, ...], say: Voice) -> Face:
    sheet, y = Sheet(_BUTTON + _SWITCH + 3 * GAP, say.rtl), GAP
    for name in speakers:
        signs.loudspeaker(sheet, (GAP + 12, y + _LINE / 2 - 2), 8, theme.GOOD, True)
        room = Rect(GAP + 28, y - 2, sheet.width - 2 * GAP - 28, _LINE)
        sheet.label(isolate(name), room, Style(SMALL + 1))
        y += _LINE
    team = Rect(GAP, y, _BUTTON, _HEIGHT)
    widgets.button(sheet, Screen.TEAM, say(phrases.TEAM), team, _TEXT.size)
    switch = team._replace(x=_BUTTON + 2 * GAP, width=_SWITCH)
    _switch(sheet, switch, microphone, say)
    sheet.hit(Microphone.SWITCH, switch)
    height = y + _HEIGHT + GAP
    widgets.card(sheet, height, CORNER)
    return sheet.face(height, (sheet.width, height))
