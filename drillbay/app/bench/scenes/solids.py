"""Scenes of bodies in contact."""

import math
import random
from itertools import islice, product
from typing import Any

from drillbay.app.bench.scenes.scene import BenchScene, pack_of
from drillbay.components.body import Body, Restless
from drillbay.components.input import Input
from drillbay.sim.simulation import Simulation

_BOX = {"type": "box", "size": [0.06, 0.04, 0.05], "color": "#c2703d"}
_CAPSULE = {"type": "capsule", "size": [0.018, 0.04], "color": "#3d7ec2"}
_PITCH = 0.1  # m between the places where bodies start
_LAYERS = 8  # in which a pile starts


def bodies(count: int, seed: int) -> BenchScene:
    """Bodies of every convex kind fall into a bin, tumbling. It ends before the pile sleeps."""
    draw = random.Random(seed).random  # The one method whose numbers Python promises to keep.

    def triple(reach: float) -> list[float]:
        return [round(reach * (2.0 * draw() - 1.0), 4) for _ in range(3)]

    corners = [
        [0.03 * x, 0.02 * y, 0.02 * z * (2 - y) / 2] for x, y, z in product((-1, 1), repeat=3)
    ]
    kinds: list[dict[str, Any]] = [
        _BOX,
        _CAPSULE,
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


def resting(count: int, seed: int) -> BenchScene:
    """Boxes and capsules lie apart on the bench, and are kept awake."""
    draw, side = random.Random(seed).random, math.isqrt(count - 1) + 1
    objects = []
    for number, (x, z) in enumerate(islice(product(_places(side), repeat=2), count)):
        yaw = round(6.0 * draw() - 3.0, 4)
        height, roll = (0.018, 0.5 * math.pi) if number % 2 else (0.02, 0.0)
        objects.append(_box_or_capsule(number, [x, height, z], [0.0, yaw, roll]))
    return _settled("resting", objects, seed, 0.5)


def pile(count: int, seed: int) -> BenchScene:
    """Boxes and capsules have fallen into a bin, and are kept awake. More get a wider bin."""
    draw, side = random.Random(seed).random, math.isqrt((count - 1) // _LAYERS) + 1
    places = islice(product(range(_LAYERS), _places(side), _places(side)), count)
    objects = [
        _box_or_capsule(
            number, [x, _PITCH * layer + 0.06, z], [round(6.0 * draw() - 3.0, 4) for _ in range(3)]
        )
        for number, (layer, x, z) in enumerate(places)
    ]
    half = 0.5 * _PITCH * side + 0.01
    wall = {"type": "box", "size": [2.0 * half, 0.45, 0.02], "position": [0, 0.225, half]}
    objects.append({"id": "bin", "parts": [wall | {"repeat": {"count": 4, "axis": "y"}}]})
    return _settled("pile", objects, seed, 2.0)


def _places(count: int) -> list[float]:
    return [round(_PITCH * (place - 0.5 * (count - 1)), 4) for place in range(count)]


def _box_or_capsule(number: int, position: list[float], rotation: list[float]) -> dict[str, Any]:
    return {
        "id": f"body-{number}",
        "primitive": _CAPSULE if number % 2 else _BOX,
        "position": position,
        "rotation": rotation,
        "dynamic": True,
        "rollingResistance": 0,  # As in other engines, so that all can be given the same physics.
    }


def _settled(name: str, objects: list[dict[str, Any]], seed: int, seconds: float) -> BenchScene:
    def settle(sim: Simulation) -> None:
        for row in sim.world.rows(Body).tolist():
            sim.world.add(sim.world.entity_at(row), Restless)
        nobody = Input()
        for _ in range(round(seconds * sim.rate)):
            sim.tick(nobody)

    return BenchScene(pack_of(name, objects[-1]["id"], objects=objects), 2.0, seed, settle)
