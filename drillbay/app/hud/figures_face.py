"""Draws the overlay. Its labels are laid out once, and its figures are set digit by digit.

Shaping each new figure would cost milliseconds, and fill the cache that the cards depend on.
"""

import numpy as np
from numpy.typing import NDArray

from drillbay.app.timing.figures import BUDGET_RATES, Figures, Spread, share
from drillbay.app.timing.memory import MEGABYTE
from drillbay.app.timing.timeline import Timeline
from drillbay.formats.scene import Color
from drillbay.ui import theme, widgets
from drillbay.ui.panel import Area, Face
from drillbay.ui.sheet import END, Rect, Sheet, Style, number
from drillbay.ui.text import shape, warm

WIDTH = 336.0
_SIZE, _PITCH, _MARGIN, _NAME_WIDTH = 16.0, 19.0, 10.0, 112.0
_COLUMNS = (186.0, 256.0, 326.0)
"""Where each column of figures ends."""
_CHARACTERS = "0123456789.%-"
_TIMES = {
    "frame": "frame",
    "tick": "tick",
    "recording": "recording",
    "frame_preparation": "preparation",
    "drawing": "drawing",
    "gpu_time": "GPU",
    "frame_interval": "interval",
}
_SLOWEST = 4  # systems
_COUNTS = ("draw calls", "missed frames", "memory, MB", "longest GC pause, µs")
# The first line of each block. A heading lies on the line before it.
_TIME_LINE = 1
_SYSTEM_LINE = _TIME_LINE + len(_TIMES) + 1
_BUDGET_LINE = _SYSTEM_LINE + _SLOWEST + 1
_COUNT_LINE = _BUDGET_LINE + len(BUDGET_RATES)
_HEIGHT = 2 * _MARGIN + (_COUNT_LINE + len(_COUNTS)) * _PITCH
_LONGEST = 9_999_999
"""A column has room for no more digits."""


class FiguresFace:
    def __init__(self, software: bool) -> None:
        warm([_CHARACTERS, "abcdefghijklmnopqrstuvwxyz_"], False)
        self._labels = _labels(software)
        self._software = software
        cell = Area(0.0, -1.0, WIDTH, 1.0)
        self._glyphs = np.concatenate([number(c, cell, Style(_SIZE)).elements for c in _CHARACTERS])
        self._letters = {
            c: (index, shape(c, 0, False).width * _SIZE) for index, c in enumerate(_CHARACTERS)
        }
        self._names: dict[str, NDArray[np.float32]] = {}

    def faces(self, figures: Figures, timeline: Timeline) -> tuple[Face, Face]:
        """The labels and the figures, both about their top left corner."""
        cells: list[tuple[int, int, str, Color]] = []
        for line, key in enumerate(_TIMES, _TIME_LINE):
            if not (key == "gpu_time" and self._software):
                cells += _times(line, figures.spreads.get(key))
        slowest = sorted(figures.systems, key=lambda name: -figures.systems[name].mean)[:_SLOWEST]
        for line, name in enumerate(slowest, _SYSTEM_LINE):
            cells += _times(line, figures.systems[name])
        for line, hz in enumerate(BUDGET_RATES, _BUDGET_LINE):
            for column, time in enumerate(figures.budgets.get(hz, ())[:3]):
                used = share(time, hz)
                color = theme.BAD if used > 1.0 else theme.WARN if used > 0.5 else theme.GOOD
                cells.append((line, column, f"{min(used, 999.99):.0%}", color))
        memory = timeline.memory.rows(1)["resident"]
        counts = (
            figures.draw_calls or "-",
            timeline.missed if timeline.period else "-",
            round(memory.item() / MEGABYTE) if len(memory) else "-",
            round(timeline.longest_pause / 1e3),
        )
        cells += [(line, 2, str(n), theme.TEXT) for line, n in enumerate(counts, _COUNT_LINE)]
        names = (self._name(name, line) for line, name in enumerate(slowest, _SYSTEM_LINE))
        elements = np.concatenate([self._set(cells), *names])
        texts = (*slowest, *(text for _, _, text, _ in cells))
        return self._labels, Face(elements, self._labels.bounds, texts=texts)

    def _set(self, cells: list[tuple[int, int, str, Color]]) -> NDArray[np.float32]:
        indices, pens, lengths = [], [], []
        for _, column, text, _ in cells:
            pen = _COLUMNS[column]
            lengths.append(len(text))
            for character in reversed(text):
                index, width = self._letters[character]
                pen -= width
                indices.append(index)
                pens.append(pen)
        elements: NDArray[np.float32] = self._glyphs[indices]
        own = np.array([(_middle(line), *theme.linear(color)) for line, _, _, color in cells])
        own = own.repeat(lengths, axis=0)
        elements[:, 0] += pens
        elements[:, 1] += own[:, 0]
        elements[:, 4:7] = own[:, 1:]
        return elements

    def _name(self, name: str, line: int) -> NDArray[np.float32]:
        if name not in self._names:
            room = Area(_MARGIN, -1.0, _MARGIN + _NAME_WIDTH, 1.0)
            self._names[name] = number(name, room, Style(_SIZE)).elements
        elements = self._names[name].copy()
        elements[:, 1] += _middle(line)
        return elements


def _middle(line: int) -> float:
    return -_MARGIN - (line + 0.5) * _PITCH


def _times(line: int, times: Spread | None) -> list[tuple[int, int, str, Color]]:
    texts = ["-"] * 3
    if times:
        texts = [f"{t:.1f}" if t < 99.95 else f"{min(t, _LONGEST):.0f}" for t in times[:3]]
    return [(line, column, text, theme.TEXT) for column, text in enumerate(texts)]


def _labels(software: bool) -> Face:
    sheet = Sheet(WIDTH)
    sheet.leading = _PITCH / _SIZE
    heading = Style(_SIZE, theme.ACCENT, bold=True)

    def write(line: int, text: str, style: Style, right: float = _COLUMNS[-1]) -> None:
        sheet.label(text, Rect(_MARGIN, _MARGIN + line * _PITCH, right - _MARGIN, _PITCH), style)

    write(_TIME_LINE - 1, "microseconds", heading)
    for title, right in zip(("p50", "p99", "max"), _COLUMNS, strict=True):
        write(_TIME_LINE - 1, title, heading._replace(align=END), right)
    write(_SYSTEM_LINE - 1, "slowest systems", heading)
    write(_BUDGET_LINE - 1, "budget, before drawing", heading)
    budgets = [f"{hz} Hz" for hz in BUDGET_RATES]
    for first, names in ((_TIME_LINE, _TIMES.values()), (_BUDGET_LINE, budgets)):
        for line, name in enumerate(names, first):
            write(line, name, Style(_SIZE))
    for line, name in enumerate(_COUNTS, _COUNT_LINE):
        write(line, name, Style(_SIZE, theme.MUTED))
    if software:
        line = _TIME_LINE + list(_TIMES).index("gpu_time")
        write(line, "none: drawn in software", Style(_SIZE, theme.MUTED, align=END))
    widgets.card(sheet, _HEIGHT, 8)
    return sheet.face(_HEIGHT, (0.0, 0.0))
