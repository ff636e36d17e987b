"""Sums the runs up as the object that `--json` prints and `--save` writes."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any

from drillbay.app.bench.comparison import JUDGED
from drillbay.app.bench.runs import Results, Run
from drillbay.app.timing.figures import BUDGET_RATES, Spread, share
from drillbay.app.timing.memory import MEGABYTE, process_memory
from drillbay.components.input import TICK_RATE

_TIMED = ("frame", "tick", "recording", "frame_preparation", "tick_and_preparation")
_DRAWN = ("drawing", "gpu_time")


def summary(results: Results, *, headless: bool, paced: bool) -> dict[str, Any]:
    """`paced` is by a headset, whose refreshes can be missed."""
    timed, detailed = results.timed, results.detailed
    last = timed[-1]
    data: dict[str, Any] = {key: _across(_each(timed, key)) for key in _TIMED}
    data |= {key: _across(_each(timed, key) or _each(detailed, key)) for key in _DRAWN}
    busy = data["tick"]["mean_us"] + data["recording"]["mean_us"]
    pauses = [pause / 1e3 for run in timed for pause in run.pauses]
    memory = process_memory()
    return data | {
        "frame_interval": None if headless else _across(_each(timed, "frame_interval")),
        "systems": {
            name: _across([run.figures.systems[name] for run in detailed])
            for name in detailed[0].figures.systems
        },
        "budgets": {str(hz): _budget(timed, hz) for hz in BUDGET_RATES},
        "times_real_time": float(f"{1e6 / TICK_RATE / busy:.3g}"),
        "frames": sum(len(run.figures.frame_times) for run in timed),
        "missed_frames": sum(run.missed for run in timed) if paced else None,
        "draw_calls": max(run.figures.draw_calls for run in detailed) or None,
        "state_hash": last.state_hash,
        "repeatable": all(run.state_hash == last.state_hash for run in (*timed, *detailed)),
        "live_particles": last.live_particles,
        "memory": {
            "resident_mb": memory and round(memory.resident / MEGABYTE, 1),
            "peak_mb": memory and round(memory.peak / MEGABYTE, 1),
            "world_mb": round(last.world_bytes / MEGABYTE, 3),
        },
        "collector": {"pauses": len(pauses), "max_us": round(max(pauses, default=0.0), 1)},
        "repeats": len(timed),
        "runs": {
            figure.name: [round(getattr(spread, figure.statistic), 2) for spread in spreads]
            for figure in JUDGED
            if (spreads := _each(timed, figure.key))
        },
        "yardstick_us": results.yardsticks,
    }


def _each(runs: Iterable[Run], key: str) -> list[Spread]:
    return [run.figures.spreads[key] for run in runs if key in run.figures.spreads]


def _typical(spreads: Sequence[Spread]) -> Spread:
    """The median of the runs' figures, and the longest time of all."""
    p50s, p99s, longest, means = zip(*spreads, strict=True)
    return Spread(median(p50s), median(p99s), max(longest), median(means))


def _across(spreads: Sequence[Spread]) -> dict[str, float] | None:
    if not spreads:
        return None
    return {f"{name}_us": round(time, 2) for name, time in _typical(spreads)._asdict().items()}


def _budget(runs: Iterable[Run], hz: int) -> dict[str, float] | None:
    spreads = [run.figures.budgets[hz] for run in runs if hz in run.figures.budgets]
    if not spreads:
        return None
    typical = _typical(spreads)._asdict()
    return {f"{name}_share": round(share(time, hz), 5) for name, time in typical.items()}
