"""How far a held part is from its seat, and how far turned, against the zone's limits."""

import math
from functools import lru_cache

from drillbay.app.hud import words
from drillbay.app.hud.words import Voice
from drillbay.formats.scene import ZoneSpec
from drillbay.ui import theme, widgets
from drillbay.ui.figures import exact, figure, under, within
from drillbay.ui.panel import Area, Face
from drillbay.ui.sheet import END, START, Rect, Sheet, Style, number

_WIDTH, _ROW, _MARGIN, _UNIT = 196.0, 42.0, 4.0, 27.0
_LEFT, _BOTTOM = 65.0, 25.0
"""From the part: up and to the right, clear of the seat and of the hand below."""


def seat_readout(zone: ZoneSpec, distance: float, angle: float, say: Voice) -> list[Face]:
    """The card, then its numbers. Only they are drawn again as the part moves."""
    values = [figure(under(1000 * distance, 1000 * zone.radius, 0), 0)]
    inside = [distance < zone.radius]
    if zone.tolerance is not None:
        degrees, most = within(math.degrees(angle), math.degrees(zone.tolerance), 1)
        values.append(f"{figure(degrees, 1)}°")
        inside.append(degrees <= most)
    faces = [_card(zone.radius, zone.tolerance, tuple(inside), say)]
    for index, (value, good) in enumerate(zip(values, inside, strict=True)):
        near, far = 116.0, _WIDTH - 9 - (0 if index else _UNIT)
        left, right = (_WIDTH - far, _WIDTH - near) if say.rtl else (near, far)
        bottom = _BOTTOM + _MARGIN + (len(values) - 1 - index) * _ROW
        area = Area(_LEFT + left, bottom, _LEFT + right, bottom + _ROW)
        style = Style(22, theme.GOOD if good else theme.WARN, True, START if say.rtl else END)
        faces.append(number(value, area, style))
    return faces


@lru_cache(maxsize=32)
def _card(radius: float, tolerance: float | None, inside: tuple[bool, ...], say: Voice) -> Face:
    rows = [(words.DISTANCE, say.fill(words.UNDER, exact(1000 * radius)))]
    if tolerance is not None:
        most = f"{figure(math.degrees(tolerance), 1)}°"
        rows.append((words.ANGLE, say.fill(words.AT_MOST, most)))
    sheet = Sheet(_WIDTH, say.rtl)
    for index, ((name, limit), good) in enumerate(zip(rows, inside, strict=True)):
        y, color = _MARGIN + index * _ROW, theme.GOOD if good else theme.WARN
        widgets.icon(sheet, "tick" if good else "cross", (18, y + _ROW / 2), 9, color)
        sheet.label(say(name), Rect(33, y + 1, 82, 22), Style(14, bold=True))
        sheet.label(limit, Rect(33, y + 19, 82, 21), Style(13, theme.MUTED))
    unit = Rect(_WIDTH - 6 - _UNIT, _MARGIN + 3, _UNIT, _ROW)
    sheet.label(say(words.MM), unit, Style(14, theme.MUTED))
    height = len(rows) * _ROW + 2 * _MARGIN
    widgets.card(sheet, height, 8)
    return sheet.face(height, (_WIDTH + _LEFT if sheet.mirrored else -_LEFT, height + _BOTTOM))
