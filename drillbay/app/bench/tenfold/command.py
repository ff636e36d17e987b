"""Times both sizes in turn, so that a busy machine slows them alike."""

import statistics
from argparse import Namespace
from typing import Any

from drillbay.app.bench.machine import describe_machine
from drillbay.app.bench.runs import scratch_folder
from drillbay.app.bench.tenfold import TENFOLD
from drillbay.app.console import log, table
from drillbay.app.reply import Reply
from drillbay.errors import UnusableError

_REPEATS = 5
_OF_FRAMES = ("seconds", "cold", "trace", "plot", "save", "compare", "plugins", "display")


def compare_sizes(arguments: Namespace) -> Reply:
    name, bench = arguments.scene, TENFOLD[arguments.scene]
    size, repeats = arguments.size or bench.usual, arguments.repeats or _REPEATS
    if any(getattr(arguments, flag) not in (None, False, [], "headless") for flag in _OF_FRAMES):
        raise UnusableError(
            f"{name} compares two sizes, and shows no frames. It takes only --size, --seed, "
            "--repeats and --json."
        )
    if not bench.least <= size <= bench.greatest:
        raise UnusableError(
            f"--size {size} is out of range. {name} takes {bench.least} to {bench.greatest} "
            f"{bench.counts}."
        )
    sizes, rounds = (size, 10 * size), []
    with scratch_folder() as folder:
        runs = [bench.prepare(each, arguments.seed or 0, folder) for each in sizes]
        for number in range(repeats + 1):
            log(f"Timing run {number} of {repeats}." if number else "Warming up.")
            rounds.append([run() for run in runs])
    parts: dict[str, dict[str, Any]] = {}
    for part in rounds[0][0]:
        small, large = (statistics.median(each[at][part] for each in rounds[1:]) for at in (0, 1))
        us = [round(1e6 * seconds, 1) for seconds in (small, large)]
        parts[part] = {"us": us, "ratio": round(large / small, 2)}
    data = {"scene": name, "sizes": list(sizes), "repeats": repeats, "aim": bench.aim}
    heading = ("microseconds", *(f"{each} {bench.counts}" for each in sizes), "ratio")
    rows = [(part, *map(str, each["us"]), str(each["ratio"])) for part, each in parts.items()]
    text = f"{table([heading, *rows], right=(1, 2, 3))}\n\nThe aim is at most {bench.aim:g}."
    return Reply({**data, "parts": parts, "machine": describe_machine()}, text)
