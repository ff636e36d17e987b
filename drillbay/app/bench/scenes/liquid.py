"""Scenes of liquid."""

import math
from dataclasses import replace

from drillbay.app.bench.scenes.scene import BenchScene, pack_of


def leak(count: int, seed: int) -> BenchScene:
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
    zones = [{"id": "spot", "position": [0.3, -0.9, 0.88]}]
    leaks = [{"id": "jet", "at": "fitting", "zone": "spot", "flow": 50}]
    loaded = pack_of("leak", "tray", objects=objects, zones=zones, leaks=leaks)
    fluid = loaded.scene.fluid
    assert fluid is not None
    (jet,), pull = fluid.leaks, -loaded.scene.gravity[1]
    seconds = (jet.velocity[1] + math.sqrt(jet.velocity[1] ** 2 + 2.0 * pull * 0.9)) / pull
    jets = (replace(jet, parcel_rate=count / seconds),)
    fluid = replace(fluid, leaks=jets, most_particles=2 * count + 2000)
    return BenchScene(replace(loaded, scene=replace(loaded.scene, fluid=fluid)), 4.0, seed)
