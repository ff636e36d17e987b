"""Benchmarks whose figure is a ratio: the cost of some work, against ten times as much."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from drillbay.app.bench.tenfold.grading import gradings
from drillbay.app.bench.tenfold.idle_equipment import ticks


class Tenfold(NamedTuple):
    prepare: Callable[[int, int, Path], Callable[[], dict[str, float]]]
    """From a size, a seed and a scratch folder: a run, which gives the seconds of each part."""
    counts: str
    usual: int
    least: int
    greatest: int
    aim: float


TENFOLD = {
    "idle-equipment": Tenfold(ticks, "facilities", 1, 1, 5, 2.0),
    "grading": Tenfold(gradings, "items", 1000, 10, 5000, 15.0),
}
