"""The sizes of a facility's panels, in pixels of a window 800 high, and the pieces they share."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from drillbay.formats.scene import Color
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

TABLET, TICKET, BANNER, RESULT = 330.0, 290.0, 380.0, 440.0
"""Widths."""
MARGIN, CORNER, GAP = 14.0, 10.0, 6.0
TITLE, BODY, SMALL = 20.0, 16.0, 13.5
_BUTTON, _CHIP = 32.0, 22.0


class Button(NamedTuple):
    key: Hashable
    text: str
    fill: Color = theme.RAISED


class Column:
    """A card that is written from the top down. Its origin is the middle of its top edge."""

    def __init__(self, width: float, rtl: bool) -> None:
        self.sheet, self.y = Sheet(width, rtl), 9.0
        self.inner = width - 2 * MARGIN

    def row(self, height: float) -> Rect:
        rect = Rect(MARGIN, self.y, self.inner, height)
        self.y += height
        return rect

    def text(self, text: str, style: Style, tallest: float = 66.0) -> None:
        if text:
            self.y += self.sheet.paragraph(text, self.row(0)._replace(height=tallest), style) + 3

    def signed(
        self, sign: widgets.Icon, color: Color, text: str, style: Style, tallest: float = 66.0
    ) -> None:
        middle = self.y + style.size * self.sheet.leading / 2
        widgets.icon(self.sheet, sign, (MARGIN + 8, middle), 8, color)
        room = Rect(MARGIN + 24, self.y, self.inner - 24, tallest)
        self.y += self.sheet.paragraph(text, room, style) + 3

    def chips(self, chips: Sequence[tuple[str, Color]]) -> None:
        sheet, x = self.sheet, MARGIN
        for number, (text, color) in enumerate(chips):
            style = Style(SMALL, color, True, CENTRE)
            share = (MARGIN + self.inner - x) * (1.0 if number + 1 == len(chips) else 0.65)
            rect = Rect(x, self.y + 1, min(sheet.measure(text, style) + 16, share), _CHIP)
            sheet.box(rect, theme.RAISED, _CHIP / 2)
            sheet.label(text, rect.inset(8, 0), style)
            x += rect.width + GAP
        self.y += _CHIP + GAP if chips else 0.0

    def rule(self) -> None:
        y = self.row(10).centre[1]
        self.sheet.line((MARGIN, y), (MARGIN + self.inner, y), 1, theme.EDGE)

    def buttons(self, buttons: Sequence[Button]) -> None:
        """They share the row, each by the length of its words."""
        if not buttons:
            return
        self.y += GAP
        row, size = self.row(_BUTTON), 14.5
        needs = [self.sheet.measure(each.text, Style(size, bold=True)) + 22 for each in buttons]
        x, stretch = row.x, (row.width - GAP * (len(buttons) - 1)) / sum(needs)
        for (key, text, fill), need in zip(buttons, needs, strict=True):
            rect = row._replace(x=x, width=need * stretch)
            widgets.button(self.sheet, key, text, rect, size, fill)
            x += rect.width + GAP
        self.y += 4

    def face(self, edge: Color = theme.EDGE) -> Face:
        height = self.y + 9
        widgets.card(self.sheet, height, CORNER, edge)
        return self.sheet.face(height, (self.sheet.width / 2, 0))


def pager(sheet: Sheet, row: Rect, page: int, count: int, keys: tuple[Hashable, Hashable]) -> None:
    """Arrows back and on, at the ends of `row`, with the page's number between them."""
    on = -1.5708 if sheet.mirrored else 1.5708
    ends = (row.x, page > 0, -on), (row.x + row.width - 44, page + 1 < count, on)
    for key, (x, leads, turn) in zip(keys, ends, strict=True):
        rect = row._replace(x=x, width=44)
        sheet.box(rect, theme.RAISED, 6, outline=0 if leads else 1)
        arrow = Rect(rect.centre[0] - 6, rect.centre[1] - 5, 12, 10)
        sheet.triangle(arrow, theme.TEXT if leads else theme.EDGE, 1, turn)
        if leads:
            sheet.hit(key, rect)
    sheet.label(f"{page + 1} / {count}", row.inset(46, 0), Style(SMALL, theme.MUTED, align=CENTRE))
