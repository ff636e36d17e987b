"""The sparks that fly from the window when a phase is complete."""

import math
from functools import cache

from drillbay.app.hud.window import look
from drillbay.app.hud.window.look import WIDTH
from drillbay.ui import theme
from drillbay.ui.panel import Face
from drillbay.ui.sheet import Rect, Sheet

SECONDS = 0.9
_PICTURES, _SPARKS = 54, 56
_COLORS = (theme.GOOD, theme.ACCENT, theme.GOOD, theme.WARN, theme.WHITE)
_GOLDEN = 0.5 * (math.sqrt(5.0) - 1.0)


def burst(age: float) -> Face | None:
    return pictures()[int(age / SECONDS * _PICTURES)] if 0.0 < age < SECONDS else None


@cache
def pictures() -> tuple[Face, ...]:
    return tuple(_picture((number + 0.5) / _PICTURES) for number in range(_PICTURES))


def _picture(share: float) -> Face:
    """They leave the marks of the phases, slow down, sink and fade."""
    sheet, flown = Sheet(WIDTH), 1.0 - (1.0 - share) ** 3
    for spark in range(_SPARKS):
        angle, reach = math.tau * (spark * _GOLDEN % 1.0), 90 + 210 * (spark * math.sqrt(2) % 1.0)
        x = look.MARGIN + look.INNER * (spark + 0.5) / _SPARKS + reach * flown * math.cos(angle)
        y = 66 + reach * flown * math.sin(angle) + 110 * share**2
        radius = (4.0 + spark % 4) * (1.0 - 0.6 * share)
        dot = Rect(x - radius, y - radius, 2 * radius, 2 * radius)
        sheet.box(dot, _COLORS[spark % len(_COLORS)], radius, alpha=1.0 - share**3)
    return look.block(sheet, 0.0)
