"""What comes and goes in the middle of the view: notices, the visual cue and the narrator."""

from dataclasses import replace
from functools import lru_cache

from drillbay.app.hud import words
from drillbay.app.hud.choices import Order
from drillbay.app.hud.facility.look import BANNER, BODY, CORNER, MARGIN, TITLE, Column
from drillbay.app.hud.notices import COLORS, Notice
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.formats.facility.procedure import Narrative, Severity, StepAudio
from drillbay.formats.scene import Color
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

FLASH_SECONDS = 1.0
"""From one flash to the next. WCAG allows three a second."""
_SEVERITIES: dict[Severity, tuple[widgets.Icon, Color]] = {
    "normal": ("info", theme.ACCENT),
    "warning": ("warning", theme.WARN),
    "danger": ("warning", theme.BAD),
}
_ALARM_RED = (0.68, 0.06, 0.06)
_ALPHA = 7
"""Its column in a face's elements."""


def notice_card(notice: Notice, say: Voice) -> Face:
    column, color = Column(BANNER, say.rtl), COLORS[notice.sign]
    column.signed(notice.sign, color, notice.title, Style(BODY, color, bold=True))
    column.text(notice.body, Style(BODY), 90)
    column.y -= 3
    return column.face(color)


@lru_cache(maxsize=8)
def visual_cue(audio: StepAudio, lit: bool, say: Voice) -> Face:
    """A flash changes its ground, and never takes its words away."""
    sheet, (sign, color) = Sheet(BANNER, say.rtl), _SEVERITIES[audio.severity]
    ground = theme.CARD if not lit else _ALARM_RED if audio.severity == "danger" else color
    style = Style(TITLE, theme.ink_on(ground) if lit else color, True, CENTRE)
    height = 24 + sheet.paragraph(say(audio.message), Rect(54, 12, BANNER - 70, 130), style)
    whole = Rect(0, 0, BANNER, height)
    sheet.ground(whole, ground, CORNER)
    sheet.ground(whole, color, CORNER, outline=4)
    widgets.icon(sheet, sign, (30, height / 2), 14, theme.WHITE if lit else color)
    return sheet.face(height, (BANNER / 2, 0))


@lru_cache(maxsize=8)
def narration(narrative: Narrative, widest: float, closes: bool, say: Voice) -> Face:
    """Pale words between two rules, on black."""
    text, style = say(narrative.text), Style(TITLE, theme.PAPER, align=CENTRE)
    width = min(max(Sheet(0, say.rtl).measure(text, style) + 4 * MARGIN, BANNER), widest)
    sheet, room = Sheet(width, say.rtl), Rect(2 * MARGIN, 20, width - 4 * MARGIN, 220)
    y = 28 + sheet.paragraph(text, room, style)
    for level in (12, y):
        sheet.line((0.3 * width, level), (0.7 * width, level), 1, theme.WARN)
    if closes:
        button = Rect(width / 2 - 55, y + 10, 110, 32)
        widgets.button(sheet, Order(Command.DISMISS), say(words.CLOSE), button, 14.5)
        y = button.y + button.height
    sheet.ground(Rect(0, 0, width, y + 12), theme.INK, 4)
    return sheet.face(y + 12, (width / 2, 0))


def faded(face: Face, opacity: float) -> Face:
    if opacity >= 1.0:
        return face
    elements = face.elements.copy()
    elements[:, _ALPHA] *= opacity
    return replace(face, elements=elements)
