"""Scenes of liquid."""

import math
import random
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from drillbay.app.bench.scenes.scene import BenchScene, pack_of
from drillbay.components.fluid import PARTICLES, Film, film_map
from drillbay.kernels.film import NANOMETRE, RIM
from drillbay.kernels.jit import NONE
from drillbay.kernels.particle import Particles, spawn
from drillbay.sim.simulation import Simulation

_FLOOR = -0.9  # m, in a schema-1 pack
_FITTING = {
    "id": "fitting",
    "position": [0.3, 0, 0.6],
    "scenery": True,
    "primitive": {"type": "sphere"},
}
_CELL = 2.0 / 256  # m, as on a pack's usual map


def leak(count: int, seed: int) -> BenchScene:
    """A jet of about `count` particles overfills a shallow tray, and the floor gets the rest."""
    hollow = {"size": [0.1, 0.004, 0.1], "floor": [0, -0.001, 0]}
    objects = [
        _FITTING,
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


def film(cells: int, seed: int) -> BenchScene:
    """An uneven sheet wets the whole map. It levels, creeps downhill, dries and runs off it."""
    side = cells * _CELL
    sheet = {"cells": cells, "size": max(side, 0.1), "centre": [0.3, 0.9]}
    leaks = [{"id": "jet", "at": "fitting"}]
    pack = pack_of("film", "fitting", objects=[_FITTING], leaks=leaks, film=sheet)
    return BenchScene(pack, 4.0, seed, partial(flood, seed=seed))


def flood(sim: Simulation, seed: int) -> None:
    """Covers the map with 0.3 to 1 mm, in heaps 16 cells wide. No leak has emitted it."""
    draw, depths = random.Random(seed).random, film_map(sim.world)
    heaps = -(-len(depths) // 16)
    metres = np.array([[3e-4 + 7e-4 * draw() for _ in range(heaps)] for _ in range(heaps)])
    heap_of = np.arange(len(depths)) // 16
    depths[:] = metres[np.ix_(heap_of, heap_of)] / NANOMETRE
    sheet = sim.world.view(int(sim.world.rows(Film)[0]), Film)
    sheet.wet[:] = RIM, RIM, RIM + sheet.cells, RIM + sheet.cells


def mist(count: int, seed: int) -> BenchScene:
    """`count` droplets, thrown up from the floor throughout the last second, fall on it and in a
    tray that has no walls. Nothing replaces them, so it lasts a tenth of a second."""
    tray: dict[str, Any] = {"id": "tray", "position": [2.0, _FLOOR + 0.027, 0], "scenery": True}
    tray |= {"tray": {"size": [0.5, 0.05, 0.5]}}
    tray |= {"parts": [{"size": [0.5, 0.002, 0.5], "position": [0, -0.026, 0], "solid": False}]}
    leaks = [{"id": "jet", "at": "fitting"}]
    pack = pack_of(
        "mist", "fitting", objects=[_FITTING, tray], leaks=leaks, film={"centre": [2, 0]}
    )
    assert pack.scene.fluid is not None
    fluid = replace(pack.scene.fluid, most_particles=count + 2000)

    def throw(sim: Simulation) -> None:
        draw, pull = random.Random(seed).random, -pack.scene.gravity[1]
        swarm = Particles(*sim.world.swarm(PARTICLES).arrays())
        ages = []
        for _ in range(count):
            ages.append(age := draw())
            place = 1.5 + draw(), _FLOOR + 0.5 * pull * age * (1.0 - age), draw() - 0.5
            velocity = 0.4 * draw() - 0.2, pull * (0.5 - age), 0.4 * draw() - 0.2
            spawn(swarm, place, velocity, 1e-9 * (0.5 + draw()), NONE)
        sim.world.swarm(PARTICLES).set_ages(ages)

    return BenchScene(replace(pack, scene=replace(pack.scene, fluid=fluid)), 0.1, seed, throw)
