"""The writing round a control, and on a console's plates. Units are millimetres."""

from drillbay.app.hud.words import Voice
from drillbay.formats.control_shapes import PLATE_SIZE
from drillbay.formats.station import ControlSpec, Engraving
from drillbay.ui import theme
from drillbay.ui.panel import MILLIMETRE, Face
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

_WIDTH, _HEIGHT = (side / MILLIMETRE for side in PLATE_SIZE)
_OFF, _ON = Rect(8, 7, 52, 19), Rect(_WIDTH - 60, 7, 52, 19)
"""Where a rotary's pointer goes, in either language."""


def control_words(control: ControlSpec, on: bool, say: Voice) -> Face:
    """Its two words above it, the present one lit, and its name below."""
    sheet = Sheet(_WIDTH, say.rtl, mirrored=False)
    for word, room, lit in ((control.off, _OFF, not on), (control.on, _ON, on)):
        fill = (theme.GOOD if on else theme.WARN) if lit else theme.INK
        sheet.box(room, fill, 3)
        style = Style(11, theme.INK if lit else theme.MUTED, lit, CENTRE)
        sheet.label(say(word), room.inset(2, 0), style)
    if control.label:
        room = Rect(8, _HEIGHT - 26, _WIDTH - 16, 21)
        sheet.box(room, theme.INK, 2)
        sheet.label(say(control.label), room.inset(2, 0), Style(12, theme.TEXT, True, CENTRE))
    return sheet.face(_HEIGHT)


def engraved(plate: Engraving, say: Voice) -> Face:
    width, height = plate.width / MILLIMETRE, plate.height / MILLIMETRE
    sheet = Sheet(width, say.rtl)
    sheet.leading = 1.3 if say.rtl else 1.1
    room = Rect(0, 0, width, height).inset(min(0.14 * height, 0.1 * width), 0.06 * height)
    if plate.name and plate.function:
        below = room._replace(y=room.y + 0.46 * room.height, height=0.54 * room.height)
        sheet.label(say(plate.function), below, Style(0.25 * height, theme.MUTED, False, CENTRE))
        room = room._replace(height=0.48 * room.height)
    style = Style(0.68 * room.height, theme.TEXT, True, CENTRE)
    sheet.label(say(plate.name or plate.function), room, style)
    return sheet.face(height)
