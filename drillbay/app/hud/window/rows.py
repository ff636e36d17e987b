"""The one kind of row that lists steps, options, references, roles and mistakes."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Literal, NamedTuple

from drillbay.app.hud.window import look
from drillbay.app.hud.window.look import BODY, INNER, MARGIN, SMALL, WIDTH, Button, Sign
from drillbay.formats.scene import Color
from drillbay.ui import theme
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Sheet, Style

TEXT_START = 58.0
"""From a row's leading edge."""
_PAD, _INDENT, _TALLEST_TEXT = 11.0, 26.0, 280.0
_GROUNDS = {"current": theme.CHOSEN, "plain": theme.ROW, "quiet": theme.RECESSED}


class Row(NamedTuple):
    sign: Sign
    color: Color
    """Of the sign."""
    label: str
    key: Hashable = None
    """What pressing it anywhere does."""
    tone: Literal["current", "plain", "quiet"] = "plain"
    details: tuple[tuple[str, Color], ...] = ()
    tags: tuple[tuple[str, Color], ...] = ()
    """Short words, each after a dot of its colour."""
    action: str = ""
    """A word for what `key` does or, with no key, a remark."""
    buttons: tuple[Button, ...] = ()
    indented: bool = False


@lru_cache(maxsize=1024)
def drawn(row: Row, rtl: bool) -> Face:
    sheet, current = Sheet(WIDTH, rtl), row.tone == "current"
    edge = MARGIN + _INDENT * row.indented
    start, end = edge + TEXT_START, MARGIN + INNER - 12
    middle = _PAD + BODY * sheet.leading / 2
    look.sign(sheet, row.sign, (edge + 30, middle), row.color)
    beside = _action(sheet, row, end, middle) if row.action else 0.0

    room = Rect(start, _PAD, end - start - beside, _TALLEST_TEXT)
    style = Style(BODY, theme.MUTED if row.tone == "quiet" else theme.TEXT, bold=current)
    y = _PAD + sheet.paragraph(row.label or " ", room, style)
    for text, color in row.details:
        y += sheet.paragraph(text, room._replace(y=y), Style(SMALL, color))
    y += _tags(sheet, row.tags, room._replace(y=y))
    if row.buttons:
        width = min(end - start, 176.0 * len(row.buttons))
        look.buttons(sheet, row.buttons, Rect(start, y + 8, width, look.BUTTON - 4))
        y += look.BUTTON + 5

    whole = Rect(edge, 0, MARGIN + INNER - edge, y + _PAD)
    sheet.ground(whole, _GROUNDS[row.tone], 12)
    if current:
        sheet.ground(whole, theme.ACCENT, 12, outline=2.5)
    if row.key is not None:
        sheet.hit(row.key, whole)
    return look.block(sheet, whole.height + look.GAP)


def _action(sheet: Sheet, row: Row, end: float, middle: float) -> float:
    """Returns the width that it takes."""
    fill = theme.ACCENT if row.tone == "current" else theme.AID
    style = look.centred(SMALL, theme.INK if row.tone == "current" else theme.TEXT)
    width = min(sheet.measure(row.action, style), 190) + 28
    rect = Rect(end - width + 3, middle - 18, width, 36)
    if row.key is not None:
        sheet.box(rect, fill, 9)
    sheet.label(row.action, rect.inset(12, 0), style)
    return width + 6


def _tags(sheet: Sheet, tags: tuple[tuple[str, Color], ...], room: Rect) -> float:
    style, pitch = Style(SMALL, theme.MUTED), SMALL * sheet.leading
    x = y = 0.0
    for text, color in tags:
        width = min(sheet.measure(text, style), room.width - 18)
        if x and x + 18 + width > room.width:
            x, y = 0.0, y + pitch
        sheet.disc((room.x + x + 6, room.y + y + pitch / 2), 6, color)
        sheet.label(text, Rect(room.x + x + 18, room.y + y, width, pitch), style)
        x += width + 36
    return y + pitch if tags else 0.0


@lru_cache(maxsize=128)
def heading(title: str, line: str, rtl: bool) -> Face:
    sheet, room = Sheet(WIDTH, rtl), Rect(MARGIN + 4, 0, INNER - 8, 100)
    y = sheet.paragraph(title, room, Style(look.TITLE, bold=True))
    y += sheet.paragraph(line, room._replace(y=y, height=140), Style(SMALL + 1, theme.MUTED))
    return look.block(sheet, y + 12)
