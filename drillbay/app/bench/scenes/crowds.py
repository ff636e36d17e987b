"""Scenes of many things that do not touch each other."""

import math
import random
from collections.abc import Callable, Iterator
from itertools import cycle, islice, product
from typing import Any, NamedTuple

from drillbay.app.bench.scenes.scene import BenchScene, pack_of
from drillbay.app.playthrough import Idle
from drillbay.components.input import TICK_RATE, Input
from drillbay.formats.pack import Pack
from drillbay.kernels.rotation import about
from drillbay.kernels.vector import Vec, X, add, distance, mix
from drillbay.sim.simulation import Simulation

_BRICKS = ([0.02, 0.06, 0.1], [0.04, 0.05, 0.08], [0.03, 0.04, 0.11])
_FLIGHT_PITCH, _CELL = 0.3, 0.14  # m between bodies in the air, and between cells of the bench
_BALL = 0.02  # m, the radius of a part
_HOVER, _LIFT = 0.2, 0.07  # m above the bench for an empty hand, and above its place for a part
_HAND_SPEED = 0.6  # m/s
_DOWN = about(X, -0.5 * math.pi)
_FEW = 16  # cells in which the hands work beside a crowd that does nothing


class _Cell(NamedTuple):
    part: Vec
    zone: Vec
    safety: bool


def flight(count: int, seed: int) -> BenchScene:
    """Bricks are thrown up together under the Earth's gravity, and tumble. They drift apart."""
    draw, side = _drawing(seed), next(n for n in range(1, count + 1) if n**3 >= count)
    objects = []
    for number, cell in enumerate(islice(product(range(side), repeat=3), count)):
        x, y, z = (_FLIGHT_PITCH * (place - 0.5 * (side - 1)) + draw(0.03) for place in cell)
        brick = {"type": "box", "size": _BRICKS[number % len(_BRICKS)], "color": "#c2703d"}
        objects.append(
            {
                "id": f"body-{number}",
                "primitive": brick,
                "position": [x, y + 0.5 * _FLIGHT_PITCH * side + 1.0, z - 3.0],
                "rotation": [draw(3.0) for _ in range(3)],
                "dynamic": True,
                "velocity": [0.2 * x + draw(0.05), 0.2 * y + 5.5, 0.2 * z + draw(0.05)],
                "spin": [draw(6.0) for _ in range(3)],
            }
        )
    pack = pack_of("flight", "body-0", objects=objects, setting="moon", gravity=9.81)
    return BenchScene(pack, 1.0, seed)


def interaction(count: int, seed: int) -> BenchScene:
    """Two hands work their way over a bench of parts, with a zone beside each.

    Three zones in four take any part. The fourth is a safety zone, which the hands stray into.
    """
    return _worked("interaction", _cells(count, seed), [], seed)


def static(count: int, seed: int) -> BenchScene:
    """The hands work on a few parts, in front of fixed boxes."""
    return _worked("static", _cells(_FEW, seed), _boxes(count), seed)


def asleep(count: int, seed: int) -> BenchScene:
    """The hands work on a few parts, in front of loose boxes that have gone to sleep."""

    def settle(sim: Simulation) -> None:
        nobody = Input()
        for _ in range(sim.rate // 2):
            sim.tick(nobody)

    crowd = [box | {"dynamic": True} for box in _boxes(count)]
    return _worked("asleep", _cells(_FEW, seed), crowd, seed, settle)


def _drawing(seed: int) -> Callable[[float], float]:
    draw = random.Random(seed).random  # The one method whose numbers Python promises to keep.
    return lambda reach: round(reach * (2.0 * draw() - 1.0), 4)


def _boxes(count: int) -> list[dict[str, Any]]:
    side = math.isqrt(count - 1) + 1
    box = {"type": "box", "size": [0.06, 0.04, 0.05], "color": "#c2703d"}
    return [
        {
            "id": f"box-{number}",
            "primitive": box,
            "position": [0.1 * (x - 0.5 * (side - 1)), 0.02, -0.5 - 0.1 * z],
        }
        for number, (z, x) in enumerate(islice(product(range(side), repeat=2), count))
    ]


def _cells(count: int, seed: int) -> list[_Cell]:
    """In the order of a walk that goes to and fro."""
    draw, side, cells = _drawing(seed), math.isqrt(count - 1) + 1, []
    for number in range(count):
        row, place = divmod(number, side)
        x = _CELL * ((side - 1 - place if row % 2 else place) - 0.5 * side)
        z, safety = 0.25 - _CELL * row, number % 4 == 1
        part = x + draw(0.01), _BALL, z + draw(0.01)
        zone = x + 0.5 * _CELL, _HOVER if safety else _BALL + 0.002, z - 0.5 * _CELL
        cells.append(_Cell(part, zone, safety))
    return cells


def _worked(
    name: str,
    cells: list[_Cell],
    crowd: list[dict[str, Any]],
    seed: int,
    prepare: Callable[[Simulation], None] | None = None,
) -> BenchScene:
    ball = {"type": "sphere", "size": [_BALL], "color": "#d1b93a"}
    parts = [
        {"id": f"part-{number}", "primitive": ball, "position": cell.part, "grabbable": True}
        for number, cell in enumerate(cells)
    ]
    zones = [
        {"id": f"zone-{number}", "position": cell.zone, "radius": 0.03, "showLabel": False}
        | {"kind": "safety" if cell.safety else "snap"}
        for number, cell in enumerate(cells)
    ]
    bell = {"id": "bell", "primitive": ball, "position": [0.0, _BALL, 0.36]}
    pack = pack_of(name, "bell", objects=[*parts, *crowd, bell], zones=zones)
    return BenchScene(pack, 5.0, seed, prepare, lambda: _script(pack, cells))


def _script(pack: Pack, cells: list[_Cell]) -> Iterator[Input]:
    given, half = Idle(pack.scene).next(), len(cells) // 2
    for moments in zip(_work(cells[:half]), _work(cells[half:]), strict=False):
        for hand, ((x, y, z), squeeze) in zip(given.hands, moments, strict=True):
            hand.place(((round(x, 5), round(y, 5), round(z, 5)), _DOWN))
            hand.squeeze = squeeze
        yield given


def _work(cells: list[_Cell]) -> Iterator[tuple[Vec, float]]:
    """One hand's place and squeeze at each tick."""
    at = _raised(cells[0].part, _HOVER)
    for cell in cycle(cells):
        for goal, squeeze in _stops(cell):
            ticks = round(TICK_RATE * max(distance(at, goal) / _HAND_SPEED, 0.1))
            for tick in range(1, ticks + 1):
                share = tick / ticks
                yield mix(at, goal, share * share * (3.0 - 2.0 * share)), squeeze
            at = goal


def _stops(cell: _Cell) -> list[tuple[Vec, float]]:
    above = _raised(cell.part, _HOVER)
    if cell.safety:
        return [(above, 0.0), (cell.zone, 0.0)]
    carried = cell.part, _raised(cell.part, _LIFT), _raised(cell.zone, _LIFT), cell.zone, cell.zone
    return [(above, 0.0), (cell.part, 0.0), *((at, 1.0) for at in carried), (cell.zone, 0.0)]


def _raised(place: Vec, height: float) -> Vec:
    return add(place, (0.0, height, 0.0))
