"""The labels of a mission's slots, each no wider than its share of the bench."""

from collections.abc import Sequence

from drillbay.app.hud.words import Voice
from drillbay.formats.scene import ZoneSpec
from drillbay.kernels.rotation import UPRIGHT
from drillbay.kernels.vector import Y, along, distance
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face, Facing, Panel
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

_SCALE = 0.0011
_STYLE = Style(17, bold=True, align=CENTRE)
_NARROWEST, _WIDEST, _BETWEEN = 0.07, 0.22, 0.008  # m
_MARGIN, _LINES = 5.0, 3


def slot_labels(slots: Sequence[ZoneSpec], say: Voice, facing: Facing) -> list[Panel]:
    """They keep their size, since labels that grew with distance would run into each other."""
    panels = []
    # The far ones first, for the near ones to cover.
    for slot in sorted(slots, key=lambda slot: slot.position[2]):
        others = (distance(slot.position, other.position) for other in slots if other is not slot)
        room = max(min(min(others, default=_WIDEST) - _BETWEEN, _WIDEST), _NARROWEST)
        face = _plate(say(slot.label), say.rtl, room / _SCALE)
        frame = along(slot.position, Y, slot.label_height), UPRIGHT
        panels.append(Panel(face, frame, _SCALE, facing=facing, lead=0.05, grows=False))
    return panels


def _plate(text: str, rtl: bool, room: float) -> Face:
    width = min(Sheet(0, rtl).measure(text, _STYLE), room - 2 * _MARGIN)
    sheet = Sheet(width + 2 * _MARGIN, rtl)
    sheet.leading = 1.35 if rtl else 1.15
    lines = Rect(_MARGIN, 3, width, _LINES * sheet.leading * _STYLE.size)
    height = 6 + sheet.paragraph(text, lines, _STYLE)
    widgets.card(sheet, height, 6, theme.EDGE)
    return sheet.face(height, (sheet.width / 2, height))
