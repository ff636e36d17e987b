"""`drillbay list`."""

from argparse import Namespace
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

from drillbay.app.console import table
from drillbay.app.reply import Reply
from drillbay.formats.loading import builtin_packs, builtin_variants, load_pack


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    packs = [_entry(name, path) for name, path in builtin_packs().items()]
    variants = [_entry(name, path) for name, path in builtin_variants().items()]
    text = _table(packs) + (f"\n\nVariants:\n{_table(variants)}" if variants else "")
    return Reply({"packs": packs, "variants": variants}, text)


def _entry(name: str, path: Path) -> dict[str, Any]:
    pack = load_pack(str(path)).pack
    return {
        "name": name,
        "title": asdict(pack.title),
        "summary": asdict(pack.summary),
        "steps": len(pack.steps),
        "duration_min": pack.duration_min,
        "tags": list(pack.tags),
        "path": str(path),
    }


def _table(entries: list[dict[str, Any]]) -> str:
    return table(
        [(e["name"], e["title"]["en"], f"{e['steps']} steps", e["summary"]["en"]) for e in entries]
    )
