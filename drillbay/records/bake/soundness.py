"""Checks that a bake's parts fit together, so that nothing which reads it later can fail."""

from typing import Any

import numpy as np

from drillbay.components.input import TICK_RATE
from drillbay.records.bake.contents import REQUIRED, Bake
from drillbay.records.bake.identity import CAUSES
from drillbay.records.bake.samples import shapes

_LONGEST = 86_400.0  # s
_MOST_CELLS, _MOST_BEDS, _GREATEST = 1_000_000, 1000, 1e12
_LAYOUT: dict[str, Any] = {
    **dict.fromkeys(REQUIRED, object),
    **dict.fromkeys((*CAUSES, "pack", "status"), str),
    "overrides": [str],
    "states": [str],
    "deterministic_seed": int,
    "objects": dict,
    "solver_name_and_revision": {"revision": int, "release": str},
    "position_orientation_velocity_samples": {
        "bodies": [str],
        "least_sample_rate_hz": int,
        "position_tolerance_m": float,
        "orientation_tolerance_rad": float,
    },
    "sample_mass_history": {"beds": [{"id": str, "cells": [int]}]},
    "time_step_and_convergence_report": {"runs": [{"state_hash": str}]},
}


def check_sound(bake: Bake) -> None:
    """Raises ValueError, or the error of looking for a part that is not there."""
    _require(_fits(bake.record, _LAYOUT), "a field is missing or of the wrong kind")
    _require(_fits(bake.events, [{"t": float, "type": str}]), "an event has no time or type")
    _require(bake.record["time_step_and_convergence_report"]["runs"], "it has no run")
    _require(0 <= bake.record["deterministic_seed"] < 2**63, "its seed is out of range")
    stated = bake.record["position_orientation_velocity_samples"]
    tolerance = min(stated["position_tolerance_m"], stated["orientation_tolerance_rad"])
    _require(tolerance > 0.0, "a tolerance of its samples is not positive")
    _require(0 < stated["least_sample_rate_hz"] <= TICK_RATE, "its sample rate is out of range")
    samples, times = bake.samples, bake.samples.time_s
    found = {name: column.shape for name, column in samples._asdict().items()}
    _require(found == shapes(len(times), len(bake.bodies)), "the arrays' shapes differ")
    finite = all((np.abs(column) < _GREATEST).all() for column in (*samples, bake.cuts))
    _require(finite, "a sample is not finite")
    rising = len(times) > 1 and times[0] == 0.0 and (np.diff(times) > 0.0).all()
    _require(rising and times[-1] <= _LONGEST, "the samples' times do not rise from 0")
    _require(np.allclose((samples.orientation**2).sum(axis=-1), 1.0), "a quaternion is not unit")
    whole = {"start_s": 0.0, "end_s": bake.duration}
    _require(bake.record["approved_time_interval"] in (None, whole), "its interval is not sampled")
    _check_cuts(bake)


def _check_cuts(bake: Bake) -> None:
    cells = np.array([bed["cells"] for bed in bake.beds], np.float64).reshape(len(bake.beds), 2)
    sized = (cells >= 1).all() and (cells.prod(axis=1) <= _MOST_CELLS).all()
    _require(sized and len(cells) <= _MOST_BEDS, "a bed has no cells, or too many")
    _require(bake.cuts.shape[1:] == (5,) and (bake.cuts >= 0.0).all(), "a cut is malformed")
    places = bake.cuts[:, 1:4].astype(np.intp)
    inside = (places == bake.cuts[:, 1:4]).all() and (places[:, 1:] < cells[places[:, 0]]).all()
    _require(inside, "a cut is outside its bed")


def _fits(value: Any, layout: Any) -> bool:
    if isinstance(layout, dict):
        return isinstance(value, dict) and all(
            key in value and _fits(value[key], inner) for key, inner in layout.items()
        )
    if isinstance(layout, list):
        return isinstance(value, list) and all(_fits(item, layout[0]) for item in value)
    return isinstance(value, layout)


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)
