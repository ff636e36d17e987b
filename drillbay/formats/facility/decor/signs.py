"""Safety signs, in the shapes and colours of the five categories of ISO 7010.

The pictograms are our own, in `assets/decorations/signs.json`. Each is a list of marks, drawn in
order in a square from -10 to 10, with y up.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from drillbay.formats import jsonc
from drillbay.formats.facility.layout import Look
from drillbay.formats.facility.structure.faces import Faces
from drillbay.formats.fields import Fields, Reader, Span
from drillbay.formats.problems import Report
from drillbay.formats.scene import Color, Marking, Material, Shape, Text
from drillbay.kernels.scalar import PI, sin_cos
from drillbay.kernels.vector import length

_Point: TypeAlias = tuple[float, float]
_WHITE, _BLACK = (0.96, 0.96, 0.95), (0.04, 0.04, 0.04)
_RED, _YELLOW = (0.78, 0.09, 0.1), (0.98, 0.78, 0.05)
_GREEN, _BLUE = (0.03, 0.52, 0.28), (0.03, 0.32, 0.66)
_SIDE, _LIT_SIDE, _BOARD, _LAYER = 0.28, 0.17, 0.008, 0.0007  # m
_GRID, _MOST = Span(-30.0, 30.0), 200


class _Category(NamedTuple):
    color: Color
    ink: Color
    scale: float = 0.86
    """Of the pictogram, to the board."""
    drop: float = 0.0


_CATEGORIES = {
    "safe_condition": _Category(_GREEN, _WHITE),
    "fire": _Category(_RED, _WHITE),
    "mandatory": _Category(_BLUE, _WHITE, 0.68),
    "prohibition": _Category(_RED, _BLACK, 0.6),
    "warning": _Category(_YELLOW, _BLACK, 0.44, 2.1),
}


class _Mark(NamedTuple):
    points: tuple[_Point, ...]
    width: float
    """Of a line with round ends, or 0 for a convex shape that is filled."""
    erases: bool


class Sign(NamedTuple):
    category: str
    marks: tuple[_Mark, ...]
    lit: bool
    """It is a lamp, twice as wide as it is high, as goes over a door."""


@lru_cache(maxsize=4)
def read_signs(text: str) -> Mapping[str, Sign]:
    report = Report("assets/decorations/signs.json")
    reader = Reader(jsonc.parse(text, report), report)
    signs = {}
    for name, value in reader.root.fields().all().items():
        fields = value.fields()
        category = fields["category"].choice(_CATEGORIES, "warning")
        marks = tuple(map(_read_mark, fields["marks"].records(_MOST)))
        signs[name] = Sign(category, marks, fields["lit"].boolean(False))
    reader.finish()
    report.raise_errors()
    return signs


def _read_mark(fields: Fields) -> _Mark:
    numbers = [each.number(_GRID, 0.0) for each in fields["at"].items(_MOST)]
    points = tuple(zip(numbers[::2], numbers[1::2], strict=False))
    return _Mark(points, fields["width"].number(_GRID, 0.0), fields["erases"].boolean(False))


def sign_look(sign: Sign, words: Text) -> Look:
    """Centred on its pictogram, with any `words` on a strip below."""
    side, category = _LIT_SIDE if sign.lit else _SIDE, _CATEGORIES[sign.category]
    if not words:
        return Look(_pictogram(sign), mount="wall")
    wide, high = 2.0 * side if sign.lit else side, 0.11
    y, ink = -0.5 * (side + high), _BLACK if category.color == _YELLOW else _WHITE
    strip = Shape(
        "box", (wide, high, _BOARD), _paint(category.color), (0, y, 0.5 * _BOARD), solid=False
    )
    size = max(0.012, min(0.04, 0.8 / max(len(words.en), len(words.ar))))
    marking = Marking(words, (0.0, y, _BOARD + _LAYER), height=size, width=0.94 * wide, color=ink)
    return Look((*_pictogram(sign), strip), (marking,), "wall")


def notice_look(words: Text, height: float) -> Look:
    """Words alone, `height` metres high, on a white board that fits them."""
    lines = [each.split("\n") for each in (words.en, words.ar)]
    letters = min(32, max(len(line) for each in lines for line in each))
    rows = min(8, max(sum(1 + (len(line) - 1) // 32 for line in each) for each in lines)) or 1
    wide, high = height * (0.62 * letters + 0.9), height * (1.35 * rows + 0.45)
    board = Shape("box", (wide, high, _BOARD), _paint(_WHITE), (0, 0, 0.5 * _BOARD), solid=False)
    marking = Marking(words, (0.0, 0.0, _BOARD + _LAYER), height=height, width=wide - 0.3 * height)
    return Look((board,), (marking,), "wall")


def _paint(color: Color, lit: bool = False) -> Material:
    return Material(color, rough=0.6, emissive=color, emissive_intensity=0.7 if lit else 0.08)


class _Board:
    """It is 20 units high, and what is drawn in another colour lies over what was there."""

    def __init__(self, lit: bool) -> None:
        self.faces, self._lit, self._color = Faces(), lit, _WHITE
        self._unit, self._z = (_LIT_SIDE if lit else _SIDE) / 20.0, 0.04 if lit else _BOARD
        size = (40.0 if lit else 20.0) * self._unit, 20.0 * self._unit, self._z
        self.back = Shape("box", size, _paint(_WHITE), (0.0, 0.0, 0.5 * self._z), solid=False)

    def fill(self, color: Color, points: Sequence[_Point]) -> None:
        if color != self._color:
            self._color, self._z = color, self._z + _LAYER
        turn = sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise((*points, *points[:1])))
        corners = [(x * self._unit, y * self._unit, self._z) for x, y in points]
        self.faces.polygon(_paint(color, self._lit), corners if turn > 0.0 else corners[::-1])

    def disc(self, color: Color, centre: _Point, radius: float) -> None:
        sides = 40 if radius > 4.0 else 20 if radius > 1.2 else 10
        turns = (sin_cos(2.0 * PI * number / sides) for number in range(sides))
        self.fill(color, [(centre[0] + radius * c, centre[1] + radius * s) for s, c in turns])

    def line(self, color: Color, points: Sequence[_Point], width: float) -> None:
        for point in points:
            self.disc(color, point, 0.5 * width)
        for (x0, y0), (x1, y1) in pairwise(points):
            share = 0.5 * width / (length((x1 - x0, y1 - y0, 0.0)) or 1.0)
            x, y = (y0 - y1) * share, (x1 - x0) * share
            self.fill(
                color, [(x0 + x, y0 + y), (x0 - x, y0 - y), (x1 - x, y1 - y), (x1 + x, y1 + y)]
            )


@lru_cache(maxsize=128)
def _pictogram(sign: Sign) -> tuple[Shape, ...]:
    board, category = _Board(sign.lit), _CATEGORIES[sign.category]
    ground = _WHITE if sign.category == "prohibition" else category.color
    if sign.category == "warning":
        triangle = ((-8.9, -6.7), (8.9, -6.7), (0.0, 8.7))
        board.fill(ground, triangle)
        board.line(_BLACK, (*triangle, triangle[0]), 1.1)
    elif sign.category in ("mandatory", "prohibition"):
        board.disc(category.color, (0.0, 0.0), 9.4)
        board.disc(ground, (0.0, 0.0), 7.6)
    else:
        x = 19.3 if sign.lit else 9.5
        board.fill(ground, ((-x, -9.5), (x, -9.5), (x, 9.5), (-x, 9.5)))
    for mark in sign.marks:
        points = [(x * category.scale, y * category.scale - category.drop) for x, y in mark.points]
        color = ground if mark.erases else category.ink
        if mark.width:
            board.line(color, points, mark.width * category.scale)
        else:
            board.fill(color, points)
    if sign.category == "prohibition":
        board.line(category.color, ((-5.8, 5.8), (5.8, -5.8)), 1.5)
    return board.back, *board.faces.shapes()
