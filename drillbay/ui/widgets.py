"""The pieces that cards are made of: buttons, icons, key caps and tags."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from drillbay.formats.scene import Color
from drillbay.ui import theme
from drillbay.ui.panel import Face
from drillbay.ui.sheet import CENTRE, Point, Rect, Sheet, Style

Icon: TypeAlias = Literal["tick", "cross", "warning", "info", "pause", "menu", "skip"]


def card(sheet: Sheet, height: float, radius: float, edge: Color = theme.EDGE) -> None:
    """An opaque ground, so that the contrast of the text owes nothing to the scene."""
    whole = Rect(0, 0, sheet.width, height)
    sheet.ground(whole, theme.CARD, radius)
    sheet.ground(whole, edge, radius, outline=radius / 8)


def button(
    sheet: Sheet, key: Hashable, text: str, rect: Rect, size: float, fill: Color = theme.RAISED
) -> None:
    sheet.box(rect, fill, size * 0.4)
    color = theme.TEXT if fill == theme.RAISED else theme.ink_on(fill)
    sheet.label(text, rect.inset(size * 0.3, 0), Style(size, color, bold=True, align=CENTRE))
    sheet.hit(key, rect)


def columns(room: Rect, count: int, gap: float) -> list[Rect]:
    width = (room.width - gap * (count - 1)) / count
    return [room._replace(x=room.x + index * (width + gap), width=width) for index in range(count)]


def icon(sheet: Sheet, kind: Icon, centre: Point, radius: float, color: Color) -> None:
    """Its shape says what its colour says, for those who cannot tell the colours apart."""
    x, y = centre
    across = -radius if sheet.mirrored else radius  # A tick leans the same way in Arabic.

    def stroke(*points: Point) -> None:
        placed = [(x + dx * across, y + dy * radius) for dx, dy in points]
        for start, end in zip(placed, placed[1:] or placed, strict=False):
            sheet.line(start, end, radius * 0.23, theme.INK)

    if kind == "warning":
        rect = Rect(x - 1.1 * radius, y - radius, 2.2 * radius, 1.95 * radius)
        sheet.triangle(rect, color, radius * 0.2)
    else:
        sheet.disc(centre, radius, color)
    for points in _STROKES[kind]:
        stroke(*points)


_STROKES: dict[Icon, tuple[tuple[Point, ...], ...]] = {
    "tick": (((-0.45, 0.03), (-0.13, 0.36), (0.45, -0.32)),),
    "cross": (((-0.35, -0.35), (0.35, 0.35)), ((-0.35, 0.35), (0.35, -0.35))),
    "warning": (((0, -0.34), (0, 0.2)), ((0, 0.6),)),
    "info": (((0, -0.48),), ((0, -0.08), (0, 0.5))),
    "skip": (((-0.4, 0), (0.4, 0)),),
    "menu": tuple(((-0.4, y), (0.4, y)) for y in (-0.38, 0, 0.38)),
    "pause": (((-0.22, -0.36), (-0.22, 0.36)), ((0.22, -0.36), (0.22, 0.36))),
}


def key_cap(sheet: Sheet, text: str, rect: Rect, size: float) -> None:
    """An outline, so that it is not taken for a button."""
    sheet.box(rect, theme.EDGE, size * 0.35, outline=size * 0.08)
    sheet.label(text, rect.inset(size * 0.3, 0), Style(size, theme.ACCENT, True, CENTRE))


def key_table(sheet: Sheet, rows: Sequence[tuple[str, str]], room: Rect, size: float) -> float:
    """Controls beside what they do. It returns the height used."""
    caps = max(sheet.measure(keys, Style(size, bold=True)) for keys, _ in rows) + size
    pitch, start = 2.05 * size, caps + 0.6 * size
    for index, (keys, does) in enumerate(rows):
        top = room.y + index * pitch
        key_cap(sheet, keys, Rect(room.x, top, caps, 1.7 * size), size)
        sheet.label(does, Rect(room.x + start, top, room.width - start, 1.7 * size), Style(size))
    return len(rows) * pitch - 0.35 * size


@lru_cache(maxsize=256)
def tag(text: str, rtl: bool, edge: Color, sign: Icon | None = None, stem: float = 0.0) -> Face:
    """A short label in millimetres, standing on a stem whose foot is its origin."""
    style, margin = Style(17, bold=True, align=CENTRE), 9.0
    start = margin + (26 if sign else 0)
    width = min(Sheet(0, rtl).measure(text, style), 260)
    sheet = Sheet(start + width + margin, rtl)
    height = 7 + sheet.paragraph(text, Rect(start, 3.5, width, 84), style)
    card(sheet, height, 8, edge)
    if sign:
        icon(sheet, sign, (margin + 9, height / 2), 9, edge)
    foot = (sheet.width / 2, height + stem)
    if stem:
        sheet.line((foot[0], height), foot, 1.2, edge, cap=False)
        sheet.disc(foot, 2, edge)
    return sheet.face(height, foot)


@lru_cache(maxsize=64)
def ring(width: float, height: float) -> Face:
    """Laid over the button that is pointed at, so that the card under it need not be redrawn."""
    sheet, size = Sheet(width), min(width, height, 56)
    sheet.box(Rect(0, 0, width, height), theme.WHITE, size * 0.18, alpha=0.03)
    sheet.box(Rect(0, 0, width, height), theme.WHITE, size * 0.18, outline=size * 0.055)
    return sheet.face(height)


@lru_cache(maxsize=1)
def cursor() -> Face:
    sheet = Sheet(12)
    sheet.disc((6, 6), 6, theme.INK)
    sheet.disc((6, 6), 4.2, theme.WHITE)
    return sheet.face(12)
