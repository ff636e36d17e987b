"""Asks for the next trainee's name, with a keyboard for those who have none."""

import re
import unicodedata

from drillbay.app.hud import keyboard, words
from drillbay.app.hud.choices import HudAction, Screen
from drillbay.app.hud.keyboard import Form, Layout
from drillbay.app.hud.words import Voice
from drillbay.ui import theme
from drillbay.ui.direction import isolate, plain
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Sheet, Style

LONGEST_NAME = 40
_FORM = Form(words.NAME_ASK, (Screen.NONE, words.CANCEL), (HudAction.NEXT_TRAINEE, words.START))


class NameEntry:
    def __init__(self, say: Voice, last_trainee: str) -> None:
        self._say = say
        self._suggestion = _successor(last_trainee, say)
        self._typed = ""
        self._layout = Layout.ARABIC if say.rtl else Layout.CAPITALS
        self._field: Face | None = None

    @property
    def name(self) -> str:
        """The suggestion stands until something is typed."""
        return " ".join(self._typed.split()) or self._suggestion

    @property
    def faces(self) -> tuple[Face, Face]:
        """The keyboard, and the name to lay over it."""
        self._field = self._field or self._draw_field()
        return keyboard.face(_FORM, self._say, self._layout), self._field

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
        sheet, room = Sheet(keyboard.WIDTH, self._say.rtl), _FORM.field.inset(12, 0)
        text = isolate(self._typed or self._suggestion)
        style = Style(22, theme.TEXT if self._typed else theme.INK, bold=True)
        width = min(sheet.measure(text, style), room.width)
        if self._typed:
            x = room.x + width + (7 if self._typed.endswith(" ") else 2)
            sheet.line((x, room.y + 9), (x, room.y + room.height - 9), 1.6, theme.ACCENT)
        else:  # It looks selected, since typing replaces it.
            sheet.box(Rect(room.x - 4, room.y + 6, width + 8, room.height - 12), theme.ACCENT, 3)
        sheet.label(text, room, style)
        return sheet.face(_FORM.height)


def _successor(name: str, say: Voice) -> str:
    """Never the same name again, which would put one person's tag on another's padlock."""
    if numbered := re.fullmatch(r"(.*?)([0-9]{1,6})", name.strip()):
        stem, digits = numbered.groups()
        return f"{stem}{int(digits) + 1:0{len(digits)}}"
    return plain(say.fill(words.NUMBERED_TRAINEE, 2))
