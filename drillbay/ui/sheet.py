"""Draws a face. A layout is written once, from the leading edge, and mirrors itself for Arabic."""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Color
from drillbay.ui import theme
from drillbay.ui.direction import plain
from drillbay.ui.panel import ARC, BOX, ELEMENT_SIZE, GLYPH, TRIANGLE, Area, Face, Hit
from drillbay.ui.text import Line, measure, shape, widest_word, wrap

Point: TypeAlias = tuple[float, float]
START, CENTRE, END = 0.0, 0.5, 1.0

_BASELINE = 0.33
"""Ems from the middle of a line down to its baseline: it centres capitals and figures."""
_SHRINK, _SMALLEST = 0.92, 0.3


class Rect(NamedTuple):
    """X runs from the sheet's leading edge, and Y down from its top."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class Style(NamedTuple):
    size: float
    color: Color = theme.TEXT
    bold: bool = False
    align: float = START


class Sheet:
    def __init__(self, width: float, rtl: bool = False, mirrored: bool | None = None) -> None:
        """`rtl` is the language's direction. The layout follows it, unless `mirrored` says."""
        self.width, self.rtl = width, rtl
        self.mirrored = rtl if mirrored is None else mirrored
        self.leading = 1.55 if rtl else 1.3
        """Ems from one line to the next. Arabic rises and falls further."""
        self._behind: list[tuple[float, ...]] = []
        self._shapes: list[tuple[float, ...]] = []
        self._glyphs: list[NDArray[np.float32]] = []
        self._hits: list[tuple[Hashable, Rect]] = []
        self._texts: list[str] = []

    def box(
        self, rect: Rect, color: Color, radius: float = 0, outline: float = 0, alpha: float = 1
    ) -> None:
        self._shapes.append(self._box(rect, color, radius, outline, alpha))

    def ground(self, rect: Rect, color: Color, radius: float = 0, outline: float = 0) -> None:
        """A box behind all else, for a background whose size is known only at the end."""
        self._behind.append(self._box(rect, color, radius, outline, 1.0))

    def disc(self, centre: Point, radius: float, color: Color, outline: float = 0) -> None:
        rect = Rect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
        self.box(rect, color, radius, outline)

    def line(self, start: Point, end: Point, width: float, color: Color, cap: bool = True) -> None:
        (x0, y0), (x1, y1) = self._place(start), self._place(end)
        radius = width / 2 if cap else 0.0
        half = (math.hypot(x1 - x0, y1 - y0) / 2 + radius, width / 2)
        turn = math.atan2(y1 - y0, x1 - x0)
        centre = ((x0 + x1) / 2, (y0 + y1) / 2)
        self._shapes.append((*centre, *half, *theme.linear(color), 1, radius, 0, 0, 0, BOX, turn))

    def arc(self, centre: Point, radius: float, width: float, span: Point, color: Color) -> None:
        """`span` is two angles, clockwise from the top in either language."""
        reach, sweep = radius + width / 2, abs(span[1] - span[0])
        details = (radius, width / 2, sweep / 2, 0, ARC, -(span[0] + span[1]) / 2)
        self._shapes.append((*self._place(centre), reach, reach, *theme.linear(color), 1, *details))

    def triangle(self, rect: Rect, color: Color, radius: float = 0, turn: float = 0) -> None:
        """It points up, then turns clockwise."""
        box = (*self._place(rect.centre), rect.width / 2, rect.height / 2)
        self._shapes.append((*box, *theme.linear(color), 1, radius, 0, 0, 0, TRIANGLE, -turn))

    def hit(self, key: Hashable, rect: Rect) -> None:
        self._hits.append((key, rect))

    def measure(self, text: str, style: Style) -> float:
        """The width of the text on one line, with a little to spare so that it does not wrap."""
        return (measure(text, style.bold, self.rtl) + 0.02) * style.size

    def paragraph(self, text: str, room: Rect, style: Style) -> float:
        """Writes down from the top of `room`, shrinking to fit it, and returns the height used."""
        if not text:
            return 0.0
        lines, size = self._fit(text, room, style)
        self._write(text, lines, room, style._replace(size=size))
        return len(lines) * size * self.leading

    def label(self, text: str, room: Rect, style: Style) -> None:
        """Writes in the middle of the height of `room`, shrinking to fit it."""
        lines, size = self._fit(text, room, style)
        top = room.y + (room.height - len(lines) * size * self.leading) / 2
        self._write(text, lines, room._replace(y=top), style._replace(size=size))

    def face(self, height: float, origin: Point | None = None) -> Face:
        """The drawing, about `origin`, which is otherwise its centre. Text covers shapes."""
        x, y = self._place(origin or (self.width / 2, height / 2))
        shapes = np.array(self._behind + self._shapes, np.float32).reshape(-1, ELEMENT_SIZE)
        elements = np.concatenate([shapes, *self._glyphs])
        elements[:, :2] -= (x, y)

        def area(rect: Rect) -> Area:
            across, up = self._place(rect.centre)
            left, bottom = across - x - rect.width / 2, up - y - rect.height / 2
            return Area(left, bottom, left + rect.width, bottom + rect.height)

        hits = tuple(Hit(key, area(rect)) for key, rect in self._hits)
        return Face(elements, area(Rect(0, 0, self.width, height)), hits, tuple(self._texts))

    def _place(self, point: Point) -> Point:
        return self.width - point[0] if self.mirrored else point[0], -point[1]

    def _box(
        self, rect: Rect, color: Color, radius: float, outline: float, alpha: float
    ) -> tuple[float, ...]:
        half = (rect.width / 2, rect.height / 2)
        details = (min(radius, *half), outline, 0, 0, BOX, 0)
        return (*self._place(rect.centre), *half, *theme.linear(color), alpha, *details)

    def _fit(self, text: str, room: Rect, style: Style) -> tuple[tuple[Line, ...], float]:
        """Shrinks until every word and line fits. What is too long even then is cut short."""
        smallest, width = style.size * _SMALLEST, max(room.width, style.size * 0.1)
        word = widest_word(text, style.bold, self.rtl)
        size = max(smallest, min(style.size, 0.999 * width / max(word, 1e-6)))
        while True:
            lines = wrap(text, width / size, style.bold, self.rtl)
            allowed = max(1, int(room.height / (size * self.leading) + 1e-6))
            if len(lines) <= allowed:
                return lines, size
            if size * _SHRINK < smallest:
                dots = shape("…", 0, style.bold)
                if allowed > 1:
                    return (*lines[: allowed - 1], Line((dots,), dots.width)), size
                first = wrap(text, width / size - dots.width, style.bold, self.rtl)[0]
                runs = (dots, *first.runs) if self.rtl else (*first.runs, dots)
                return (Line(runs, first.width + dots.width),), size
            size *= _SHRINK

    def _write(self, text: str, lines: tuple[Line, ...], room: Rect, style: Style) -> None:
        self._texts.append(plain(text))
        size, quads, pens = style.size, [], []
        for index, line in enumerate(lines):
            width = line.width * size
            middle = room.x + (room.width - width) * style.align + width / 2
            down = room.y + ((index + 0.5) * self.leading + _BASELINE) * size
            x, y = self._place((middle, down))
            x -= width / 2
            for run in line.runs:
                quads.append(run.quads)
                pens += [(x, y)] * len(run.quads)
                x += run.width * size
        if pens:
            self._glyphs.append(_inked(np.concatenate(quads), pens, size, style.color))


@lru_cache(maxsize=256)
def number(text: str, area: Area, style: Style) -> Face:
    """A face that is only a figure, aligned from the left: quick enough to make in every frame."""
    run, room = shape(text, 0, style.bold), area.right - area.left
    size = min(style.size, room / run.width)
    pen = area.left + (room - run.width * size) * style.align, area.centre[1] - _BASELINE * size
    return Face(_inked(run.quads, pen, size, style.color), area, texts=(text,))


def _inked(
    quads: NDArray[np.float32], pens: Point | list[Point], size: float, color: Color
) -> NDArray[np.float32]:
    elements = np.empty((len(quads), ELEMENT_SIZE), np.float32)
    elements[:] = (0, 0, 0, 0, *theme.linear(color), 1, 0, 0, 0, 0, GLYPH, 0)
    elements[:, :4] = quads[:, :4] * size
    elements[:, :2] += pens
    elements[:, 8:12] = quads[:, 4:]
    return elements
