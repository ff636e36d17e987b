"""Scenes of bodies in contact."""

import random
from itertools import islice, product
from typing import Any

from drillbay.app.bench.scenes.scene import BenchScene, pack_of


def bodies(count: int, seed: int) -> BenchScene:
    """Bodies of every convex kind fall into a bin, tumbling. It ends before the pile sleeps."""
    draw = random.Random(seed).random  # The one method whose numbers Python promises to keep.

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
        for number, (y, x, z) in enumerate(islice(product(range(count), range(5), range(5)), count))
    ]
    wall = {"type": "box", "size": [0.58, 0.45, 0.02], "position": [0, 0.225, 0.28]}
    objects.append({"id": "bin", "parts": [wall | {"repeat": {"count": 4, "axis": "y"}}]})
    return BenchScene(pack_of("bodies", "bin", objects=objects), 1.25, seed)
