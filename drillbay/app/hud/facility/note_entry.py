"""Takes a note for the ticket or a mark, and tells the simulation of each key as it is pressed.

So a long note has nothing left to send when it is added, and one that the scenario's end cuts short
is kept.
"""

import unicodedata

from drillbay.app.hud import keyboard
from drillbay.app.hud.choices import NoteKey, Order
from drillbay.app.hud.facility import phrases
from drillbay.app.hud.keyboard import Form, Layout
from drillbay.app.hud.words import Voice
from drillbay.components.input import Command
from drillbay.formats.scene import Text
from drillbay.scenario.drafts import BACKSPACE, CANCEL, LONGEST_NOTE
from drillbay.ui import theme
from drillbay.ui.direction import plain
from drillbay.ui.panel import Face
from drillbay.ui.sheet import END, Rect, Sheet, Style

MARKS = Text(",?!:/%°()+", ".،؟!:/%°()-+")
FORM = Form(
    phrases.NOTE_ASK, (NoteKey.DISCARD, phrases.DISCARD), (NoteKey.ADD, phrases.ADD), 96, MARKS
)
_LETTERS_SHOWN = 140


class NoteEntry:
    def __init__(self, say: Voice) -> None:
        self.text = ""
        self._say = say
        self._layout = Layout.ARABIC if say.rtl else Layout.CAPITALS
        self._form = FORM
        self._field: Face | None = None

    def open(self, form: Form) -> None:
        """A seat has one draft, so what was put aside is there in either form."""
        self._form, self._field = form, None

    @property
    def faces(self) -> tuple[Face, Face]:
        """The keyboard, and the note to lay over it."""
        self._field = self._field or self._draw_field()
        return keyboard.face(self._form, self._say, self._layout), self._field

    def press(self, key: str | Layout | NoteKey) -> list[Order]:
        r"""Takes a character, "\b", another layout or a button, and gives what is to be sent."""
        if isinstance(key, Layout):
            self._layout = key
            return []
        orders, self._field = self._edit(key), None
        if self._layout is not Layout.ARABIC:
            starts = not self.text or self.text.endswith((". ", "? ", "! "))
            self._layout = Layout.CAPITALS if starts else Layout.SMALL
        return orders

    def _edit(self, key: str | NoteKey) -> list[Order]:
        before = self.text
        if isinstance(key, NoteKey):
            self.text = ""
            order = Order(Command.NOTE) if key is NoteKey.ADD else Order(Command.TYPE, CANCEL)
            return [order] if before else []
        if key == "\b":
            self.text = before[:-1]
            return [Order(Command.TYPE, BACKSPACE)] if before else []
        if len(before) >= LONGEST_NOTE or unicodedata.category(key) in ("Cc", "Cs"):
            return []
        self.text = (before + plain(key)).lstrip()
        return [Order(Command.TYPE, byte) for byte in self.text[len(before) :].encode()]

    def _draw_field(self) -> Face:
        sheet, text, form = Sheet(keyboard.WIDTH, self._say.rtl), self.text, self._form
        tail = text if len(text) <= _LETTERS_SHOWN else f"…{text[-_LETTERS_SHOWN:]}"
        sheet.paragraph(f"{tail}|", form.field.inset(12, 6), Style(18))
        color = theme.WARN if len(text) == LONGEST_NOTE else theme.MUTED
        corner = Rect(form.field.x + form.field.width - 100, 10, 100, 38)
        sheet.label(f"{len(text)}/{LONGEST_NOTE}", corner, Style(14, color, align=END))
        return sheet.face(form.height)
