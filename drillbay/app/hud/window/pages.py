"""Cuts text into blocks, deals blocks into pages, and joins a page's blocks into one face."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from drillbay.app.hud.window import look
from drillbay.app.hud.window.look import INNER, MARGIN, WIDTH, Button
from drillbay.ui.panel import Area, Face, Hit
from drillbay.ui.sheet import Rect, Sheet, Style
from drillbay.ui.text import measure

_LINES_A_BLOCK = 2
_LONGEST_WORD = 200  # characters: far more than a line holds


class Contents(NamedTuple):
    """What one pane shows."""

    head: Sequence[Face]
    """On every page."""
    blocks: Sequence[Face]
    buttons: tuple[Button, ...] = ()
    """Along the bottom."""
    headings: Mapping[Face, Face] = {}
    """For a block, the one that is repeated over it if it begins a page."""


def lines_of(text: str, width: float, style: Style, rtl: bool) -> Iterator[list[str]]:
    """Each paragraph's lines, in reading order. No text is too long."""
    room, gap = width / style.size - 0.05, measure("0 0", style.bold) - measure("00", style.bold)
    for paragraph in text.strip().splitlines():
        lines: list[str] = []
        used = room
        for whole in filter(None, paragraph.replace("\t", " ").split(" ")):
            for word, length in _pieces(whole, room, style.bold, rtl):
                if (used := used + gap + length) > room:
                    lines.append(word)
                    used = length
                else:
                    lines[-1] += f" {word}"
        yield lines


def _pieces(word: str, room: float, bold: bool, rtl: bool) -> Iterator[tuple[str, float]]:
    while word:
        count = min(len(word), _LONGEST_WORD)
        while (length := measure(word[:count], bold, rtl)) > room and count > 1:
            count = max(1, min(count - 1, int(count * room / length)))
        yield word[:count], length
        word = word[count:]


@lru_cache(maxsize=256)
def clipped(text: str, width: float, style: Style, rtl: bool, most: int) -> str:
    """For a text that can be read whole elsewhere: itself, or its first `most` lines."""
    lines = [line for paragraph in lines_of(text, width, style, rtl) for line in paragraph or [""]]
    return text if len(lines) <= most else " ".join(lines[:most]).rsplit(" ", 1)[0] + "…"


@lru_cache(maxsize=256)
def prose(text: str, style: Style, rtl: bool, indent: float = 4.0) -> tuple[Face, ...]:
    """A text of any length, in blocks small enough to fill pages with."""
    blocks, width = [], INNER - indent - 4
    for lines in lines_of(text, width, style, rtl):
        for first in range(0, len(lines), _LINES_A_BLOCK):
            sheet, some = Sheet(WIDTH, rtl), lines[first : first + _LINES_A_BLOCK]
            room = Rect(MARGIN + indent, 0, width, len(some) * style.size * sheet.leading)
            blocks.append(look.block(sheet, sheet.paragraph(" ".join(some), room, style)))
        blocks.append(look.space(look.GAP))
    return tuple(blocks)


def height_of(blocks: Sequence[Face]) -> float:
    return -sum(block.bounds.bottom for block in blocks)


def paged(contents: Contents, room: float) -> list[list[Face]]:
    """There is always a page, and a block that is taller than `room` has one to itself."""
    pages: list[list[Face]] = [[]]
    left = room
    for block in contents.blocks:
        height = -block.bounds.bottom
        if height > left and pages[-1]:
            if not block.texts:
                continue
            heading = contents.headings.get(block)
            if pages[-1][-1] is heading and len(pages[-1]) > 1:
                pages[-1].pop()
            if pages[-1] != [heading]:
                pages.append([heading] if heading else [])
            left = room - height_of(pages[-1])
        pages[-1].append(block)
        left -= height
    return pages


def joined(ground: Face, blocks: Sequence[Face], last: Face | None = None) -> Face:
    """`blocks` from the top of `ground` downwards, and `last` along its bottom."""
    tops = [0.0, *accumulate((block.bounds.bottom for block in blocks[:-1]), initial=0.0)]
    faces = [ground, *blocks]
    if last:
        faces.append(last)
        tops.append(ground.bounds.bottom - last.bounds.bottom)
    elements = np.concatenate([face.elements for face in faces])
    elements[:, 1] += np.repeat(np.array(tops, np.float32), [len(f.elements) for f in faces])
    hits = tuple(
        Hit(key, Area(left, bottom + y, right, top + y))
        for face, y in zip(faces, tops, strict=True)
        for key, (left, bottom, right, top) in face.hits
    )
    return Face(elements, ground.bounds, hits, tuple(text for f in faces for text in f.texts))
