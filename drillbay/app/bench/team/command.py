"""Chooses the pack, measures each case, and sets the figures side by side."""

from argparse import Namespace
from contextlib import redirect_stderr
from typing import Any

from drillbay.app.bench.machine import describe_machine
from drillbay.app.bench.runs import scratch_folder
from drillbay.app.bench.team.host import Case, measure
from drillbay.app.console import log, table
from drillbay.app.reply import Reply
from drillbay.app.startup import load_kernels
from drillbay.errors import UnusableError
from drillbay.formats.loading import builtin_packs, load_pack
from drillbay.formats.team import size_refusal
from drillbay.records.format import Header

_PLAYERS, _FEWEST = 6, 3
_SECONDS = 30.0
"""Long enough for the stalled guest to be dropped."""
_CASES = {
    "controllers": Case(),
    "one guest stalled": Case(stalled=True),
    "bare hands": Case(bare_hands=True),
}
_OF_FRAMES = ("repeats", "cold", "trace", "plot", "save", "compare", "plugins", "display")


def time_team(arguments: Namespace) -> Reply:
    if any(getattr(arguments, flag) not in (None, False, [], "headless") for flag in _OF_FRAMES):
        raise UnusableError(
            "team times a host, and shows no frames. It takes only --size, --seconds, --seed "
            "and --json."
        )
    players, seconds = arguments.size or _PLAYERS, arguments.seconds or _SECONDS
    pack = load_pack(arguments.scene.partition(":")[2] or next(iter(builtin_packs()))).pack
    if players < _FEWEST:
        raise UnusableError(f"--size: one guest stalls and one plays. Give {_FEWEST} or more.")
    if refusal := size_refusal(pack, players):
        raise UnusableError(f"--size: {refusal}")
    load_kernels(pack)
    header, cases = Header(pack.id, pack.source, arguments.seed or 0), {}
    with scratch_folder() as folder:
        for number, (name, case) in enumerate(_CASES.items()):
            log(f"Timing {seconds:g} s: {name}.")
            with redirect_stderr(None):  # what a host tells its user
                cases[name] = measure(pack, header, players, seconds, case, folder / f"{number}")
    data = {"scene": arguments.scene, "pack": pack.id, "players": players, "seconds": seconds}
    columns = [_lines(figures) for figures in cases.values()]
    rows = [(line, *(str(column[line]) for column in columns)) for line in columns[0]]
    text = table([(f"{pack.id}, {players} players", *cases), *rows], right=(1, 2, 3))
    return Reply({**data, "cases": cases, "machine": describe_machine()}, text)


def _lines(figures: dict[str, Any]) -> dict[str, object]:
    return {
        **{f"host's tick, {name}, us": us for name, us in figures["tick_us"].items()},
        "its thread's CPU time a tick, us": figures["thread_cpu_us"],
        "simulation alone, median, us": figures["simulation_us"],
        "ticks a second": figures["ticks_per_s"],
        "host's process, share of a core": f"{figures['host_cpu']:.0%}",
        "from each guest, kB/s": figures["guest_up_kB_s"],
        "to each guest, kB/s": figures["guest_down_kB_s"],
        "guests dropped": figures["dropped"],
    }
