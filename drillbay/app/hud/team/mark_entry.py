"""The keyboard on which an instructor gives a mark, and the row that sets its points."""

from functools import lru_cache

from drillbay.app.hud import keyboard
from drillbay.app.hud.choices import NoteKey, Points
from drillbay.app.hud.facility import note_entry
from drillbay.app.hud.menus import MARGIN, TEXT
from drillbay.app.hud.team import phrases
from drillbay.app.hud.words import Voice
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

_HEIGHT, _KEY, _GAP = 38.0, 62.0, 6.0
FORM = note_entry.FORM._replace(
    title=phrases.MARK_ASK, accept=(NoteKey.ADD, phrases.GIVE), field_height=68, above=_HEIGHT + 10
)


def signed(points: float) -> str:
    """A mark keeps the sign on the left amid Arabic."""
    return f"\u200e{points:+g}".replace("-", "−") if points else "0"


@lru_cache(maxsize=32)
def points_row(points: int, say: Voice) -> Face:
    """It lies over the keyboard, and has the same origin. Less is on the left in Arabic too."""
    sheet = Sheet(keyboard.WIDTH - 2 * MARGIN, say.rtl, mirrored=False)
    far = sheet.width - 2 * _KEY - _GAP
    for x, change in ((0.0, -5), (_KEY + _GAP, -1), (far, 1), (far + _KEY + _GAP, 5)):
        rect = Rect(x, 0, _KEY, _HEIGHT)
        widgets.button(sheet, Points(change), signed(change), rect, TEXT + 3)
    color = theme.GOOD if points > 0 else theme.BAD if points < 0 else theme.TEXT
    room = Rect(0, 0, sheet.width, _HEIGHT).inset(2 * (_KEY + _GAP), 0)
    sheet.label(say.fill(phrases.POINTS, signed(points)), room, Style(22, color, True, CENTRE))
    return sheet.face(_HEIGHT, (sheet.width / 2, FORM.height / 2 - FORM.field.y + FORM.above))
