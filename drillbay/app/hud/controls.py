"""Shows the controls: beside each controller in a headset, and along the bottom of a window."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from drillbay.app.hud import words
from drillbay.app.hud.facility import phrases
from drillbay.app.hud.words import Voice
from drillbay.components.input import LEFT, Input
from drillbay.formats.scene import Text
from drillbay.kernels.rotation import UPRIGHT, Frame, rotate, to_world
from drillbay.kernels.vector import FORWARD, dot, sub, unit
from drillbay.render.presence import carries
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme, widgets
from drillbay.ui.panel import ON_TOP, Face, Facing, Panel
from drillbay.ui.sheet import Rect, Sheet, Style

Table: TypeAlias = Sequence[tuple[Text, Text]]
"""Controls, and what each does."""

INTRODUCTION_SECONDS = 12.0
# Metres below the eyes, and cosines from the gaze: where the labels come, and where they go.
_RAISED = (0.32, 0.38)
_LOOKED_AT = (math.cos(math.radians(18)), math.cos(math.radians(38)))

_WINDOW_HALF_HEIGHT = math.tan(math.radians(35))
_STRIP_DISTANCE = 0.5
_PIXEL = 2 * _WINDOW_HALF_HEIGHT * _STRIP_DISTANCE / 800
"""The strip's unit, in metres: one pixel of a window 800 high."""
_STRIP_WIDTH = 1050.0
"""It fits a 4:3 window."""


def button_tables(sim: Simulation, walks: bool) -> list[Table]:
    """This seat's: of the left controller, of the right, and of both."""
    if sim.procedure is None:
        return [*words.CONTROLLERS, words.BUTTON_MAP]
    tables = *phrases.CONTROLLERS[walks], phrases.BUTTON_MAP[walks]
    lacking = () if carries(sim) else phrases.INVENTORY
    return [[row for row in table if row not in lacking] for table in tables]


def keys_of_seat(sim: Simulation, controls: Table) -> Table:
    """A window's `controls`, less those of an inventory that is another player's."""
    if sim.inventory is None or carries(sim) or not controls:
        return controls
    from drillbay.devices.desktop import controls_for

    pack = sim.pack
    bare = replace(pack, installation=replace(pack.installation, units=()))
    lacking = set(controls_for(pack)).difference(controls_for(bare))
    return [row for row in controls if row not in lacking]


class ControllerLabels:
    def __init__(self, say: Voice, buttons: Sequence[Sequence[tuple[Text, Text]]]) -> None:
        """`buttons` has the left controller's, and then the right's."""
        self._faces = [_label(say, side, buttons[side]) for side in range(2)]
        self._looking = [False, False]

    def panels(self, player: Input, head: Frame, busy: Sequence[bool], now: float) -> list[Panel]:
        """A hand that is `busy` with a part shows none."""
        shown, gaze = [], rotate(head[1], FORWARD)
        for side, hand in enumerate(player.hands):
            was, self._looking[side] = self._looking[side], False
            if busy[side] or not hand.valid or hand.tracked:
                continue
            position = hand.grip.frame[0]
            offset = sub(position, head[0])
            if not math.isfinite(sum(offset)):
                continue
            looking = -offset[1] < _RAISED[was] and dot(unit(offset), gaze) > _LOOKED_AT[was]
            self._looking[side] = looking
            if looking or now < INTRODUCTION_SECONDS:
                face, frame = self._faces[side], (position, UPRIGHT)
                shown.append(Panel(face, frame, 0.00078, facing=Facing.VIEWER, lead=0.08))
        return shown


def _label(say: Voice, side: int, buttons: Sequence[tuple[Text, Text]]) -> Face:
    """It stands on the outer side of its controller, clear of the work between the hands."""
    sheet = Sheet(200, say.rtl)
    rows = [(say(keys), say(does)) for keys, does in buttons]
    height = widgets.key_table(sheet, rows, Rect(7, 7, sheet.width - 14, 0), 10.5) + 14
    widgets.card(sheet, height, 8)
    edge, out = (sheet.width, 1) if (side == LEFT) != sheet.mirrored else (0, -1)
    sheet.line((edge, height - 20), (edge + 25 * out, height - 10), 1, theme.ACCENT)
    sheet.disc((edge + 25 * out, height - 10), 2, theme.ACCENT)
    return sheet.face(height, (edge + 60 * out, height))


class ControlStrip:
    """Fixed to the camera."""

    def __init__(self, say: Voice, controls: Sequence[tuple[Text, Text]]) -> None:
        self._face = _strip([(say(keys), say(does)) for keys, does in controls], say.rtl)
        self.height = self._face.bounds.top + 6
        """From the bottom of the view, in pixels of a window 800 high."""
        self._head: Frame | None = None
        self._panels: list[Panel] = []

    def panels(self, head: Frame) -> list[Panel]:
        if head != self._head:
            bottom = (0.0, 6 * _PIXEL - _WINDOW_HALF_HEIGHT * _STRIP_DISTANCE, -_STRIP_DISTANCE)
            frame = (to_world(head, bottom), head[1])
            self._head, self._panels = head, [Panel(self._face, frame, _PIXEL, lead=ON_TOP)]
        return self._panels


def _strip(controls: list[tuple[str, str]], rtl: bool) -> Face:
    size, pitch, gap, margin = 13.0, 25.0, 14.0, 6.0
    ruler, room = Sheet(0, rtl), _STRIP_WIDTH - 2 * margin
    caps = [min(ruler.measure(keys, Style(size, bold=True)) + size, 300) for keys, _ in controls]
    notes = [min(ruler.measure(does, Style(size)), 600) for _, does in controls]
    widths = [cap + 5 + note + gap for cap, note in zip(caps, notes, strict=True)]
    # Rows of about one length look tidier than a full row over a short one.
    fair = sum(widths) / math.ceil(sum(widths) / room)
    places, x, row, widest = [], 0.0, 0, 0.0
    for width in widths:
        if x and (x + width > room or x >= fair):
            x, row = 0.0, row + 1
        places.append((margin + x, margin + row * pitch))
        x += width
        widest = max(widest, x)

    sheet = Sheet(widest + 2 * margin - gap / 2, rtl)
    for (keys, does), cap, note, (x, y) in zip(controls, caps, notes, places, strict=True):
        widgets.key_cap(sheet, keys, Rect(x, y, cap, pitch - 4), size)
        sheet.label(does, Rect(x + cap + 5, y, note, pitch - 4), Style(size))
    height = (row + 1) * pitch - 4 + 2 * margin
    widgets.card(sheet, height, 8)
    return sheet.face(height, (sheet.width / 2, height))
