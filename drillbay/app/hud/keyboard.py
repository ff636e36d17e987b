"""An on-screen keyboard, Latin and Arabic, under a field for what is typed."""

from collections.abc import Hashable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from drillbay.app.hud import words
from drillbay.app.hud.menus import CORNER, MARGIN, TEXT
from drillbay.app.hud.words import Voice
from drillbay.formats.scene import Text
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Sheet, Style

WIDTH, _KEY, _GAP = 520.0, 36.0, 4.0
_INNER = WIDTH - 2 * MARGIN


class Layout(Enum):
    """Rows of keys from left to right, which is how both keyboards are printed."""

    CAPITALS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM.-")
    SMALL = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm.-")
    ARABIC = ("1234567890أإآ", "ضصثقفغعهخحجد", "شسيبلاتنمكطذ", "ئءؤرىةوزظ")


class Form(NamedTuple):
    """What a keyboard is for. Each of its two buttons is a key and its words."""

    title: Text
    cancel: tuple[Hashable, Text]
    accept: tuple[Hashable, Text]
    field_height: float = 42.0
    marks: Text = Text()
    """A further row of keys, for each script."""
    above: float = 0.0
    """Room that is kept between the title and the field."""

    @property
    def field(self) -> Rect:
        return Rect(MARGIN, 52 + self.above, _INNER, self.field_height)

    @property
    def keys_top(self) -> float:
        return self.field.y + self.field_height + 12

    @property
    def height(self) -> float:
        return self.keys_top + (6 + bool(self.marks)) * (_KEY + _GAP) + 8 + MARGIN


@lru_cache(maxsize=8)
def face(form: Form, say: Voice, layout: Layout) -> Face:
    sheet = Sheet(WIDTH, say.rtl)
    sheet.label(say(form.title), Rect(MARGIN, 10, _INNER, 38), Style(22, bold=True))
    sheet.box(form.field, theme.INK, 7)
    sheet.box(form.field, theme.ACCENT, 7, outline=1.5)
    marks = form.marks.ar if layout is Layout.ARABIC else form.marks.en
    rows, y = (*layout.value, *filter(None, [marks])), form.keys_top
    pitch = (_INNER + _GAP) / max(map(len, rows))
    for row in rows:
        x = MARGIN + (_INNER + _GAP - pitch * len(row)) / 2
        for index, key in enumerate(row[::-1] if sheet.mirrored else row):
            widgets.button(sheet, key, key, Rect(x + index * pitch, y, pitch - _GAP, _KEY), 20)
        y += _KEY + _GAP

    script, case, space, _, delete = widgets.columns(Rect(MARGIN, y, _INNER, _KEY), 5, _GAP)
    if layout is Layout.ARABIC:
        widgets.button(sheet, Layout.CAPITALS, "ABC", script, TEXT)
        space = case._replace(width=3 * case.width + 2 * _GAP)
    else:
        widgets.button(sheet, Layout.ARABIC, "عربي", script, TEXT)
        other = (Layout.SMALL, "abc") if layout is Layout.CAPITALS else (Layout.CAPITALS, "ABC")
        widgets.button(sheet, *other, case, TEXT)
        space = space._replace(width=2 * space.width + _GAP)
    widgets.button(sheet, " ", say(words.SPACE), space, TEXT)
    widgets.button(sheet, "\b", say(words.DELETE), delete, TEXT)

    cancel, start = widgets.columns(Rect(MARGIN, y + _KEY + 16, _INNER, _KEY), 2, 10)
    widgets.button(sheet, form.cancel[0], say(form.cancel[1]), cancel, TEXT)
    widgets.button(sheet, form.accept[0], say(form.accept[1]), start, TEXT, theme.ACCENT)
    widgets.card(sheet, form.height, CORNER)
    return sheet.face(form.height)
