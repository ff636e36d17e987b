"""Times `drillbay grade`, from its files to its result, at 1,000 and at 10,000 items."""

import json
import math
import random
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from drillbay.app.collector import expect_loading
from drillbay.formats.facility.loading import load_build, load_layout
from drillbay.scenario.grading.grade import grade

_SIZES, _REPEATS = (1000, 10_000), 7
_UPS, _PDU, _RACK = ({"equipmentType": name} for name in ("ups", "pdu", "server_rack"))
_RULES = [
    {"primitive": "item_count", "filter": _RACK, "min": 1},
    {"primitive": "spatial", "subject": _RACK, "target": _PDU, "distance": 3},
    {"primitive": "coverage", "subject": _RACK, "target": _UPS, "radius": 4},
    {"primitive": "spacing", "filter": _RACK, "minDistance": 1.2},
    {"primitive": "connectivity", "from": _RACK, "to": _PDU},
    {"primitive": "sequence", "items": [_UPS, _PDU, _RACK], "mode": "each"},
]


def _layout(size: int) -> dict[str, Any]:
    """Groups of a supply, a board, two racks and their cable, as densely at any size."""
    chance, side = random.Random(0), 3.0 * math.sqrt(size)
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


def main() -> None:
    expect_loading()  # as the command does
    with tempfile.TemporaryDirectory() as name:
        scenario = Path(name, "scenario.json")
        asked = {"schema": "facility", "scenarioType": "produce", "layout": "any.json"}
        scenario.write_text(json.dumps({**asked, "steps": [{"buildRules": _RULES}]}))
        times: dict[int, list[tuple[float, float]]] = {size: [] for size in _SIZES}
        for size in _SIZES:
            Path(name, f"{size}.json").write_text(json.dumps(_layout(size)))
        for size in _SIZES * _REPEATS:
            start = time.process_time()
            layout = load_layout(str(Path(name, f"{size}.json"))).content
            build, read = load_build(str(scenario), layout).content, time.process_time()
            grade(build, layout)
            times[size].append((read - start, time.process_time() - read))
    for column, part in enumerate(("reading", "grading")):
        small, large = (statistics.median(run[column] for run in times[size]) for size in _SIZES)
        print(f"{part}: {1e3 * small:.1f} ms, then {1e3 * large:.1f} ms: {large / small:.1f} times")


if __name__ == "__main__":
    main()
