"""A run's frame times against the budgets, and its slowest systems. It needs matplotlib."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from drillbay.app.timing.figures import BUDGET_RATES, Figures, figures_of, summed
from drillbay.app.timing.timeline import Timeline
from drillbay.components.input import TICK_RATE
from drillbay.errors import UnusableError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SUFFIXES = (".png", ".svg", ".pdf")
_MEND = 'Install it with: pip install "drillbay[plot]"'
_SYSTEMS = 10
# Okabe and Ito's colours, which the colour-blind tell apart.
_BLUE, _ORANGE, _GREEN, _PINK, _RED, _SKY = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9",
)  # fmt: skip


def check_plot(path: Path) -> None:
    """It does not import matplotlib, which would count in the memory that is measured."""
    if path.suffix.lower() not in _SUFFIXES:
        raise UnusableError(f"{path}: a plot's name must end in .png, .svg or .pdf. Rename it.")
    if find_spec("matplotlib") is None:
        raise UnusableError(f"--plot needs matplotlib, which is not installed. {_MEND}")


def write_plot(
    file: BinaryIO, suffix: str, timeline: Timeline, title: str, machine: Mapping[str, Any]
) -> None:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise UnusableError(
            f"--plot needs matplotlib, which is broken: {error}. {_MEND}"
        ) from error
    figures = figures_of(timeline)
    figure = Figure(figsize=(11.0, 7.5), layout="constrained")
    frames, systems = figure.subplots(2, height_ratios=(2.0, 1.0))
    figure.suptitle(f"{title}\n{machine['cpu']}, drillbay {machine['drillbay']}", parse_math=False)
    _frames(frames, timeline, figures)
    _systems(systems, figures)
    figure.savefig(file, format=suffix.lower().lstrip("."), dpi=120)


def _frames(axes: "Axes", timeline: Timeline, figures: Figures) -> None:
    frames, ticks, gpu = timeline.frames.rows(), timeline.ticks.rows(), timeline.gpu.rows()
    seconds = frames["ticks"].cumsum() / TICK_RATE
    whole = figures.spreads["frame"]
    ticking = summed(ticks["recorded"] - ticks["start"], frames["ticks"])
    own = f"frame: p50 {whole.p50 / 1e3:.2f}, p99 {whole.p99 / 1e3:.2f}, max {whole.max / 1e3:.2f}"
    lines = [
        (own, seconds, figures.frame_times, _BLUE),
        ("its ticks and recording", seconds, ticking, _ORANGE),
        ("its preparation", seconds, frames["preparation"], _GREEN),
        ("GPU", seconds[frames["start"].searchsorted(gpu["start"])], gpu["time"], _PINK),
    ]
    for order, (label, when, times, color) in enumerate(lines):
        if (known := times > 0).any():
            width, layer = (0.6, 2) if order else (0.9, 3)
            axes.plot(
                when[known], times[known] / 1e6, color=color, label=label, lw=width, zorder=layer
            )
    if (late := frames["missed"] > 0).any():
        label = f"interval, where {timeline.missed} refreshes were missed"
        axes.plot(seconds[late], frames["interval"][late] / 1e6, "x", color=_RED, label=label)
    for hz in BUDGET_RATES:
        axes.axhline(1000 / hz, color="0.35", linestyle="--", linewidth=0.8)
        beside = axes.get_yaxis_transform()
        axes.text(1.005, 1000 / hz, f"{hz} Hz", transform=beside, va="center", fontsize=7.5)
    axes.set(xlabel="simulated seconds", ylabel="milliseconds", yscale="log")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(_round_figures)
    axes.margins(x=0.0)
    axes.grid(axis="y", color="0.9")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1.0), ncols=3, frameon=False)


def _systems(axes: "Axes", figures: Figures) -> None:
    slowest = sorted(figures.systems.items(), key=lambda each: -each[1].p99)[:_SYSTEMS]
    places = range(len(slowest))
    axes.barh(places, [s.p99 for _, s in slowest], color=_SKY, label="p99")
    axes.barh(places, [s.p50 for _, s in slowest], color=_BLUE, label="p50")
    axes.set_yticks(places, [name for name, _ in slowest], parse_math=False)
    axes.invert_yaxis()
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(_round_figures)
    axes.set_xlabel("microseconds a tick, for the slowest systems")
    axes.legend(loc="lower right", frameon=False, reverse=True)


def _round_figures(value: float, place: float) -> str:
    return f"{value:g}" if f"{value:.0e}"[0] in "25" else ""
