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
from drillbay.records.xapi.iris import iris_from_environment
from drillbay.records.xapi.statements import export_xapi, statements_of


def execute(arguments: Namespace, teardown: ExitStack) -> Reply:
    if is_bake(arguments.file):
        from drillbay.app.bakes.exporting import export_bake

        return export_bake(arguments.file, arguments.format, arguments.output)
    attempt, path = read_attempt(arguments.file), arguments.output
    if arguments.format == "gltf":
        raise UnusableError(
            f"{attempt.path}: this is an attempt, and glTF is made from a bake. Give --format "
            "input, csv or xapi, or make a bake with `drillbay bake`."
        )
    check_output(path, [attempt.path])
    plugins = load_plugins(arguments.plugins)
    written = {"path": str(path), "format": arguments.format, "cut_short": attempt.result is None}
    with replacing(path) as file, io.TextIOWrapper(file, "utf-8", "replace", newline="") as stream:
        if arguments.format == "csv":
            export_csv(attempt, pack_for_titles(attempt, plugins), stream)
            counted, count = "events", len(attempt.events)
        elif arguments.format == "xapi":
            iris = iris_from_environment()
            statements = statements_of(attempt, pack_for_titles(attempt, plugins), iris)
            export_xapi(statements, stream)
            counted, count = "statements", len(statements)
            written |= {counted: count, "registration": statements[0]["context"]["registration"]}
        else:
            export_input(attempt, stream)
            if attempt.header.team:
                log(
                    f"{attempt.path} is a team's attempt, and this is only the first player's "
                    "input. Played alone, it will not give the same result."
                )
                written["player"] = 0
            counted, count = "ticks", attempt.ticks
    log(f"Wrote {count} {counted} to {path}")
    return Reply({**attempt.describe(), **written})


def pack_for_titles(attempt: Attempt, offered: list[PluginParts]) -> Pack | None:
    try:
        return pack_of(attempt, offered, log)
    except UnusableError as error:
        log(f"{error}\nThe steps' titles are left out.")
        return None
