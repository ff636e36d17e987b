"""The linear colours of highlights and guides. Attention is cyan, which no safety colour is."""

import math

from drillbay.kernels.jit import helper
from drillbay.kernels.vector import Vec


def linear(color: Vec) -> Vec:
    """Decodes sRGB (IEC 61966-2-1)."""
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
    return r, g, b


ATTENTION = linear((0.15, 0.88, 1.0))
NEUTRAL = linear((0.95, 0.97, 1.0))
GOOD = linear((0.2, 0.95, 0.42))
DISCOVERY = linear((0.86, 0.45, 1.0))
ALMOST = linear((1.0, 0.72, 0.1))
WRONG = linear((1.0, 0.24, 0.18))

PULSE_RATE = 0.9
"""Hz: far under the 3 Hz at which flashing becomes a hazard."""


@helper
def pulse(time: float) -> float:
    """Swells and fades between 0 and 1."""
    return 0.5 + 0.5 * math.cos(2.0 * math.pi * PULSE_RATE * time)
