"""The faces of a mission's gauges and dials. Each has a radius of `dial.RADIUS` units."""

import math
from functools import cache

from drillbay.ui import theme
from drillbay.ui.dial import RADIUS, SWEEP, divisions, point_at
from drillbay.ui.figures import exact
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Rect, Sheet, Style

_MIDDLE = (RADIUS, RADIUS)
_GROUND = (0.055, 0.062, 0.07)
_BAND, _POINTER = (0.13, 0.72, 0.33), (1.0, 0.52, 0.12)


def dial_face(
    name: str, unit: str, span: tuple[float, float], band: tuple[float, float] | None, rtl: bool
) -> Face:
    """`band` is in shares of `span`."""
    sheet, (low, high) = Sheet(2 * RADIUS, rtl, mirrored=False), span
    sheet.disc(_MIDDLE, RADIUS, _GROUND)
    sheet.box(Rect(14, 10, 136, 120), theme.WHITE, 60, alpha=0.006)  # The sheen of its glass.
    if band:
        sheet.arc(_MIDDLE, 91, 9, (_angle(band[0]), _angle(band[1])), _BAND)
    step, parts = divisions(high - low)
    fine = step / parts
    for tick in range(math.ceil(low / fine - 1e-6), math.floor(high / fine + 1e-6) + 1):
        angle, major = _angle((tick * fine - low) / (high - low)), tick % parts == 0
        inner, width = (78, 3.0) if major else (86, 1.4)
        sheet.line(point_at(angle, inner), point_at(angle, 96), width, theme.TEXT, cap=False)
        if major:
            x, y = point_at(angle, 60)
            # With the mark, a minus sign stays on the left in Arabic.
            numeral = f"\u200e{exact(tick * fine)}"
            sheet.label(numeral, Rect(x - 17, y - 16, 34, 32), Style(20, theme.TEXT, True, CENTRE))
    sheet.label(unit, Rect(72, 110, 56, 28), Style(18, theme.MUTED, False, CENTRE))
    sheet.label(name, Rect(52, 153, 96, 34), Style(19, theme.TEXT, True, CENTRE))
    return sheet.face(2 * RADIUS)


@cache
def needle_face() -> Face:
    """It points up from its origin."""
    sheet = Sheet(2 * RADIUS)
    sheet.triangle(Rect(95.5, 10, 9, 108), _POINTER, 0.7)
    sheet.disc(_MIDDLE, 10, theme.EDGE)
    sheet.disc(_MIDDLE, 7.5, theme.INK)
    return sheet.face(2 * RADIUS)


def _angle(share: float) -> float:
    return (share - 0.5) * SWEEP
