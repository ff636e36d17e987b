"""The font's glyphs as signed distance fields, made on first use and kept on disk."""

import contextlib
import os
import zipfile
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from drillbay.kernels.cache import cache_folder

EM = 48
"""Texels to the font's size."""
SPREAD = 8
"""Texels from a glyph's edge at which its field runs out. It is FreeType's default."""
WIDTH = 2048

Glyph: TypeAlias = tuple[float, ...]
"""Centre and half size in ems from the pen, then left, top, right and bottom in the atlas."""


def font_file(bold: bool) -> Path:
    weight = "SemiBold" if bold else "Regular"
    return (
        Path(str(files("fontpkg_ibm_plex_sans_arabic")))
        / "files"
        / f"IBMPlexSansArabic-{weight}.ttf"
    )


class Atlas:
    """Glyphs are packed on shelves and never move. The picture grows downwards."""

    def __init__(self, file: Path) -> None:
        self.pixels = np.zeros((512, WIDTH), np.uint8)
        self.shelves: list[int] = []
        """For each glyph in the order made, the top row of its shelf: what to upload again."""
        self.bottom = 0
        """Rows in use."""
        self._file = file
        self._glyphs: dict[tuple[int, bool], Glyph] = {}
        self._left = self._top = 0
        # A cache that is missing or damaged is only made again.
        with contextlib.suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            self._load()
        self._saved = len(self._glyphs)

    def glyph(self, index: int, bold: bool) -> Glyph:
        """Empty for a glyph with no ink. A new one takes about 2 ms."""
        if (found := self._glyphs.get((index, bold))) is None:
            found = self._glyphs[index, bold] = self._make(index, bold)
        return found

    def save(self) -> None:
        """Keeps the glyphs for the next start, if there are new ones and it can."""
        if len(self._glyphs) == self._saved:
            return
        table = np.array([(*key, *(glyph or [0] * 8)) for key, glyph in self._glyphs.items()])
        draft = self._file.with_suffix(f".{os.getpid()}.npz")
        with contextlib.suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            pen = np.array([self._left, self._top])
            np.savez(draft, pixels=self.pixels[: self.bottom], table=table, pen=pen)
            draft.replace(self._file)
            self._saved = len(self._glyphs)
        with contextlib.suppress(OSError):
            draft.unlink()

    def _load(self) -> None:
        with self._file.open("rb") as stream, np.load(stream) as saved:
            pixels, table, pen = saved["pixels"], saved["table"].tolist(), saved["pen"].tolist()
        self._reserve(len(pixels))
        self.pixels[: len(pixels)] = pixels
        self._left, self._top = pen
        self._glyphs = {(int(r[0]), bool(r[1])): tuple(r[2:]) if r[4] else () for r in table}

    def _make(self, index: int, bold: bool) -> Glyph:
        import freetype  # Not needed at all once the cache is warm.

        face = _face(bold)
        # From a bitmap, FreeType makes a field five times faster than from the outline.
        face.load_glyph(index, freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_RENDER)
        slot = face.glyph
        if not (slot.bitmap.width and slot.bitmap.rows):
            return ()
        slot.render(freetype.FT_RENDER_MODES["FT_RENDER_MODE_SDF"])
        bitmap = slot.bitmap
        width, height = bitmap.width, bitmap.rows
        if self._left + width > WIDTH:
            self._left, self._top = 0, self.bottom
        left, top = self._left, self._top
        self._left += width
        self._reserve(top + height)
        field = np.array(bitmap.buffer, np.uint8).reshape(height, bitmap.pitch)
        self.pixels[top : top + height, left : left + width] = field[:, :width]
        self.shelves.append(top)
        x, y = slot.bitmap_left + width / 2, slot.bitmap_top - height / 2
        box = (x / EM, y / EM, width / 2 / EM, height / 2 / EM)
        return (*box, left, top, left + width, top + height)

    def _reserve(self, rows: int) -> None:
        self.bottom = max(self.bottom, rows)
        while len(self.pixels) < rows:
            self.pixels = np.concatenate([self.pixels, np.zeros_like(self.pixels)])


@cache
def _face(bold: bool) -> Any:
    import freetype

    # From a stream, because FreeType cannot open a Windows path that is not ASCII.
    with font_file(bold).open("rb") as stream:
        face = freetype.Face(stream)
    face.set_pixel_sizes(0, EM)
    return face


@cache
def atlas() -> Atlas:
    """The one atlas that all text shares."""
    fonts = "-".join(str(font_file(bold).stat().st_size) for bold in (False, True))
    return Atlas(cache_folder().parent / "glyphs" / f"{fonts}-{EM}-{WIDTH}.npz")
