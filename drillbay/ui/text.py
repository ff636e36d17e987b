"""Shapes text and breaks it into lines. Lengths are in ems, and every result is cached."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from drillbay.ui.atlas import atlas, font_file
from drillbay.ui.direction import resolve, visual_order

LONGEST = 2000
"""Characters of one text that are laid out. No card has room for more."""

_BREAKS = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_WORDS = re.compile(r"([^ ]+)( *)")


class Run(NamedTuple):
    """Characters that are shaped together."""

    text: str
    level: int
    width: float
    glyphs: tuple[int, ...]
    """The font's glyph ids, from left to right."""
    quads: NDArray[np.float32]
    """A `Glyph` for each that has ink, measured from the run's left end on the baseline."""


class Line(NamedTuple):
    runs: tuple[Run, ...]
    """From left to right."""
    width: float


class _Word(NamedTuple):
    runs: tuple[Run, ...]
    width: float
    gap: Run
    """The space that follows it, unless the line ends there."""


@cache
def font(bold: bool) -> Any:
    return hb.Font(hb.Face(font_file(bold).read_bytes()))


@lru_cache(maxsize=8192)
def shape(text: str, level: int, bold: bool) -> Run:
    """A character that the font lacks is drawn as a box."""
    buffer, shaper, glyphs = hb.Buffer(), font(bold), atlas()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.direction = "rtl" if level % 2 else "ltr"
    buffer.guess_segment_properties()
    hb.shape(shaper, buffer)
    ids = tuple(info.codepoint for info in buffer.glyph_infos)
    em, pen, quads = shaper.face.upem, 0, []
    for index, place in zip(ids, buffer.glyph_positions or (), strict=True):
        if glyph := glyphs.glyph(index, bold):
            x, y = (pen + place.x_offset) / em, place.y_offset / em
            quads.append((glyph[0] + x, glyph[1] + y, *glyph[2:]))
        pen += place.x_advance
    return Run(text, level, pen / em, ids, np.array(quads, np.float32).reshape(-1, 8))


@lru_cache(maxsize=2048)
def wrap(text: str, width: float, bold: bool = False, rtl: bool = False) -> tuple[Line, ...]:
    """Breaks at spaces and newlines, and inside a word only where it is wider than a line."""
    lines = []
    for words in _paragraphs(text, bold, rtl):
        row: list[_Word] = []
        used = 0.0
        for word in (piece for whole in words for piece in _pieces(whole, width, bold)):
            if row and used + word.width > width:
                lines.append(_line(row))
                row, used = [], 0.0
            row.append(word)
            used += word.width + word.gap.width
        lines.append(_line(row))
    return tuple(lines)


def widest_word(text: str, bold: bool, rtl: bool) -> float:
    return max((word.width for words in _paragraphs(text, bold, rtl) for word in words), default=0)


def measure(text: str, bold: bool = False, rtl: bool = False) -> float:
    """Its width with no wrapping."""
    return max(line.width for line in wrap(text, np.inf, bold, rtl))


def warm(texts: Iterable[str], rtl: bool) -> None:
    """Makes the glyphs of these texts in both weights now, so that no frame waits for them."""
    for text in texts:
        for bold in (False, True):
            _paragraphs(text, bold, rtl)
    atlas().save()


@lru_cache(maxsize=2048)
def _resolved(text: str, rtl: bool) -> tuple[tuple[str, list[int]], ...]:
    parts = _BREAKS.split(_SURROGATES.sub("\ufffd", text[:LONGEST]))
    return tuple(resolve(_CONTROLS.sub(" ", part), rtl) for part in parts)


@lru_cache(maxsize=2048)
def _paragraphs(text: str, bold: bool, rtl: bool) -> tuple[tuple[_Word, ...], ...]:
    return tuple(tuple(_words(*paragraph, bold)) for paragraph in _resolved(text, rtl))


def _words(text: str, levels: list[int], bold: bool) -> Iterator[_Word]:
    for found in _WORDS.finditer(text):
        start, end = found.span(1)
        runs = []
        for level, group in groupby(levels[start:end]):
            length = len(list(group))
            runs.append(shape(text[start : start + length], level, bold))
            start += length
        gap = shape(found[2], levels[min(end, len(levels) - 1)], bold)
        yield _Word(tuple(runs), sum(run.width for run in runs), gap)


def _pieces(word: _Word, width: float, bold: bool) -> Iterator[_Word]:
    if word.width <= width:
        yield word
        return
    pieces = []
    for run in word.runs:
        start = 0
        for end in range(1, len(run.text)):
            if unicodedata.combining(run.text[end]):
                continue
            if shape(run.text[start : end + 1], run.level, bold).width > width:
                pieces.append(shape(run.text[start:end], run.level, bold))
                start = end
        pieces.append(shape(run.text[start:], run.level, bold))
    for piece in pieces[:-1]:
        yield _Word((piece,), piece.width, shape("", piece.level, bold))
    yield _Word((pieces[-1],), pieces[-1].width, word.gap)


def _line(words: list[_Word]) -> Line:
    runs = [run for word in words for run in (*word.runs, word.gap)][:-1]
    ordered = tuple(runs[index] for index in visual_order([run.level for run in runs]))
    return Line(ordered, sum(run.width for run in runs))
