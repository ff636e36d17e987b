"""What a timeline comes to. `bench` and the overlay both show these."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.app.timing.timeline import Timeline
from drillbay.components.input import TICK_RATE

BUDGET_RATES = (72, 90, 120, 240)
"""In Hz."""

Times = NDArray[np.int64]
"""In nanoseconds."""


class Spread(NamedTuple):
    """In microseconds."""

    p50: float
    p99: float
    max: float
    mean: float


@dataclass(frozen=True)
class Figures:
    spreads: dict[str, Spread]
    """By their keys in `bench --json`. What was not measured is absent."""
    systems: dict[str, Spread]
    budgets: dict[int, Spread]
    """The frames of a display at each rate."""
    draw_calls: int
    frame_times: Times


def spread(times: Times) -> Spread:
    """A percentile is the least time that so many of the samples do not exceed."""
    ordered, count = np.sort(times), len(times)
    p50, p99 = (ordered.item(-(-count * percent // 100) - 1) for percent in (50, 99))
    return Spread(p50 / 1e3, p99 / 1e3, ordered.item(-1) / 1e3, int(ordered.sum()) / count / 1e3)


def share(microseconds: float, hz: float) -> float:
    """Of one frame at that rate."""
    return microseconds * 1e-6 * hz


def summed(times: Times, counts: Times) -> Times:
    """The sums of successive groups of `counts` times each. A group may be empty."""
    totals = np.concatenate(([0], times.cumsum()))
    ends = counts.cumsum()
    return np.asarray(totals[ends] - totals[ends - counts])


def frames_at(hz: int, ticks: Times, preparations: Times) -> Times:
    """Each whole frame of a display at `hz`: the `ticks` that are due, and one preparation.

    `preparations` has, for each tick, that of the measured frame in which it ran.
    """
    ends = np.arange(len(ticks) * hz // TICK_RATE + 1) * TICK_RATE // hz
    return np.asarray(summed(ticks, np.diff(ends)) + preparations[ends[1:] - 1])


def figures_of(timeline: Timeline, seconds: float | None = None) -> Figures:
    """Of all of it, or of its last `seconds`."""
    frames = timeline.frames.rows(None if seconds is None else round(seconds * 1000))
    since = 0
    if seconds is not None and len(frames):
        since = frames["start"][-1] - round(seconds * 1e9)
        frames = frames[frames["start"].searchsorted(since) :]
    due, preparation, drawing = frames["ticks"], frames["preparation"], frames["drawing"]
    ticks = timeline.ticks.rows(int(due.sum()))
    recorded = ticks["recorded"] - ticks["start"]
    frame_times = summed(recorded, due) + preparation
    gpu = timeline.gpu.rows(len(frames))
    ticked, preparations = ticks["ticked"] - ticks["start"], preparation.repeat(due)
    series = {
        "frame": frame_times,
        "tick": ticked,
        "recording": ticks["recorded"] - ticks["ticked"],
        "frame_preparation": preparation[preparation > 0],
        "tick_and_preparation": (ticked + preparations)[preparations > 0],
        "drawing": drawing[drawing > 0],
        "gpu_time": gpu["time"][gpu["start"] >= since],
        "frame_interval": frames["interval"],
    }
    budgets = {hz: frames_at(hz, recorded, preparations) for hz in BUDGET_RATES}
    stamps = timeline.systems.rows(len(ticks)).view(np.int64).reshape(-1, len(timeline.names) + 1)
    return Figures(
        _spreads(series),
        _spreads(dict(zip(timeline.names, np.diff(stamps).T, strict=True))),
        _spreads(budgets),
        int(frames["draw_calls"].max(initial=0)),
        frame_times,
    )


def _spreads(series: dict[Any, Times]) -> dict[Any, Spread]:
    return {key: spread(times) for key, times in series.items() if len(times)}
