"""How the whole tick's time and a scene's memory grow with ten times the entities."""

import argparse
import gc
import json
import sys
import tracemalloc
from itertools import islice
from typing import NamedTuple

from benchmarks.peers.match import in_turn
from benchmarks.peers.ours import WholeTick
from drillbay.app import console
from drillbay.app.bench.scenes import load_scene
from drillbay.app.collector import settle_memory
from drillbay.components.input import TICK_RATE

SIZES = {
    "flight": 400,
    "interaction": 160,
    "asleep": 400,
    "static": 400,
    "resting": 200,
    "pile": 100,
    "leak": 10_000,
}
"""Each scene's smaller size: large enough that a tick's fixed cost does not flatter the ratio."""
FACTOR, AIM = 10, 12.0


class Growth(NamedTuple):
    """Each pair is for the smaller scene, then the larger."""

    scene: str
    sizes: tuple[int, int]
    tick_us: tuple[float, float]
    memory_bytes: tuple[int, int]
    time_ratio: float
    memory_ratio: float


def growth(name: str, size: int, rounds: int) -> Growth:
    sizes = size, FACTOR * size
    small, large = (load_scene(name, each) for each in sizes)
    ticks = round(TICK_RATE * (small.seconds or 1.0))
    sides = [WholeTick(scene, ticks, lambda _: None) for scene in (small, large)]
    sides[0].run(ticks)  # Loading its kernels is part of neither figure.
    settle_memory()
    quick, slow = in_turn(sides[0], sides[1], ticks, rounds)
    little, much = (memory_of(name, each, ticks) for each in sizes)
    times, ratios = (round(quick, 2), round(slow, 2)), (slow / quick, much / little)
    return Growth(name, sizes, times, (little, much), round(ratios[0], 2), round(ratios[1], 2))


def memory_of(name: str, size: int, ticks: int) -> int:
    """The bytes that a pack and its simulation hold after playing: objects, tables and scratch."""
    tracemalloc.start()
    try:
        scene = load_scene(name, size)
        sim = scene.simulation()
        for given in islice(scene.inputs(), ticks):
            sim.tick(given)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scaling", description=__doc__)
    add = parser.add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--scene", action="append", choices=SIZES, help="only this scene; may be repeated")
    add("--rounds", type=int, default=7, metavar="N", help="turns for each size (default: 7)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    stdout, rows = console.reserve_stdout(), []
    for name in arguments.scene or SIZES:
        console.log(name)
        rows.append(growth(name, SIZES[name], arguments.rounds))
    reply = {"aim": AIM, "rows": [row._asdict() for row in rows]}
    console.say(json.dumps(reply) if arguments.json else table(rows), stdout)
    return 0


def table(rows: list[Growth]) -> str:
    lines: list[tuple[str, ...]] = [
        ("scene", "size", "to", "tick us", "to", "ratio", "MB", "to", "ratio", f"aim {AIM:g}")
    ]
    for row in rows:
        times = *(f"{us:.1f}" for us in row.tick_us), f"{row.time_ratio:.1f}"
        memory = *(f"{size / 1e6:.1f}" for size in row.memory_bytes), f"{row.memory_ratio:.1f}"
        verdict = "met" if max(row.time_ratio, row.memory_ratio) <= AIM else "missed"
        lines.append((row.scene, *map(str, row.sizes), *times, *memory, verdict))
    return console.table(lines, right=tuple(range(1, 9)))


if __name__ == "__main__":
    sys.exit(main())
