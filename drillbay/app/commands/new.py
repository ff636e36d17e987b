"""`drillbay new`."""

import json
import os
import re
import shlex
import subprocess
import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from importlib.resources import files
from pathlib import Path

from drillbay.app.reply import Reply
from drillbay.errors import UnusableError
from drillbay.formats.ids import LONGEST_ID
from drillbay.formats.json_schema.publishing import file_name, schema_text
from drillbay.formats.loading import PACK_FILE, builtin_packs, builtin_variants

_TEMPLATES: dict[int | str, tuple[str, str]] = {
    1: ("steps.json", "step module"),
    2: ("mission.json", "mission"),
    "facility": ("facility.json", "facility scenario"),
}
_TEMPLATE_ID = re.compile(r'^(  "id": )"[^"]*"', re.MULTILINE)


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    folder, kind = Path(arguments.name), arguments.schema
    template, what = _TEMPLATES[kind]
    _check_name(folder)
    pack, schema = folder / PACK_FILE, folder / file_name(kind)
    words = re.findall(r"\w+", Path(os.path.realpath(folder)).name.lower())
    id = "-".join(words)[:LONGEST_ID] or "pack"
    text = (files("drillbay.app") / "templates" / template).read_text(encoding="utf-8")
    text = _TEMPLATE_ID.sub(lambda key: key[1] + json.dumps(id, ensure_ascii=False), text, count=1)
    _write(folder, {schema: schema_text(kind), pack: text})
    name = _as_typed(folder)
    said = (
        f"Started a {what} in {pack}. Open it in your editor, which takes its completion from "
        f"{schema.name}. Then:\n\n"
        f"  drillbay run {name} --watch     plays it, and reloads it at each save\n"
        f"  drillbay check {name} --play    finds its problems, and proves it playable"
    )
    return Reply({"id": id, "schema": kind, "path": str(pack), "json_schema": str(schema)}, said)


def _check_name(folder: Path) -> None:
    if folder.suffix.lower() == ".json":
        raise UnusableError(
            f"{folder}: the name is a folder's, which will hold {PACK_FILE}. "
            f"Leave out the {folder.suffix}."
        )


def _write(folder: Path, texts: dict[Path, str]) -> None:
    """All of them or none. The folder may be there already, if it is empty."""
    made: list[Path] = []
    try:
        if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise UnusableError(
                f"{folder}: this already exists, and nothing is ever overwritten. Give another "
                "name, or an empty folder."
            )
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in texts.items():
            with path.open("xb") as file:
                made.append(path)
                file.write(text.encode())
    except OSError as error:
        for path in made:
            with suppress(OSError):
                path.unlink()
        raise UnusableError(
            f"{folder}: it cannot be made: {error.strerror or error}. Give a plain name, in a "
            "folder that you can write to."
        ) from error


def _as_typed(folder: Path) -> str:
    """For the user's shell, and so that it is not taken for a built-in name or a flag."""
    name = str(folder)
    if name.startswith("-") or name in builtin_packs() | builtin_variants():
        name = f".{os.sep}{name}"
    return subprocess.list2cmdline([name]) if sys.platform == "win32" else shlex.quote(name)
