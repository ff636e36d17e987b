"""Lays out a trace as a plot. Places are shares of its width, and of its height from below."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.scene import Text
from drillbay.records.mistakes import Mistake
from drillbay.records.quantities import UNITS, amount
from drillbay.records.report.axes import Axis, time_axis, value_axis
from drillbay.records.report.timeline import Pin, pins
from drillbay.records.report.traces import Trace
from drillbay.ui.figures import exact

_COLUMNS = 400
_MARGIN = 1.0  # s shown before and after what is brief


class Curve(NamedTuple):
    label: Text
    points: str
    """For an SVG polyline, in a box of 1000 by 1000."""
    peak: Text
    last: Text


@dataclass(frozen=True)
class Plot:
    quantity: str
    title: Text
    unit: Text
    x: Axis
    y: Axis
    curves: list[Curve]
    limit: tuple[float, Text] | None
    pins: list[Pin]


def plot_of(trace: Trace, times: Sequence[float], mistakes: Sequence[Mistake]) -> Plot | None:
    """None for a lever that nobody worked."""
    t = np.array(times)
    columns = np.nan_to_num(np.array(trace.values)).reshape(len(t), -1).T
    if trace.brief:
        changes = t[1:][np.diff(columns[0]) != 0.0]
        if not len(changes):
            return None
        shown = (t >= changes[0] - _MARGIN) & (t <= changes[-1] + _MARGIN)
        t, columns = t[shown], columns[:, shown]
    x = time_axis(t[0], t[-1])
    y = value_axis(columns.min(), max(columns.max(), trace.limit or 0.0))

    def told(value: float) -> Text:
        return amount(exact(float(f"{round(value, 4):.3g}")), trace.unit)

    curves = []
    for label, values in zip(trace.labels, columns, strict=True):
        places = ((x.share(t[at]), 1.0 - y.share(values[at])) for at in _outline(values))
        points = " ".join(f"{1000 * across:.0f},{1000 * down:.0f}" for across, down in places)
        curves.append(Curve(label, points, told(np.abs(values).max()), told(values[-1])))
    limit = None if trace.limit is None else (y.share(trace.limit), told(trace.limit))
    marked = pins(enumerate(mistakes, 1), x)
    return Plot(trace.quantity, trace.title, UNITS[trace.unit], x, y, curves, limit, marked)


def _outline(values: NDArray[np.float64]) -> list[int]:
    """Few enough readings to draw, with every peak and trough that a column of the plot has."""
    kept, width = {0, len(values) - 1}, -(-len(values) // _COLUMNS)
    for start in range(0, len(values), width):
        part = values[start : start + width]
        kept |= {start + int(part.argmin()), start + int(part.argmax())}
    return sorted(kept)
