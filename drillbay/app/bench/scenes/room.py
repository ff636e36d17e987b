"""A busy room: a jet, a puddle, a heap of bodies and two hands at work."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice, pairwise, product
from typing import Any

from drillbay.app.bench.scenes.scene import BenchScene, pack_of
from drillbay.components.body import Body, Restless
from drillbay.components.grab import Grabbable
from drillbay.components.input import TICK_RATE, Input
from drillbay.formats.scene import Scene
from drillbay.kernels.rotation import about, multiply
from drillbay.kernels.scalar import lerp, sin_cos
from drillbay.kernels.vector import X, Y, add
from drillbay.sim.simulation import Simulation

_BODIES = 50
_KINDS = (
    {"type": "box", "size": [0.06, 0.04, 0.05], "color": "#c2703d"},
    {"type": "capsule", "size": [0.018, 0.04], "color": "#3d7ec2"},
)
_NEAR, _FAR, _SEAT = 0.3, 0.55, 0.025  # m: the seats' x, then a seated part's y
_DEPTH = 0.25  # m, the z of the seats
_STROKE = (
    # s, the share of the way from one seat to the other, m above a seated part, and the squeeze
    (0.0, 0.0, 0.2, 0.0),
    (0.5, 0.0, 0.0, 0.0),
    (0.7, 0.0, 0.0, 1.0),
    (1.1, 0.1, 0.15, 1.0),
    (1.7, 0.9, 0.15, 1.0),
    (2.3, 1.0, 0.01, 1.0),
    (2.5, 1.0, 0.01, 0.0),
    (3.0, 1.0, 0.2, 0.0),
)
_ROUND_TICKS = 2 * round(_STROKE[-1][0] * TICK_RATE)
"""There and back."""


def room(count: int, seed: int) -> BenchScene:
    """A jet of about `count` particles overfills a tray and feeds a puddle. Fifty bodies lie awake
    in a bin, while each hand moves a part from seat to seat.
    """
    objects = _heap(seed)
    zones: list[dict[str, Any]] = [{"id": "spot", "position": [-0.9, -0.9, 0.3]}]
    for hand, sign in (("left", -1), ("right", 1)):
        part = {"id": f"{hand}-part", "label": f"the {hand} part", "grabbable": True}
        shape = {"size": [0.04, 2 * _SEAT, 0.04], "color": "#4aa36b"}
        objects.append(part | {"position": [sign * _NEAR, _SEAT, _DEPTH], "primitive": shape})
        for name, x in (("near", _NEAR), ("far", _FAR)):
            seat = {"id": f"{hand}-{name}", "position": [sign * x, _SEAT, _DEPTH], "tolerance": 0.5}
            zones.append(seat | {"accepts": [part["id"]]})
    hollow = {"size": [0.1, 0.004, 0.1], "floor": [0, -0.001, 0]}
    objects += [
        {"id": "fitting", "position": [-0.9, 0, 0], "scenery": True}
        | {"primitive": {"type": "sphere"}},
        {"id": "tray", "position": [-0.9, -0.897, 0.3], "scenery": True, "tray": hollow}
        | {"primitive": {"size": [0.104, 0.006, 0.104]}},
    ]
    leaks = [{"id": "jet", "at": "fitting", "zone": "spot", "flow": 50}]
    film = {"cells": 256}
    pack = pack_of("room", "fitting", objects=objects, zones=zones, leaks=leaks, film=film)
    scene = _with_particles(pack.scene, count)

    def script() -> Iterator[Input]:
        return cycle([_pose(scene, tick) for tick in range(_ROUND_TICKS)])

    def begin(sim: Simulation) -> None:
        world = sim.world
        for row in world.rows(Body).tolist():
            if not world.view(row, Grabbable).present:
                world.add(world.entity_at(row), Restless)
        for given in islice(script(), _ROUND_TICKS):
            sim.tick(given)

    return BenchScene(replace(pack, scene=scene), 2 * _ROUND_TICKS / TICK_RATE, seed, begin, script)


def _heap(seed: int) -> list[dict[str, Any]]:
    draw = random.Random(seed).random  # The one method whose numbers Python promises to keep.
    places = islice(product(range(_BODIES), range(3), range(3)), _BODIES)
    objects: list[dict[str, Any]] = [
        {
            "id": f"body-{number}",
            "primitive": _KINDS[number % len(_KINDS)],
            "position": [0.1 * x - 0.1, 0.1 * y + 0.06, 0.1 * z - 0.1],
            "rotation": [round(6.0 * draw() - 3.0, 4) for _ in range(3)],
            "dynamic": True,
        }
        for number, (y, x, z) in enumerate(places)
    ]
    wall = {"type": "box", "size": [0.34, 0.16, 0.02], "position": [0, 0.08, 0.17]}
    return [*objects, {"id": "bin", "parts": [wall | {"repeat": {"count": 4, "axis": "y"}}]}]


def _with_particles(scene: Scene, count: int) -> Scene:
    assert scene.fluid is not None
    (jet,), pull = scene.fluid.leaks, -scene.gravity[1]
    rise = jet.velocity[1]
    seconds = (rise + math.sqrt(rise * rise + 2.0 * pull * -scene.spawn[1])) / pull
    jets = (replace(jet, parcel_rate=count / seconds),)
    return replace(scene, fluid=replace(scene.fluid, leaks=jets, most_particles=2 * count + 2000))


def _pose(scene: Scene, tick: int) -> Input:
    """The right hand is a little behind the left, and the head follows the work."""
    player, sway = Input(), sin_cos(2.0 * math.pi * tick / _ROUND_TICKS)[0]
    player.rig.position, player.head_valid = scene.spawn, True
    gaze = multiply(about(Y, 0.4 * sway), about(X, -0.6))
    player.head.frame = add(scene.eyes, (-0.05 * sway, 0.0, 0.0)), gaze
    for hand, sign, lag in zip(player.hands, (-1, 1), (0, TICK_RATE // 4), strict=True):
        back, ticks = divmod((tick - lag) % _ROUND_TICKS, _ROUND_TICKS // 2)
        way, height, hand.squeeze = _stroke_at(ticks / TICK_RATE)
        x = lerp(_NEAR, _FAR, 1.0 - way if back else way)
        wrist = multiply(about(Y, 1.5 * sign * height), about(X, -0.5))
        hand.place(((sign * x, _SEAT + height, _DEPTH), wrist))
    return player


def _stroke_at(time: float) -> list[float]:
    before, after = next(pair for pair in pairwise(_STROKE) if time < pair[1][0])
    share = (time - before[0]) / (after[0] - before[0])
    eased = share * share * (3.0 - 2.0 * share)
    return [lerp(start, end, eased) for start, end in zip(before[1:], after[1:], strict=True)]
