"""Reads the command line. It imports nothing heavy, so that help and mistakes answer at once."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from drillbay import __version__
from drillbay.app.flags import commands as flags
from drillbay.app.flags import exports, reports, team
from drillbay.app.reply import Reply
from drillbay.errors import UnusableError


class Answered(Exception):
    """The arguments ask only for help, or for the version."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self.add_argument(
            "--json", action="store_true", help="print exactly one JSON object on standard output"
        )

    def error(self, message: str) -> NoReturn:
        raise UnusableError(f"{self.prog}: {message}. See `{self.prog} --help`.")

    def print_help(self, file: object = None) -> NoReturn:
        text = self.format_help().rstrip()
        raise Answered(Reply({"help": text}, text))


def parse(words: Sequence[str]) -> argparse.Namespace:
    """The result's `module` names the module whose `execute` carries the command out."""
    parser = _Parser(prog="drillbay", description="Hands-on procedure training in tethered VR.")
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, module, purpose, add_flags in _COMMANDS:
        command = commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        command.set_defaults(module=f"drillbay.app.{module}")
        if add_flags:
            add_flags(command)
    arguments = parser.parse_args(words)
    if arguments.version:
        raise Answered(Reply({"version": __version__}, f"drillbay {__version__}"))
    if arguments.command is None:
        parser.error(f"name a command: {', '.join(name for name, *_ in _COMMANDS)}")
    return arguments


_COMMANDS: tuple[tuple[str, str, str, Callable[[argparse.ArgumentParser], None] | None], ...] = (
    ("list", "commands.listing", "list the built-in packs", None),
    ("new", "commands.new", "start a pack in a new folder", flags.new_flags),
    ("run", "commands.run", "run a pack", flags.run_flags),
    ("host", "commands.host", "run a pack for a team", team.host_flags),
    ("join", "commands.join", "take part in a team's run", team.join_flags),
    ("check", "commands.check", "find the problems in packs", flags.check_flags),
    ("schema", "commands.schema", "give an editor the schema of a pack format", flags.schema_flags),
    ("grade", "commands.grade", "judge a layout by a scenario's rules", flags.grade_flags),
    ("bake", "commands.bake", "simulate a robot's sequence, and store it", flags.bake_flags),
    ("replay", "commands.replay", "play an attempt or a bake again", flags.replay_flags),
    (
        "export",
        "commands.export",
        "write an attempt or a bake in another format",
        exports.export_flags,
    ),
    ("send", "commands.send", "deliver attempts to a learning record store", exports.send_flags),
    ("attempts", "commands.attempts", "list the stored attempts", reports.attempts_flags),
    ("report", "commands.report", "write a debrief as one page", reports.report_flags),
    ("bench", "bench.command", "time the tick and the frame", flags.bench_flags),
    ("sweep", "sweep.command", "run a pack over a grid of values and seeds", flags.sweep_flags),
    ("doctor", "commands.doctor", "check the runtime, headset, graphics and sound", None),
)
