"""A pressure gauge's face, needle and readout. The face's radius is 100 units."""

import math
from functools import lru_cache

from drillbay.formats.scene import Color, GaugeSpec
from drillbay.ui import theme
from drillbay.ui.figures import exact, figure, under
from drillbay.ui.panel import Area, Face
from drillbay.ui.sheet import CENTRE, Point, Rect, Sheet, Style, number

RADIUS = 100.0
SWEEP = math.radians(270)
_MIDDLE = (RADIUS, RADIUS)
_WINDOW = Rect(54, 152, 92, 33)
_NUMBER = Area(-43, -85, 43, -52)
"""Inside that window, from the centre."""
_OVERSHOOT = 0.02
"""The share of the scale by which the needle can pass an end, before it meets its pin."""


def needle_angle(gauge: GaugeSpec, pressure: float) -> float:
    """Clockwise from the top."""
    low, high = gauge.range
    share = min(max((pressure - low) / (high - low), -_OVERSHOOT), 1 + _OVERSHOOT)
    return (share - 0.5) * SWEEP


def reading(gauge: GaugeSpec, pressure: float) -> tuple[str, Color]:
    """The number, which stays in the pressure's own band, and that band's colour."""
    decimals = 3 if abs(pressure) < 9.9995 else 2
    shown, color = round(pressure, decimals), theme.RAISED
    for band in gauge.bands:
        for edge in (band.low, band.high):
            if (shown < edge) != (pressure < edge):
                shown = under(pressure, edge, decimals)
        if band.low <= pressure < band.high:
            color = band.color
    return figure(shown, decimals), color


@lru_cache(maxsize=64)
def dial(gauge: GaugeSpec) -> Face:
    sheet = Sheet(2 * RADIUS)
    sheet.disc(_MIDDLE, RADIUS, theme.PAPER)
    sheet.disc(_MIDDLE, RADIUS, theme.INK, outline=2)
    low, high = gauge.range
    for band in gauge.bands:
        start, end = max(band.low, low), min(band.high, high)
        if start < end:
            # The lowest band runs on to the pin, so that even a very narrow one can be seen.
            first = needle_angle(gauge, -math.inf if start == low else start)
            sheet.arc(_MIDDLE, 91, 10, (first, needle_angle(gauge, end)), band.color)
    sheet.arc(_MIDDLE, 85.5, 1.2, (-SWEEP / 2, SWEEP / 2), theme.INK)

    step, parts = divisions(high - low)
    fine = step / parts
    for tick in range(math.ceil(low / fine - 1e-6), math.floor(high / fine + 1e-6) + 1):
        angle, major = needle_angle(gauge, tick * fine), tick % parts == 0
        inner, width = (73, 2.6) if major else (79, 1.2)
        sheet.line(point_at(angle, inner), point_at(angle, 86), width, theme.INK, cap=False)
        if major:
            x, y = point_at(angle, 57)
            room = Rect(x - 15, y - 13, 30, 26)
            sheet.label(exact(tick * fine), room, Style(19, theme.INK, True, CENTRE))
    # Dials carry the unit's symbol in every language.
    sheet.label("bar", Rect(75, 119, 50, 26), Style(19, theme.INK, False, CENTRE))
    sheet.box(_WINDOW.inset(-1.5, -1.5), theme.INK, 7.5)
    return sheet.face(2 * RADIUS)


@lru_cache(maxsize=1)
def needle() -> Face:
    """It points up from its origin."""
    sheet = Sheet(2 * RADIUS)
    sheet.triangle(Rect(96, 17, 8, 101), theme.INK, 0.6)
    sheet.disc(_MIDDLE, 8.5, theme.INK)
    sheet.disc(_MIDDLE, 3, theme.MUTED)
    return sheet.face(2 * RADIUS)


def readout(text: str, color: Color) -> tuple[Face, Face]:
    """The window in a band's colour, and the number to lay over it."""
    return _window(color), number(text, _NUMBER, Style(31, theme.ink_on(color), True, CENTRE))


@lru_cache(maxsize=64)
def _window(color: Color) -> Face:
    sheet = Sheet(2 * RADIUS)
    sheet.box(_WINDOW, color, 6)
    return sheet.face(2 * RADIUS)


def point_at(angle: float, radius: float) -> Point:
    return RADIUS + radius * math.sin(angle), RADIUS - radius * math.cos(angle)


def divisions(span: float) -> tuple[float, int]:
    """A round step between numerals that makes at most eight, and the ticks to each."""
    power = 10.0 ** math.floor(math.log10(span / 8))
    for factor, parts in ((1, 5), (2, 4), (5, 5)):
        if span / (factor * power) <= 8.001:
            return factor * power, parts
    return 10 * power, 5
