"""How far a nut has been turned. It also shows the click at its torque."""

import math
from functools import lru_cache

from drillbay.app.hud.window import look, phrases
from drillbay.app.hud.window.look import INNER, MARGIN, SMALL, WIDTH
from drillbay.app.hud.words import Voice
from drillbay.formats.mission import Task
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import ZERO
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.tools import turns_done
from drillbay.scenario.stage import Stage
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme, widgets
from drillbay.ui.figures import exact
from drillbay.ui.panel import ON_TOP, Face, Facing, Panel
from drillbay.ui.sheet import END, Rect, Sheet, Style

_HEIGHT, _FIGURES = 44.0, 230.0
METER_ROOM = look.block(Sheet(WIDTH), _HEIGHT + look.GAP)
"""The blank block that it covers."""
_CLICK_SECONDS = 1.2


class Turning:
    def __init__(self, sim: Simulation, progress: MissionProgress, say: Voice, flat: bool) -> None:
        self.task: Task | None = None
        """The open one that the meter is for."""
        self._stage, self._progress, self._say = Stage(sim.world, sim.cast), progress, say
        self._facing = Facing.SCREEN if flat else Facing.VIEWER
        self._click: list[Panel] = []
        self._clicked = -math.inf

    def catch_up(self) -> None:
        progress, say = self._progress, self._say
        turns = (task for task in (progress.task, *progress.open) if task)
        self.task = next((task for task in turns if task.goal.kind == "turn"), None)
        last = next(reversed(progress.done), None)
        if last and last.goal.torque:
            face = widgets.tag(say(phrases.CLICK), say.rtl, theme.GOOD, "tick", stem=24)
            row, self._clicked = self._stage.cast.rows[last.goal.target], progress.done[last]
            self._click = [Panel(face, (ZERO, UPRIGHT), 0.0018, row, self._facing, ON_TOP)]

    def click(self, time: float) -> list[Panel]:
        """Over the nut, for a moment."""
        shows = time - self._clicked < _CLICK_SECONDS and self._progress.running
        return self._click if shows else []

    def meter(self) -> Face | None:
        """It lies over the window, which need not be drawn again at each tooth of the ratchet."""
        if self.task is None:
            return None
        eighths = int(8 * turns_done(self._stage, self.task) + 0.02)
        return _meter(eighths / 8, abs(self.task.goal.turns), self._say)


@lru_cache(maxsize=128)
def _meter(turned: float, turns: float, say: Voice) -> Face:
    sheet = Sheet(WIDTH, say.rtl)
    sheet.box(Rect(MARGIN, 0, INNER, _HEIGHT), theme.ROW, 12)
    track = Rect(MARGIN + 16, _HEIGHT / 2 - 6, INNER - 32 - _FIGURES, 12)
    sheet.box(track, theme.EDGE, 6)
    if turned > 0.0:
        sheet.box(track._replace(width=track.width * min(turned / turns, 1.0)), theme.GOOD, 6)
    room = Rect(track.x + track.width + 8, 0, _FIGURES - 8, _HEIGHT)
    text = say.fill(phrases.TURNS_OF, exact(turned), exact(turns))
    sheet.label(text, room, Style(SMALL, bold=True, align=END))
    return look.block(sheet, _HEIGHT)
