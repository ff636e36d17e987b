"""What the trainee carries: a bar along the bottom of a window, or a list at the wrist."""

from collections.abc import Sequence

from drillbay.app.hud.choices import Order
from drillbay.app.hud.facility.look import CORNER, GAP, SMALL
from drillbay.components.input import Command
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

_SLOT, _SLOTS_IN_A_ROW, _ROWS_AT_THE_WRIST = (104.0, 46.0), 9, 6
_WRIST_SLOT = (170.0, 32.0)
_NUMBER_KEYS = 9


def bar(names: Sequence[str], in_use: int, rtl: bool) -> Face:
    """Its slots are numbered as far as the keys go."""
    (width, height), across = _SLOT, min(len(names), _SLOTS_IN_A_ROW)
    sheet = Sheet(across * (width + GAP) + GAP, rtl)
    for slot, name in enumerate(names):
        row, place = divmod(slot, across)
        rect = Rect(GAP + place * (width + GAP), GAP + row * (height + GAP), width, height)
        if slot < _NUMBER_KEYS:
            color = theme.INK if slot == in_use else theme.ACCENT
            sheet.label(str(slot + 1), rect._replace(width=20), Style(SMALL, color, True, CENTRE))
        _slot(sheet, slot, name, rect, slot == in_use, indent=16)
    tall = -(-len(names) // across) * (height + GAP) + GAP
    widgets.card(sheet, tall, CORNER)
    return sheet.face(tall, (sheet.width / 2, 0))


def wrist_list(names: Sequence[str], in_use: int, rtl: bool) -> Face:
    """It stands on its origin, and grows sideways once it is tall enough."""
    (width, height), down = _WRIST_SLOT, min(len(names), _ROWS_AT_THE_WRIST)
    sheet = Sheet(-(-len(names) // down) * (width + GAP) + GAP, rtl)
    for slot, name in enumerate(names):
        place, row = divmod(slot, down)
        rect = Rect(GAP + place * (width + GAP), GAP + row * (height + GAP), width, height)
        _slot(sheet, slot, name, rect, slot == in_use, indent=0)
    tall = down * (height + GAP) + GAP
    widgets.card(sheet, tall, CORNER)
    return sheet.face(tall, (sheet.width / 2, tall))


def _slot(sheet: Sheet, slot: int, name: str, rect: Rect, in_use: bool, indent: float) -> None:
    sheet.box(rect, theme.ACCENT if in_use else theme.RAISED, 6)
    room = Rect(rect.x + indent + 4, rect.y, rect.width - indent - 8, rect.height)
    sheet.label(name, room, Style(SMALL + 1, theme.INK if in_use else theme.TEXT, in_use, CENTRE))
    sheet.hit(Order(Command.SELECT, slot), rect)
