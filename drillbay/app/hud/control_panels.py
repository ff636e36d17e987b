"""The faces of a pack's own control panels. The simulation presses their buttons."""

import numpy as np

from drillbay.app.hud.words import Voice
from drillbay.components.pick import Button, Pointer
from drillbay.components.visual import Visual
from drillbay.formats.scene import ButtonSpec, PanelSpec
from drillbay.kernels.rotation import to_world
from drillbay.render.presence import is_guided
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme, widgets
from drillbay.ui.panel import MILLIMETRE, Face, Panel
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

_ON, _PRESSED, _HIGHLIGHT, _HOVER = 1, 2, 4, 8


class ControlPanels:
    def __init__(self, sim: Simulation, say: Voice, keys_of: PanelSpec | None = None) -> None:
        """It draws every panel but a console's screen, or else only the buttons of `keys_of`."""
        self._sim, self._say = sim, say
        scene, station = sim.pack.scene, sim.pack.mission and sim.pack.mission.station
        screen = station and station.screen_in(scene)
        self._items: list[tuple[PanelSpec, ButtonSpec | None]] = (
            [(keys_of, button) for button in keys_of.buttons]
            if keys_of
            else [
                (p, button)
                for p in scene.panels
                if p is not screen
                for button in (None, *p.buttons)
            ]
        )
        self.in_use = False
        """A button is pressed, pointed at or highlighted."""
        rows = [sim.cast.rows[(button or panel).id] for panel, button in self._items]
        self._rows = np.array(rows, np.intp)
        self._drawn: dict[tuple[int, int], Panel] = {}
        self._seen: object = None
        self._panels: list[Panel] = []

    def panels(self) -> list[Panel]:
        if not self._items:
            return self._panels
        world, rows = self._sim.world, self._rows
        buttons, pointers = world.table(Button), world.table(Pointer)
        on, pressed = buttons["on"][rows], buttons["pressed"][rows] > 0
        highlight = world.table(Visual)["highlight"][rows]
        if not is_guided(self._sim):
            highlight[:] = 0
        pointed = [
            column.item(hand)
            for hand in self._sim.cast.hands
            if pointers["valid"].item(hand)
            for column in (pointers["target"], pointers["touching"])
        ]
        seen = (on.tobytes(), pressed.tobytes(), highlight.tobytes(), pointed)
        if seen != self._seen:
            hover = (rows[:, None] == pointed).any(axis=1)
            states = on * _ON + pressed * _PRESSED + highlight * _HIGHLIGHT + hover * _HOVER
            self._seen, self._panels = seen, list(map(self._panel, enumerate(states.tolist())))
            self.in_use = bool((states > _ON).any())
        return self._panels

    def _panel(self, key: tuple[int, int]) -> Panel:
        if key not in self._drawn:
            (panel, button), state = self._items[key[0]], key[1]
            x, y = button.centre if button else (0.0, 0.0)
            face = _button(button, state, self._say) if button else _plate(panel, state, self._say)
            position = to_world((panel.position, panel.orientation), (x, y, 0.0))
            self._drawn[key] = Panel(face, (position, panel.orientation))
        return self._drawn[key]


def _plate(panel: PanelSpec, state: int, say: Voice) -> Face:
    sheet, height = Sheet(panel.width / MILLIMETRE, say.rtl), panel.height / MILLIMETRE
    tops = [button.centre[1] + button.size[1] / 2 for button in panel.buttons]
    header = height / 2 - max(tops, default=-panel.height / 2) / MILLIMETRE
    size = min(0.5 * header, 0.085 * sheet.width)
    room = Rect(0.05 * sheet.width, 0.04 * header, 0.9 * sheet.width, 0.96 * header)
    if size > 0:
        sheet.label(say(panel.title), room, Style(size, bold=True, align=CENTRE))
    whole, lit = Rect(0, 0, sheet.width, height), state & _HIGHLIGHT
    sheet.ground(whole, theme.CARD, 2)
    sheet.ground(whole, theme.ACCENT if lit else theme.EDGE, 2, outline=2.5 if lit else 1.2)
    return sheet.face(height)


def _button(button: ButtonSpec, state: int, say: Voice) -> Face:
    width, height = button.size[0] / MILLIMETRE, button.size[1] / MILLIMETRE
    sheet, room = Sheet(width, say.rtl, mirrored=False), Rect(0, 0, width, height)
    unit, toggle = min(height, 0.4 * width), button.kind == "toggle"
    down = state & _PRESSED or (state & _ON and not toggle)
    # Not green, since the press may be refused.
    fill = theme.WHITE if down else theme.ACCENT if state & _HIGHLIGHT else theme.RAISED
    sheet.box(room, fill, 0.16 * unit)
    if state & _HOVER or fill == theme.RAISED:
        edge = (theme.WHITE, 0.07) if state & _HOVER else (theme.EDGE, 0.03)
        sheet.box(room, edge[0], 0.16 * unit, outline=edge[1] * unit)
    room = room.inset(0.15 * unit, 0.04 * height)
    if toggle:
        track = Rect(width - 0.95 * unit, height / 2 - 0.22 * unit, 0.8 * unit, 0.44 * unit)
        sheet.box(track, theme.INK, unit)
        if state & _ON:
            knob = (track.x + 0.58 * unit, height / 2)
            widgets.icon(sheet, "tick", knob, 0.18 * unit, theme.GOOD)
        else:
            sheet.disc((track.x + 0.22 * unit, height / 2), 0.15 * unit, theme.MUTED, 0.05 * unit)
        room = room._replace(width=room.width - 0.88 * unit)
    color = theme.TEXT if fill == theme.RAISED else theme.INK
    sheet.label(say(button.label), room, Style(0.46 * unit, color, True, CENTRE))
    return sheet.face(height)
