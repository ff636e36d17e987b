"""Fills a template, and puts into the page the letters of the font that it needs."""

import base64
from collections.abc import Set
from typing import Any

import uharfbuzz as hb
from jinja2 import Environment, PackageLoader, StrictUndefined

from drillbay import __version__
from drillbay.formats.scene import Language, Text
from drillbay.records.quantities import amount
from drillbay.records.report import words
from drillbay.records.report.people import called
from drillbay.records.report.terms import Terms
from drillbay.records.wording import clock, fill, fine_clock, say
from drillbay.ui.atlas import font_file
from drillbay.ui.figures import exact, figure, under

_FONTS = "<style></style>"
"""Where they go. No text can pass for it, since text is escaped."""


def render(template: str, language: Language, terms: Terms, **figures: Any) -> str:
    """Whatever a template prints is escaped, and a `Text` is first put into the language."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: say(value, language) if isinstance(value, Text) else value,
    )
    environment.globals |= {"language": language, "version": __version__}
    environment.globals |= {"words": words, "terms": terms, "fill": fill, "called": called}
    environment.filters |= {
        "clock": clock,
        "fine_clock": fine_clock,
        "seconds": lambda seconds: amount(figure(seconds, 1), "s"),
        "percent": lambda share: f"{100 * share:.2f}%",
        "score": _score,
        "base64": _base64,
    }
    page = environment.get_template(template).render(figures)
    return page.replace(_FONTS, f"<style>{_font_faces(set(page))}</style>", 1)


def _font_faces(letters: Set[str]) -> str:
    faces = []
    for weight, bold in ((400, False), (600, True)):
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(set(map(ord, letters)))
        wanted.flags |= hb.SubsetFlags.NO_HINTING
        subset = hb.subset(hb.Face(font_file(bold).read_bytes()), wanted)
        source = f"url(data:font/ttf;base64,{_base64(subset.blob.data)})"
        faces.append(f"@font-face{{font-family:Report;font-weight:{weight};src:{source}}}")
    return "\n".join(faces)


def _score(score: float, pass_mark: float | None = None) -> str:
    """It is never rounded up to the pass mark."""
    return exact(under(score, pass_mark or 100.0, 1))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")
