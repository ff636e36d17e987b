"""`drillbay list`."""

from argparse import Namespace
from contextlib import ExitStack
from dataclasses import asdict

from drillbay.app.console import table
from drillbay.app.reply import Reply
from drillbay.formats.loading import builtin_packs, load_pack


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    paths = builtin_packs()
    packs = {name: load_pack(str(path)).pack for name, path in paths.items()}
    entries = [
        {
            "name": name,
            "title": asdict(pack.title),
            "summary": asdict(pack.summary),
            "steps": len(pack.steps),
            "duration_min": pack.duration_min,
            "tags": list(pack.tags),
            "path": str(paths[name]),
        }
        for name, pack in packs.items()
    ]
    rows: list[tuple[str, ...]] = [
        (name, pack.title.get("en"), f"{len(pack.steps)} steps", pack.summary.get("en"))
        for name, pack in packs.items()
    ]
    return Reply({"packs": entries}, table(rows))
