"""Compares each run with the one at twice its rate."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from drillbay.records.bake.recording import Run
from drillbay.records.bake.samples import apart

TOLERANCES = {
    "apex_rise_m": 0.0005,
    "range_m": 0.0005,
    "flight_time_s": 0.002,
    "sample_mass_kg": 0.001,
    "state_entry_s": 0.025,
    "position_m": 0.002,
    "orientation_rad": 0.02,
}
"""The most by which two rates may differ. All are assumed."""

_WITHIN_A_MOVE = ("free_flight", "capture", "settle", "miss", "complete")
_FLIGHT = {"apex_rise_m": "apex_rise_m", "range_m": "range_m", "flight_time_s": "time_s"}


def convergence_report(runs: Sequence[Run]) -> dict[str, Any]:
    differences = [_compare(*pair) for pair in pairwise(runs)]
    return {
        "rates_hz": [run.rate for run in runs],
        "runs": [_describe(run) for run in runs],
        "tolerances": dict(TOLERANCES),
        "differences": differences,
        "converged": not any(each["exceeded"] for each in differences),
    }


def _describe(run: Run) -> dict[str, Any]:
    return {
        "rate_hz": run.rate,
        "time_step_s": 1.0 / run.rate,
        "ticks": run.result["ticks"],
        **run.result["sequence"],
        "sample_mass_kg": float(run.samples.contents_kg[-1]),
        "ledger_residuals": {name: book["residual"] for name, book in run.ledger.items()},
        "state_hash": run.result["state_hash"],
    }


def _compare(coarse: Run, fine: Run) -> dict[str, Any]:
    """A difference is None where either run lacks what it compares."""
    first, second = coarse.result["sequence"], fine.result["sequence"]
    alike = all(first[key] == second[key] for key in ("status", "states"))
    found: dict[str, float | None] = dict.fromkeys(TOLERANCES)
    for name, key in _FLIGHT.items():
        a, b = ((report["flight"] or {}).get(key) for report in (first, second))
        found[name] = None if a is None or b is None else abs(a - b)
    found["sample_mass_kg"] = float(
        abs(coarse.samples.contents_kg[-1] - fine.samples.contents_kg[-1])
    )
    furthest = None
    if alike:
        differences, furthest = _trajectories(coarse, fine)
        found |= differences
    exceeded = [name for name, value in found.items() if value and value > TOLERANCES[name]]
    return {
        "rates_hz": [coarse.rate, fine.rate],
        **found,
        "furthest": furthest,
        "exceeded": exceeded if alike else ["states", *exceeded],
    }


def _trajectories(coarse: Run, fine: Run) -> tuple[dict[str, float], dict[str, Any]]:
    """Of every body, and which is furthest apart when.

    A move starts on a tick, so each is timed from its own start at each rate.

    Otherwise a start that is one tick later would pass for a different path.
    """
    entries, times = np.array([_entries(coarse), _entries(fine)]), coarse.samples.time_s
    starts = entries[
        :, [state not in _WITHIN_A_MOVE for state in fine.result["sequence"]["states"]]
    ]
    lag = (starts[1] - starts[0])[np.searchsorted(starts[0], times, "right") - 1]
    there = np.clip(times + lag, 0.0, fine.samples.time_s[-1])
    metres, radians = apart(coarse.samples, fine.samples.at(there))
    sample, body = np.unravel_index(metres.argmax(), metres.shape)
    differences = {
        "state_entry_s": float(np.abs(entries[0] - entries[1]).max()),
        "position_m": float(metres.max()),
        "orientation_rad": float(radians.max()),
    }
    return differences, {"body": coarse.bodies[body], "time_s": float(times[sample])}


def _entries(run: Run) -> list[float]:
    return [event["t"] for event in run.result["events"] if event["type"] == "stateEntered"]
