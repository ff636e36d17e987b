"""The window's measures, glass and signs. A unit is about a millimetre, seen from 0.95 m."""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from drillbay.formats.scene import Color
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Point, Rect, Sheet, Style

WIDTH, MARGIN, CORNER = 640.0, 20.0, 24.0
INNER = WIDTH - 2 * MARGIN
TALLEST = 900.0
TITLE, BODY, SMALL = 32.0, 24.0, 20.5
BUTTON, GAP = 50.0, 8.0
_OPACITY = 0.982
"""Blending is in linear light, where a little of a white wall goes a long way."""

Sign: TypeAlias = (
    widgets.Icon | Literal["box", "ticked", "ring", "dot", "disc", "lock", "page", "play", "hand"]
)


class Button(NamedTuple):
    key: Hashable
    """None leaves its place empty."""
    text: str
    fill: Color = theme.RAISED


def block(sheet: Sheet, height: float) -> Face:
    """A strip of the window. Like the whole, it has its origin in the middle of its top edge."""
    return sheet.face(height, (sheet.width / 2, 0))


@lru_cache(maxsize=8)
def space(height: float) -> Face:
    return block(Sheet(WIDTH), height)


@lru_cache(maxsize=64)
def glass(height: float, edge: Color = theme.EDGE) -> Face:
    sheet, whole = Sheet(WIDTH), Rect(0, 0, WIDTH, height)
    sheet.box(whole.inset(-5, -5), theme.ACCENT, CORNER + 5, outline=5, alpha=0.1)
    sheet.box(whole, theme.GLASS, CORNER, alpha=_OPACITY)
    sheet.box(whole, edge, CORNER, outline=2.5)
    return block(sheet, height)


def buttons(sheet: Sheet, row: tuple[Button, ...], room: Rect, size: float = SMALL + 1) -> None:
    for each, rect in zip(row, widgets.columns(room, len(row), GAP), strict=True):
        if each.key is not None:
            widgets.button(sheet, each.key, each.text, rect, size, each.fill)


def chevron(sheet: Sheet, centre: Point, way: float, color: Color) -> None:
    """It points along the reading direction, or with a `way` of -1 against it."""
    x, y = centre
    for rise in (-9, 9):
        sheet.line((x - 4.5 * way, y + rise), (x + 4.5 * way, y), 3.5, color)


def sign(sheet: Sheet, kind: Sign, centre: Point, color: Color) -> None:
    x, y = centre
    square = Rect(x - 14, y - 14, 28, 28)
    match kind:
        case "box":
            sheet.box(square, color, 6, outline=3)
        case "ticked":
            sheet.box(square, color, 6)
            widgets.icon(sheet, "tick", centre, 14, color)
        case "ring" | "dot":
            sheet.disc(centre, 14, color, outline=3)
            if kind == "dot":
                sheet.disc(centre, 7, color)
        case "disc":
            sheet.disc(centre, 13, color)
        case "lock":
            sheet.arc((x, y - 4), 7, 3, (-0.55 * math.pi, 0.55 * math.pi), color)
            sheet.box(Rect(x - 11, y - 3, 22, 16), color, 4)
        case "page":
            sheet.box(square.inset(2.5, 0), color, 4, outline=2.5)
            for down in (-5.5, 0, 5.5):
                sheet.line((x - 5, y + down), (x + 5, y + down), 2.2, color)
        case "play":
            way = -0.5 if sheet.mirrored else 0.5
            sheet.triangle(square.inset(1, 3), color, 3, way * math.pi)
        case "hand":
            sheet.box(Rect(x - 9, y - 2, 21, 17), color, 7)
            for across, top in ((-6.8, -10), (-1.3, -13), (4.2, -12), (9.7, -7)):
                sheet.line((x + across, y + top), (x + across, y + 4), 4.2, color)
            sheet.line((x - 14, y + 1), (x - 6, y + 10), 4.4, color)
        case _:
            widgets.icon(sheet, kind, centre, 14, color)


def centred(size: float, color: Color = theme.TEXT) -> Style:
    return Style(size, color, bold=True, align=CENTRE)
