"""The microphone and the loudspeaker, as small drawings that point the same way in Arabic."""

import math

from drillbay.formats.scene import Color
from drillbay.ui import theme
from drillbay.ui.sheet import Point, Rect, Sheet

ON_AIR = (0.7, 0.07, 0.09)
"""Behind white, while the microphone is open."""


def microphone(sheet: Sheet, centre: Point, radius: float, color: Color, on: bool) -> None:
    (x, y), stroke = centre, 0.16 * radius
    body = Rect(x - 0.32 * radius, y - radius, 0.64 * radius, 1.25 * radius)
    sheet.box(body, color, radius)
    sheet.arc((x, y - 0.05 * radius), 0.6 * radius, stroke, (0.5 * math.pi, 1.5 * math.pi), color)
    sheet.line((x, y + 0.6 * radius), (x, y + 0.92 * radius), stroke, color)
    if not on:
        _strike(sheet, centre, radius)


def loudspeaker(sheet: Sheet, centre: Point, radius: float, color: Color, on: bool) -> None:
    (x, y), right = centre, -radius if sheet.mirrored else radius

    def box(across: float, width: float, height: float) -> Rect:
        return Rect(x + across * right - width / 2, y - height / 2, width, height)

    sheet.box(box(-0.65, 0.6 * radius, 0.7 * radius), color, 0.1 * radius)
    sheet.triangle(box(-0.4, 1.7 * radius, radius), color, 0.1 * radius, -0.5 * math.pi)
    for reach in (0.45, 0.85) if on else ():
        sheet.arc((x + 0.1 * right, y), reach * radius, 0.17 * radius, (0.8, math.pi - 0.8), color)
    if not on:
        _strike(sheet, centre, radius)


def _strike(sheet: Sheet, centre: Point, radius: float) -> None:
    (x, y), reach = centre, 0.85 * radius
    sheet.line((x - reach, y - reach), (x + reach, y + reach), 0.2 * radius, theme.BAD)
