"""A strip under the step card: how much has been collected, or how high a throw has risen."""

from functools import lru_cache

from drillbay.app.hud import words
from drillbay.app.hud.step_card import BODY, CORNER, MARGIN, SMALL, WIDTH
from drillbay.app.hud.words import Voice
from drillbay.components.flight import Flight
from drillbay.components.vessel import Vessel
from drillbay.formats.scene import Text
from drillbay.sim.simulation import Simulation
from drillbay.ui import theme, widgets
from drillbay.ui.figures import exact, figure, under
from drillbay.ui.panel import Face
from drillbay.ui.sheet import END, Rect, Sheet, Style

_HEIGHT, _NAME, _FIGURES = 64.0, 150.0, 330.0
_MARK = 0.7  # of the bar: where the amount that is asked for lies


def meter(sim: Simulation, say: Voice) -> tuple[Face, ...]:
    """None for a goal that has no amount."""
    goal = sim.progress.goal
    if goal is None or not (goal.mass or goal.rise):
        return ()
    row = sim.cast.rows[goal.target]
    if goal.mass:
        name, unit, wanted = words.SAMPLE, words.GRAMS, 1000.0 * goal.mass
        value = 1000.0 * sim.world.view(row, Vessel).contents
    else:
        name, unit, wanted = words.RISE, words.CENTIMETRES, 100.0 * goal.rise
        flight = sim.world.view(row, Flight)
        value = 100.0 * flight.apex_rise if flight.thrown else 0.0
    decimals = int(wanted < 10.0)
    return (_strip(name, unit, under(value, wanted, decimals), wanted, decimals, say),)


@lru_cache(maxsize=64)
def _strip(name: Text, unit: Text, value: float, wanted: float, decimals: int, say: Voice) -> Face:
    sheet, color = Sheet(WIDTH, say.rtl), theme.GOOD if value >= wanted else theme.WARN
    sheet.label(say(name), Rect(MARGIN, 0, _NAME, _HEIGHT), Style(SMALL, theme.MUTED))
    bar = Rect(MARGIN + _NAME, _HEIGHT / 2 - 7, WIDTH - 2 * MARGIN - _NAME - _FIGURES, 14)
    sheet.box(bar, theme.RAISED, 4)
    if value > 0.0:
        sheet.box(bar._replace(width=bar.width * min(_MARK * value / wanted, 1.0)), color, 4)
    sheet.box(Rect(bar.x + _MARK * bar.width - 2, bar.y - 7, 4, 28), theme.MUTED, 2)
    amounts = (say.fill(unit, each) for each in (figure(value, decimals), exact(wanted)))
    room = Rect(WIDTH - MARGIN - _FIGURES, 0, _FIGURES, _HEIGHT)
    sheet.label(say.fill(words.AMOUNT_OF, *amounts), room, Style(BODY, color, True, END))
    widgets.card(sheet, _HEIGHT, CORNER)
    return sheet.face(_HEIGHT, (WIDTH / 2, 0))
