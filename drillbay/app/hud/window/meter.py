"""How far a nut has been turned."""

from functools import lru_cache

from drillbay.app.hud.window import look, phrases
from drillbay.app.hud.window.look import INNER, MARGIN, SMALL, WIDTH
from drillbay.app.hud.words import Voice
from drillbay.formats.mission import Task
from drillbay.scenario.mission.progress import MissionProgress
from drillbay.scenario.mission.tools import turns_done
from drillbay.scenario.stage import Stage
from drillbay.ui import theme
from drillbay.ui.figures import exact
from drillbay.ui.panel import Face
from drillbay.ui.sheet import END, Rect, Sheet, Style

_HEIGHT, _FIGURES = 44.0, 230.0
METER_ROOM = look.block(Sheet(WIDTH), _HEIGHT + look.GAP)
"""The blank block that it covers."""


def turning(progress: MissionProgress) -> Task | None:
    """The open task that the meter is for."""
    tasks = (task for task in (progress.task, *progress.open) if task)
    return next((task for task in tasks if task.goal.kind == "turn"), None)


def meter(stage: Stage, task: Task, say: Voice) -> Face:
    """It lies over the window, which need not be drawn again at each tooth of the ratchet."""
    eighths = int(8 * turns_done(stage, task) + 0.02)
    return _meter(eighths / 8, abs(task.goal.turns), say)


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
