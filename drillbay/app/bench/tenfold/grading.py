"""The work of `drillbay grade`, from its files to its result."""

import json
import math
import random
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

from drillbay.formats.facility.loading import load_build, load_layout
from drillbay.scenario.grading.grade import grade

_ITEMS_IN_A_RUN = 10_000
_UPS, _PDU, _RACK = ({"equipmentType": name} for name in ("ups", "pdu", "server_rack"))
_RULES = [
    {"primitive": "item_count", "filter": _RACK, "min": 1},
    {"primitive": "spatial", "subject": _RACK, "target": _PDU, "distance": 3},
    {"primitive": "coverage", "subject": _RACK, "target": _UPS, "radius": 4},
    {"primitive": "spacing", "filter": _RACK, "minDistance": 1.2},
    {"primitive": "connectivity", "from": _RACK, "to": _PDU},
    {"primitive": "sequence", "items": [_UPS, _PDU, _RACK], "mode": "each"},
]


def _layout(size: int, seed: int) -> dict[str, Any]:
    """Groups of a supply, a board, two racks and their cable, as densely at any size."""
    chance, side = random.Random(seed), 3.0 * math.sqrt(size)
    equipment, cables = [], []
    for group in range(size // 5):
        x, z = chance.uniform(0.0, side), chance.uniform(0.0, side)
        points = [[x + chance.uniform(0.0, 4.0), 0.0, z + step] for step in range(4)]
        for at, kind in enumerate(("ups", "pdu", "server_rack", "server_rack")):
            equipment.append({"id": f"{group}-{at}", "type": kind, "position": points[at]})
        cables.append({"id": f"{group}", "type": "connector", "points": points[: 3 + group % 2]})
    hall = {"id": "hall", "min": [0, 0], "max": [side + 5.0, side + 5.0]}
    layout = {"schema": "facility-layout", "spaces": [hall]}
    return {**layout, "equipment": equipment, "decorations": cables}


def gradings(size: int, seed: int, folder: Path) -> Callable[[], dict[str, float]]:
    scenario, built = folder / "scenario.json", folder / f"{size}.json"
    asked = {"schema": "facility", "scenarioType": "produce", "layout": built.name}
    scenario.write_text(json.dumps({**asked, "steps": [{"buildRules": _RULES}]}))
    built.write_text(json.dumps(_layout(size, seed)))

    # A short run could fall between a busy machine's slow spells, which a long one cannot.
    times = min(max(_ITEMS_IN_A_RUN // size, 1), 10)

    def run() -> dict[str, float]:
        reading = grading = 0.0
        for _ in range(times):
            start = perf_counter()
            layout = load_layout(str(built)).content
            build, read = load_build(str(scenario), layout).content, perf_counter()
            grade(build, layout)
            reading, grading = reading + read - start, grading + perf_counter() - read
        parts = {"reading": reading, "grading": grading, "both": reading + grading}
        return {name: seconds / times for name, seconds in parts.items()}

    return run
