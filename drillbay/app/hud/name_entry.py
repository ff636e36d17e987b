"""Asks for the next trainee's name, with a keyboard for those who have none."""

import re
import unicodedata
from enum import Enum

from drillbay.app.hud import words
from drillbay.app.hud.choices import HudAction, Screen
from drillbay.app.hud.menus import CORNER, MARGIN, TEXT
from drillbay.app.hud.words import Voice
from drillbay.ui import theme, widgets
from drillbay.ui.direction import isolate, plain
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Sheet, Style

LONGEST_NAME = 40
_WIDTH, _KEY, _GAP = 520.0, 36.0, 4.0
_INNER, _KEYS_TOP = _WIDTH - 2 * MARGIN, 106.0
_HEIGHT = _KEYS_TOP + 6 * (_KEY + _GAP) + 8 + MARGIN
_FIELD = Rect(MARGIN, 52, _INNER, 42)


class Layout(Enum):
    """Rows of keys from left to right, which is how both keyboards are printed."""

    CAPITALS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM.-")
    SMALL = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm.-")
    ARABIC = ("1234567890أإآ", "ضصثقفغعهخحجد", "شسيبلاتنمكطذ", "ئءؤرىةوزظ")


class NameEntry:
    def __init__(self, say: Voice, last_trainee: str) -> None:
        self._say = say
        self._suggestion = _successor(last_trainee, say)
        self._typed = ""
        self._layout = Layout.ARABIC if say.rtl else Layout.CAPITALS
        self._keyboards: dict[Layout, Face] = {}
        self._field: Face | None = None

    @property
    def name(self) -> str:
        """The suggestion stands until something is typed."""
        return " ".join(self._typed.split()) or self._suggestion

    @property
    def faces(self) -> tuple[Face, Face]:
        """The keyboard, and the name to lay over it."""
        if self._layout not in self._keyboards:
            self._keyboards[self._layout] = _keyboard(self._say, self._layout)
        self._field = self._field or self._draw_field()
        return self._keyboards[self._layout], self._field

    def press(self, key: str | Layout) -> None:
        r"""Takes one character, "\b", or another layout."""
        if isinstance(key, Layout):
            self._layout = key
            return
        if key == "\b":
            self._typed = self._typed[:-1]
        elif len(self._typed) < LONGEST_NAME and unicodedata.category(key) not in ("Cc", "Cs"):
            self._typed = (self._typed + plain(key)).lstrip()
        self._field = None
        if self._layout is not Layout.ARABIC:
            starts_word = self._typed[-1:] in ("", " ", "-")
            self._layout = Layout.CAPITALS if starts_word else Layout.SMALL

    def _draw_field(self) -> Face:
        sheet, room = Sheet(_WIDTH, self._say.rtl), _FIELD.inset(12, 0)
        text = isolate(self._typed or self._suggestion)
        style = Style(22, theme.TEXT if self._typed else theme.INK, bold=True)
        width = min(sheet.measure(text, style), room.width)
        if self._typed:
            x = room.x + width + (7 if self._typed.endswith(" ") else 2)
            sheet.line((x, room.y + 9), (x, room.y + room.height - 9), 1.6, theme.ACCENT)
        else:  # It looks selected, since typing replaces it.
            sheet.box(Rect(room.x - 4, room.y + 6, width + 8, room.height - 12), theme.ACCENT, 3)
        sheet.label(text, room, style)
        return sheet.face(_HEIGHT)


def _successor(name: str, say: Voice) -> str:
    """Never the same name again, which would put one person's tag on another's padlock."""
    if numbered := re.fullmatch(r"(.*?)([0-9]{1,6})", name.strip()):
        stem, digits = numbered.groups()
        return f"{stem}{int(digits) + 1:0{len(digits)}}"
    return plain(say.fill(words.NUMBERED_TRAINEE, 2))


def _keyboard(say: Voice, layout: Layout) -> Face:
    sheet = Sheet(_WIDTH, say.rtl)
    sheet.label(say(words.NAME_ASK), Rect(MARGIN, 10, _INNER, 38), Style(22, bold=True))
    sheet.box(_FIELD, theme.INK, 7)
    sheet.box(_FIELD, theme.ACCENT, 7, outline=1.5)
    rows, y = layout.value, _KEYS_TOP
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
    widgets.button(sheet, Screen.NONE, say(words.CANCEL), cancel, TEXT)
    widgets.button(sheet, HudAction.NEXT_TRAINEE, say(words.START), start, TEXT, theme.ACCENT)
    widgets.card(sheet, _HEIGHT, CORNER)
    return sheet.face(_HEIGHT)
