"""Round numbers along an axis."""

import math
from typing import NamedTuple

from drillbay.records.wording import clock, fine_clock
from drillbay.ui.figures import exact

_SECONDS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600)


class Axis(NamedTuple):
    low: float
    high: float
    ticks: list[tuple[float, str]]
    """Each one's share of the way along, and its label."""

    def share(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least that."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least * (1 - 1e-9))


def value_axis(low: float, high: float) -> Axis:
    """It has 0, and ends on ticks."""
    low, high = min(low, 0.0), max(high, 0.0)
    step = round_step((high - low) / 6 if high - low > 1e-6 else 0.2)
    first = math.floor(low / step + 1e-6)
    count = max(math.ceil(high / step - 1e-6) - first, 1)
    ticks = [(n / count, exact((first + n) * step)) for n in range(count + 1)]
    return Axis(first * step, (first + count) * step, ticks)


def time_axis(start: float, end: float) -> Axis:
    end = max(end, start + 1.0)
    span = end - start
    step = next((each for each in _SECONDS if span / each <= 8), round_step(span / 8))
    times = (n * step for n in range(math.ceil(start / step), math.floor(end / step) + 1))
    label = clock if step >= 1 else fine_clock
    return Axis(start, end, [((t - start) / span, label(t)) for t in times])
