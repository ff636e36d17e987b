"""The tick of a trainee who tours a facility, beside copies of it in which nothing happens."""

import json
import statistics
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

from drillbay.app.bench.scenes.tour import tour
from drillbay.app.startup import load_kernels
from drillbay.components.input import TICK_RATE
from drillbay.formats import jsonc
from drillbay.formats.facility.envelope import builtin_layouts
from drillbay.formats.loading import load_source
from drillbay.formats.pack import Pack, PackSource
from drillbay.formats.problems import Report

_GAP = 10.0  # m between two copies
_LISTS = ("spaces", "zones", "doors", "equipment", "decorations")
_NAMES = ("id", "zoneId", "space", "between", "monitoredEquipment")
_PLACES = ("min", "max", "position", "points")


def ticks(size: int, seed: int, folder: Path) -> Callable[[], dict[str, float]]:
    """The tour is of the first copy, so it is the same at any size."""
    pack = copies(size)
    load_kernels(pack)
    toured = tour(copies(1), seed)
    sim = tour(pack, seed).simulation()
    sim.bind()

    def run() -> dict[str, float]:
        times = []
        for given in islice(toured.inputs(), round((toured.seconds or 0.0) * TICK_RATE)):
            start = perf_counter()
            sim.tick(given)
            times.append(perf_counter() - start)
        return {"tick": statistics.fmean(times)}

    return run


def copies(count: int) -> Pack:
    """Of the first built-in layout, in a row."""
    name, path = next(iter(builtin_layouts().items()))
    layout = jsonc.plain(jsonc.parse(path.read_text("utf-8"), Report(name)))
    xs = [space[corner][0] for space in layout["spaces"] for corner in ("min", "max")]
    pitch = max(xs) - min(xs) + _GAP
    for key in _LISTS:
        own = layout.get(key, [])
        layout[key] = own + [_copy(each, n, n * pitch) for n in range(1, count) for each in own]
    return load_source(PackSource(name, json.dumps(layout))).pack


def _copy(record: dict[str, Any], number: int, offset: float) -> dict[str, Any]:
    def renamed(name: Any) -> Any:
        return f"{number}:{name}" if isinstance(name, str) else list(map(renamed, name))

    def moved(place: list[Any]) -> list[Any]:
        listed = isinstance(place[0], list)
        return list(map(moved, place)) if listed else [place[0] + offset, *place[1:]]

    changes = {key: renamed(record[key]) for key in _NAMES if key in record}
    return record | changes | {key: moved(record[key]) for key in _PLACES if key in record}
