"""`drillbay export`."""

import io
from argparse import Namespace
from contextlib import ExitStack

from drillbay.app.console import log
from drillbay.app.outputs import check_output, replacing
from drillbay.app.reply import Reply
from drillbay.errors import UnusableError
from drillbay.formats.bake_marks import is_bake
from drillbay.formats.pack import Pack
from drillbay.formats.plugin import PluginParts
from drillbay.formats.plugin_loading import load_plugins
from drillbay.records.attempt import Attempt, read_attempt
from drillbay.records.exports import export_csv, export_input
from drillbay.records.reopening import pack_of


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    if is_bake(arguments.file):
        from drillbay.app.bakes.exporting import export_bake

        return export_bake(arguments.file, arguments.format, arguments.output)
    attempt, path = read_attempt(arguments.file), arguments.output
    if arguments.format == "gltf":
        raise UnusableError(
            f"{attempt.path}: this is an attempt, and glTF is made from a bake. Give --format "
            "input or csv, or make a bake with `drillbay bake`."
        )
    check_output(path, [attempt.path])
    plugins = load_plugins(arguments.plugins)
    with replacing(path) as file, io.TextIOWrapper(file, "utf-8", "replace", newline="") as stream:
        if arguments.format == "csv":
            export_csv(attempt, _pack_of(attempt, plugins), stream)
            counted, count = "events", len(attempt.events)
        else:
            export_input(attempt, stream)
            counted, count = "ticks", attempt.ticks
    log(f"Wrote {count} {counted} to {path}")
    written = {"path": str(path), "format": arguments.format, "cut_short": attempt.result is None}
    return Reply({**attempt.describe(), **written})


def _pack_of(attempt: Attempt, offered: list[PluginParts]) -> Pack | None:
    try:
        return pack_of(attempt, offered, log)
    except UnusableError as error:
        log(f"{error}\nThe steps' titles are left out.")
        return None
