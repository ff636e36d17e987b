"""The scenes that `bench` knows: any pack, and those that it generates."""

import json
import math
import random
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

from drillbay.errors import UnusableError
from drillbay.formats.loading import load_pack, load_source
from drillbay.formats.pack import Pack, PackSource


class BenchScene(NamedTuple):
    pack: Pack
    idle_seconds: float | None = None
    """How long it runs with nobody playing. Without it, the autopilot plays."""


def _bodies(count: int) -> BenchScene:
    """Bodies of every convex kind fall into a bin, tumbling. It ends before the pile sleeps."""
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
        for number, (y, x, z) in enumerate(islice(product(range(count), range(5), range(5)), count))
    ]
    wall = {"type": "box", "size": [0.58, 0.45, 0.02], "position": [0, 0.225, 0.28]}
    objects.append({"id": "bin", "parts": [wall | {"repeat": {"count": 4, "axis": "y"}}]})
    steps = [{"instruction": "Watch the pile.", "goal": {"type": "poke", "target": "bin"}}]
    text = json.dumps({"schema": 1, "id": "bodies", "objects": objects, "steps": steps})
    return BenchScene(load_source(PackSource("bodies", text)).pack, 1.25)


def _leak(count: int) -> BenchScene:
    """A jet of about `count` particles overfills a shallow tray, and the floor gets the rest."""
    hollow = {"size": [0.1, 0.004, 0.1], "floor": [0, -0.001, 0]}
    objects = [
        {
            "id": "fitting",
            "position": [0.3, 0, 0.6],
            "scenery": True,
            "primitive": {"type": "sphere"},
        },
        {"id": "tray", "position": [0.3, -0.897, 0.88], "scenery": True, "tray": hollow}
        | {"primitive": {"size": [0.104, 0.006, 0.104]}},
    ]
    pack = {
        "schema": 1,
        "id": "leak",
        "objects": objects,
        "zones": [{"id": "spot", "position": [0.3, -0.9, 0.88]}],
        "leaks": [{"id": "jet", "at": "fitting", "zone": "spot", "flow": 50}],
        "steps": [{"instruction": "Watch the jet.", "goal": {"type": "poke", "target": "tray"}}],
    }
    loaded = load_source(PackSource("leak", json.dumps(pack))).pack
    fluid = loaded.scene.fluid
    assert fluid is not None
    (jet,), pull = fluid.leaks, -loaded.scene.gravity[1]
    seconds = (jet.velocity[1] + math.sqrt(jet.velocity[1] ** 2 + 2.0 * pull * 0.9)) / pull
    jets = (replace(jet, parcel_rate=count / seconds),)
    fluid = replace(fluid, leaks=jets, most_particles=2 * count + 2000)
    return BenchScene(replace(loaded, scene=replace(loaded.scene, fluid=fluid)), 4.0)


_GENERATED: dict[str, tuple[Callable[[int], BenchScene], int, int]] = {
    "bodies": (_bodies, 200, 4000),
    "leak": (_leak, 10_000, 1_000_000),
}
"""Each with its usual size and its greatest."""


def load_scene(name: str, size: int | None = None) -> BenchScene:
    if name not in _GENERATED:
        if size is not None:
            raise UnusableError(f"--size is only for the scenes {' and '.join(_GENERATED)}.")
        return BenchScene(load_pack(name).pack)
    make, usual, greatest = _GENERATED[name]
    if size is not None and size > greatest:
        raise UnusableError(f"--size {size} is too large. The scene {name} takes up to {greatest}.")
    return make(size or usual)
