"""The scenes that `bench` knows: any pack, and those that it generates."""

import json
import random
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from drillbay.formats.loading import load_pack, load_source
from drillbay.formats.pack import Pack, PackSource


class BenchScene(NamedTuple):
    pack: Pack
    idle_seconds: float | None = None
    """How long it runs with nobody playing. Without it, the autopilot plays."""


def _bodies() -> BenchScene:
    """200 bodies of every convex kind fall into a bin, tumbling. It ends before the pile sleeps."""
    draw = random.Random(0).random  # The one method whose numbers Python promises to keep.

    def triple(reach: float) -> list[float]:
        return [round(reach * (2.0 * draw() - 1.0), 4) for _ in range(3)]

    corners = [
        [0.03 * x, 0.02 * y, 0.02 * z * (2 - y) / 2] for x, y, z in product((-1, 1), repeat=3)
    ]
    kinds: list[dict[str, Any]] = [
        {"type": "box", "size": [0.06, 0.04, 0.05], "color": "#c2703d"},
        {"type": "capsule", "size": [0.018, 0.04], "color": "#3d7ec2"},
        {"type": "sphere", "size": [0.025], "color": "#d1b93a"},
        {"type": "cylinder", "size": [0.025, 0.05], "color": "#4aa36b"},
        {"type": "hull", "points": corners, "color": "#9a5fb5"},
    ]
    objects: list[dict[str, Any]] = [
        {
            "id": f"body-{number}",
            "primitive": kinds[(number + number // 5) % len(kinds)],
            "position": [0.1 * x - 0.2, 0.1 * y + 0.06, 0.1 * z - 0.2],
            "rotation": triple(3.0),
            "dynamic": True,
            "spin": triple(5.0),
        }
        for number, (y, x, z) in enumerate(product(range(8), range(5), range(5)))
    ]
    wall = {"type": "box", "size": [0.58, 0.45, 0.02], "position": [0, 0.225, 0.28]}
    objects.append({"id": "bin", "parts": [wall | {"repeat": {"count": 4, "axis": "y"}}]})
    steps = [{"instruction": "Watch the pile.", "goal": {"type": "poke", "target": "bin"}}]
    text = json.dumps({"schema": 1, "id": "bodies", "objects": objects, "steps": steps})
    return BenchScene(load_source(PackSource("bodies", text)).pack, 1.25)


GENERATED: dict[str, Callable[[], BenchScene]] = {"bodies": _bodies}


def load_scene(name: str) -> BenchScene:
    return GENERATED[name]() if name in GENERATED else BenchScene(load_pack(name).pack)
