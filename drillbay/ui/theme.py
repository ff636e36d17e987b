"""The colours of every card, in sRGB. Each pair that is used together contrasts 7 to 1 or more."""

from functools import lru_cache

from drillbay.formats.scene import Color


def _hex(code: int) -> Color:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


CARD = _hex(0x111820)
GLASS = _hex(0x07111F)
ROW = _hex(0x213247)
RECESSED = _hex(0x141F2E)
CHOSEN = _hex(0x0F3149)
RAISED = _hex(0x283544)
AID = _hex(0x17507A)
EDGE = _hex(0x52657A)
TEXT = _hex(0xF4F7FA)
MUTED = _hex(0xB4C2D1)
ACCENT = _hex(0x5CC8FF)
GOOD = _hex(0x5BDB8F)
WARN = _hex(0xFFC94D)
BAD = _hex(0xFF9187)
INK = _hex(0x0A0E13)
PAPER = _hex(0xF7F6F1)
WHITE = _hex(0xFFFFFF)
BLACK = _hex(0x000000)


@lru_cache(maxsize=256)
def linear(color: Color) -> Color:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
    return red, green, blue


def ink_on(ground: Color) -> Color:
    """Black or white, whichever contrasts more with `ground`: never less than 4.5 to 1."""
    red, green, blue = linear(ground)
    return BLACK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else WHITE
