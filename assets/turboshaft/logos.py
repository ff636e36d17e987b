"""Two invented marks for the test console's plate, as dark ink on a clear ground."""

import math

from PIL import Image, ImageDraw

_SIDE, _FINER = 128, 4
_INK = (22, 52, 96)


def maker_mark() -> Image.Image:
    """A wheel of swept blades."""
    mask = Image.new("L", (_FINER * _SIDE,) * 2)
    draw = ImageDraw.Draw(mask)
    draw.polygon(_circle(0.96), 255)
    draw.polygon(_circle(0.85), 0)
    draw.polygon(_circle(0.17), 255)
    steps = [step / 12 for step in range(13)]
    for start in range(0, 360, 40):
        leading = [_polar(0.25 + 0.52 * t, start + 50.0 * t) for t in steps]
        trailing = [_polar(0.25 + 0.52 * t, start + 20.0 + 58.0 * t) for t in steps]
        draw.polygon(leading + trailing[::-1], 255)
    return _inked(mask)


def school_mark() -> Image.Image:
    """A drop inside a nut."""
    mask = Image.new("L", (_FINER * _SIDE,) * 2)
    draw = ImageDraw.Draw(mask)
    for radius, ink in ((0.98, 255), (0.82, 0)):
        draw.polygon([_polar(radius, angle) for angle in range(0, 360, 60)], ink)
    belly = [_polar(0.36, angle, drop=0.17) for angle in range(60, 301, 5)]
    draw.polygon([_polar(0.56, 0.0), *belly], 255)
    return _inked(mask)


def _polar(radius: float, degrees: float, drop: float = 0.0) -> tuple[float, float]:
    """In pixels, from halves of the side and an angle clockwise from the top."""
    half, angle = 0.5 * _FINER * _SIDE, math.radians(degrees)
    return half * (1.0 + radius * math.sin(angle)), half * (1.0 + drop - radius * math.cos(angle))


def _circle(radius: float) -> list[tuple[float, float]]:
    return [_polar(radius, angle) for angle in range(0, 360, 3)]


def _inked(mask: Image.Image) -> Image.Image:
    mark = Image.new("RGBA", (_SIDE, _SIDE), _INK)
    mark.putalpha(mask.reduce(_FINER))
    return mark
