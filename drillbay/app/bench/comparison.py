"""Tells a regression from noise. `docs/bench.md` states the rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Any, Literal, NamedTuple

from drillbay.errors import UnusableError

LEAST_REPEATS = 3
_LEAST_CHANGE = 1.0  # µs
_QUIET = 1.1
"""The most by which the yardstick may differ for a tail to be judged."""
_NAMED_SYSTEMS = 3


class Judged(NamedTuple):
    key: str
    statistic: str
    floor: float = 0.15
    """The least change that counts, as a share."""
    harmless: float = 0.0
    """µs up to which it is never slower."""

    @property
    def name(self) -> str:
        return f"{self.key}.{self.statistic}_us"


JUDGED = (
    Judged("frame", "p50"),
    Judged("frame", "mean"),
    Judged("frame", "p99", 0.5),
    Judged("frame", "max", 2.0, 1e6 / 240),
    Judged("tick", "p50"),
    Judged("tick", "mean"),
    Judged("frame_preparation", "p50"),
    Judged("gpu_time", "p50"),
)

Facts = Mapping[str, str | float | bool | None]


@dataclass(frozen=True)
class Measurement:
    """As much of one `bench` as a comparison needs."""

    work: Facts
    """The workload, and the settings that change what a frame holds."""
    machine: Facts
    state_hash: str
    runs: Mapping[str, Sequence[float]]
    """For each judged figure, its value in each run."""
    yardsticks: Sequence[float]
    systems: Mapping[str, float]
    """The p50 of each."""


def require_same_work(name: str, saved: Facts, now: Facts) -> None:
    differing = _differing(saved, now)
    if differing == ["digest"]:
        cause = "its pack or its inputs had other contents"
    else:
        cause = "; ".join(_differs(key, saved, now) for key in differing if key != "digest")
    if differing:
        raise UnusableError(
            f"{name}: this is a run of other work, so its times say nothing: {cause}. "
            "Give the same workload and flags, or save a new run."
        )


def compare(saved: Measurement, now: Measurement) -> dict[str, Any]:
    # A frame with no preparation in it is another figure.
    alike = ("frame_preparation.p50_us" in saved.runs) == ("frame_preparation.p50_us" in now.runs)
    figures = {
        figure.name: _judge(figure, saved, now)
        for figure in JUDGED
        if figure.name in saved.runs and figure.name in now.runs
        if alike or figure.key != "frame"
    }
    notes = [
        _differs(k, saved.machine, now.machine) for k in _differing(saved.machine, now.machine)
    ]
    if saved.state_hash != now.state_hash:
        notes.append("the state hash differs, so the two did not simulate the same thing")
    if not alike:
        notes.append("only one of the two had OpenGL, so frames are not compared")
    growth = {name: p50 - saved.systems.get(name, 0.0) for name, p50 in now.systems.items()}
    grown = sorted((n for n in growth if growth[n] >= _LEAST_CHANGE), key=lambda n: -growth[n])
    regressed = any(figure["verdict"] == "slower" for figure in figures.values())
    excused = any(
        min(now.runs[figure.name]) > _limit(figure, saved.runs[figure.name], 1.0)
        for figure in JUDGED
        if figure.name in figures
    )
    return {
        "regressed": regressed,
        "inconclusive": excused and not regressed,
        "figures": figures,
        "yardstick_change": round(median(now.yardsticks) / median(saved.yardsticks) - 1.0, 3),
        "systems_grown_us": {name: round(growth[name], 2) for name in grown[:_NAMED_SYSTEMS]},
        "notes": notes,
    }


def _judge(figure: Judged, saved: Measurement, now: Measurement) -> dict[str, Any]:
    before, after = saved.runs[figure.name], now.runs[figure.name]
    slowed, quickened = _drift(saved, now), _drift(now, saved)
    limit = _limit(figure, before, slowed)
    verdict: Literal["slower", "faster", "same", "unjudged"] = "same"
    if figure.statistic in ("p99", "max") and max(slowed, quickened) > _QUIET:
        verdict = "unjudged"
    elif min(after) > limit:
        verdict = "slower"
    elif min(before) > _limit(figure, after, quickened):
        verdict = "faster"
    change = median(after) / median(before)
    return {
        "saved_us": round(median(before), 2),
        "now_us": round(median(after), 2),
        "change": round(change - 1.0, 3),
        "noise": round(change * limit / min(after) - 1.0, 3),
        "verdict": verdict,
    }


def _limit(figure: Judged, runs: Sequence[float], drift: float) -> float:
    """What every later run must exceed to be slower. One stray run does not raise it."""
    expected = _quartiles(runs)[1] * drift
    return max(expected * (1.0 + figure.floor), expected + _LEAST_CHANGE, figure.harmless)


def _drift(first: Measurement, second: Measurement) -> float:
    """How many times slower the machine itself may have been for `second`."""
    return max(1.0, _quartiles(second.yardsticks)[1] / _quartiles(first.yardsticks)[0])


def _quartiles(values: Sequence[float]) -> tuple[float, float]:
    lower, _, upper = quantiles(values, n=4, method="inclusive")
    return lower, upper


def _differing(saved: Facts, now: Facts) -> list[str]:
    return [key for key in now if saved.get(key) != now[key]]


def _differs(key: str, saved: Facts, now: Facts) -> str:
    return f"{key} was {_shown(saved.get(key))} and is now {_shown(now[key])}"


def _shown(value: str | float | bool | None) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, str):
        return value if value.isprintable() else ascii(value)
    return "not set" if value is None else f"{value:.15g}"
