"""What each kind of reading looks like. A face is `HEIGHT` units high, whatever its size."""

import math
from functools import lru_cache

from drillbay.app.hud.dial_faces import dial_face
from drillbay.ui import theme
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

HEIGHT = 100.0
SCREEN_GROUND = (0.03, 0.075, 0.14)
_DISPLAY_GROUND, _DISPLAY_INK = (0.02, 0.07, 0.065), (0.45, 1.0, 0.8)
_TUBE, _LIQUID = (0.8, 0.84, 0.82), (0.85, 0.47, 0.06)
_MARGIN = 5.0
_GLYPH_AREA = 0.7
"""Square ems. It is less than a wrapped character takes, so the sheet has the last word."""

gauge_face = lru_cache(maxsize=256)(dial_face)


@lru_cache(maxsize=2048)
def text_face(text: str, width: float, is_screen: bool, rtl: bool) -> Face:
    sheet, margin = Sheet(width, rtl), _MARGIN * min(width / HEIGHT, 1.0)
    sheet.leading = 1.35 if rtl else 1.1
    whole = Rect(0, 0, width, HEIGHT)
    sheet.box(
        whole.inset(0.5 * margin, 0.5 * margin), SCREEN_GROUND if is_screen else _DISPLAY_GROUND
    )
    room = whole.inset(2 * margin, margin)
    roomy = math.sqrt(room.width * room.height / (_GLYPH_AREA * max(len(text), 1)))
    size = min(roomy, 20.0 if is_screen else 70.0)
    sheet.label(text, room, Style(size, theme.TEXT if is_screen else _DISPLAY_INK, True, CENTRE))
    return sheet.face(HEIGHT)


@lru_cache(maxsize=256)
def level_face(share: float, width: float) -> Face:
    """A sight glass, with a mark at each quarter."""
    sheet, margin = Sheet(width), min(0.15 * width, 3.0)
    tube = Rect(0, 0, width, HEIGHT).inset(margin, margin)
    sheet.box(tube, _TUBE)
    if filled := share * tube.height:
        sheet.box(tube._replace(y=tube.y + tube.height - filled, height=filled), _LIQUID)
    sheet.box(
        tube._replace(x=tube.x + 0.6 * tube.width, width=0.15 * tube.width), theme.WHITE, alpha=0.3
    )
    for quarter in (1, 2, 3):
        y, reach = tube.y + tube.height * quarter / 4, 0.7 if quarter == 2 else 0.4
        sheet.line((tube.x, y), (tube.x + reach * tube.width, y), 0.8, theme.INK, cap=False)
    return sheet.face(HEIGHT)
