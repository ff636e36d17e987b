"""Every command's flags. It imports nothing heavy, so that help and mistakes answer at once."""

import argparse
import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from drillbay import __version__
from drillbay.app.reply import Reply
from drillbay.errors import UnusableError

_Number = TypeVar("_Number", int, float)
_LONGEST_NAME = 80
_PACK = "a built-in pack's name, or the path of a pack"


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


def _run_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _play_flags(parser)
    _seed_flag(parser)
    add("--lang", choices=("en", "ar"), default="en", help="default: en")
    add("--trainee", type=_name, default="", metavar="NAME", help="whose attempt it is")
    add("--participant", type=_name, default="", metavar="ID", help="a study's participant")
    add("--record", type=_path, metavar="FILE", help="write the attempt to this new file")
    _display_flags(parser)


def _sweep_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", type=_path, required=True, dest="output", metavar="FILE", help="the table, as CSV")
    add(
        "--vary",
        action="append",
        default=[],
        dest="varied",
        metavar="KEY=A,B",
        help="run with each of these values of a key of --set; may be repeated, for a grid",
    )
    add("--seeds", default="0", metavar="LIST", help="such as 0-9,42 (default: 0)")
    add(
        "--column",
        action="append",
        default=[],
        dest="columns",
        metavar="PATH",
        help="also report this part of `run --json`, such as objects.lid.position; may be repeated",
    )
    add("--fresh", action="store_true", help="do every run again, in place of resuming")
    _play_flags(parser)
    place = parser.add_mutually_exclusive_group().add_argument
    place("--workers", type=_between(int, 1, 60), metavar="N", help="default: one for each core")
    place("--dask", metavar="ADDRESS", help="run on this Dask scheduler's workers")


def _play_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pack", metavar="PACK", help=_PACK)
    player = parser.add_mutually_exclusive_group().add_argument
    player("--autopilot", action="store_true", help="let virtual hands play it")
    player("--input", type=_path, metavar="FILE", help="play a file of keyframes")
    add(
        "--seconds",
        type=_between(float, 0, 86_400),
        metavar="S",
        help="end after this much simulated time",
    )
    add("--condition", type=_name, default="", metavar="NAME", help="a study's condition")
    add("--difficulty", choices=("guided", "assessment"), default="guided", help="default: guided")
    add(
        "--mode",
        type=lambda name: f"mode={json.dumps(name)}",
        action="append",
        default=[],
        dest="overrides",
        metavar="NAME",
        help="one of a mission's modes (default: its first)",
    )
    add(
        "--assists",
        action="append_const",
        const="assists=true",
        dest="overrides",
        help="allow TAKE, DO and double-tap in a mission's assessment, for accessibility",
    )
    _set_flag(parser, "override one of the pack's values")
    _plugin_flag(parser)


def _bake_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pack", metavar="PACK", help=_PACK)
    add("-o", type=_path, required=True, dest="output", metavar="FILE", help="a new file")
    _seed_flag(parser)
    _set_flag(parser, "override one of the pack's values")


def _seed_flag(parser: argparse.ArgumentParser) -> None:
    seed = _between(int, 0, 2**63 - 1)
    parser.add_argument("--seed", type=seed, default=0, metavar="N", help="default: 0")


def _set_flag(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="overrides",
        metavar="KEY=VALUE",
        help=f"{purpose}; may be repeated",
    )


def _plugin_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        dest="plugins",
        metavar="FILE",
        help="run this Python file's plugin, or an installed one by its name; may be repeated",
    )


def _display_flags(parser: argparse.ArgumentParser) -> None:
    add = _picture_flags(parser, "With no flag: a headset, else a window, else none.")
    add("--audio-device", metavar="NAME", help="a sound output that `drillbay doctor` lists")
    add("--screenshot", type=_path, metavar="FILE", help="save the last frame as .png or .jpg")
    add("--overlay", action="store_true", help="show live frame times")


def _picture_flags(parser: argparse.ArgumentParser, usual: str) -> Callable[..., object]:
    """Returns what adds another flag to their group."""
    group = parser.add_argument_group("display", usual)
    display = group.add_mutually_exclusive_group().add_argument
    for kind, meaning in (
        ("vr", "in a headset"),
        ("desktop", "in a window"),
        ("headless", "with no display, as fast as it can"),
    ):
        display(f"--{kind}", action="store_const", const=kind, dest="display", help=meaning)
    add = group.add_argument
    add(
        "--hz",
        type=_between(float, 1, 1000),
        metavar="N",
        help="the refresh rate to ask a headset for, or to imitate when headless",
    )
    add(
        "--render-scale",
        type=_between(float, 0.1, 2),
        default=1.0,
        metavar="X",
        help="scales the headset's recommended width and height (default: 1)",
    )
    add("--msaa", type=int, choices=(1, 2, 4, 8), help="samples a pixel (default: 4)")
    add("--no-mirror", action="store_false", dest="mirror", help="show no mirror of the headset")
    add(
        "--window",
        type=_size,
        default=(1280, 800),
        metavar="WxH",
        help="the size of the window, or of a headless screenshot (default: 1280x800)",
    )
    return add


def _check_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=f"{_PACK}, model or bake")
    parser.add_argument("--play", action="store_true", help="also have the autopilot pass it")
    parser.add_argument(
        "--allow-download",
        action="store_true",
        help="fetch models at https addresses, and keep them",
    )
    _plugin_flag(parser)


def _replay_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=_path, metavar="FILE", help="an attempt or a bake")
    parser.add_argument(
        "--verify",
        action="store_true",
        help="fail unless it reproduces the record; headless unless a display is named",
    )
    add = parser.add_argument
    add("--at", type=float, metavar="T", help="give a bake's state at this many seconds")
    add("--against", metavar="PACK", help="verify that a bake holds for this pack as it is now")
    _set_flag(parser, "verify that a bake holds with this value changed")
    _plugin_flag(parser)
    _display_flags(parser)


def _export_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=_path, metavar="FILE", help="an attempt or a bake")
    parser.add_argument(
        "--format",
        choices=("input", "csv", "gltf"),
        required=True,
        help="of an attempt, a file for `run --input` or a table of events; of a bake, glTF",
    )
    parser.add_argument("-o", type=_path, required=True, dest="output", metavar="FILE")
    _plugin_flag(parser)


def _bench_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "scene",
        nargs="?",
        metavar="SCENE",
        help="a scene, a pack or a recorded attempt (default: the first built-in pack)",
    )
    add("--list", action="store_true", help="list the scenes, and what their sizes count")
    add("--size", type=_between(int, 1, 1_000_000), metavar="N", help="of a scene")
    _seed_flag(parser)
    _plugin_flag(parser)
    add(
        "--seconds",
        type=_between(float, 0.05, 86_400),
        metavar="S",
        help="simulated time of each run (default: the workload's own)",
    )
    add(
        "--repeats",
        type=_between(int, 1, 1000),
        metavar="N",
        help="runs (default: 5, or 3 on a display)",
    )
    add("--cold", action="store_true", help="also time compiling into an empty, temporary cache")
    for flag, purpose in (
        ("--trace", "write a trace for ui.perfetto.dev"),
        ("--plot", "plot the frame times as .png, .svg or .pdf"),
        ("--save", "save the figures, to compare with later"),
        ("--compare", "fail if it is slower than this saved run, beyond noise"),
    ):
        add(flag, type=_path, metavar="FILE", help=purpose)
    _picture_flags(parser, "With no flag: none, and frames are drawn offscreen.")(
        "--overlay",
        action=argparse.BooleanOptionalAction,
        help="show live frame times (default: only with --vr)",
    )
    parser.set_defaults(seed=None, audio_device=None, screenshot=None)


_COMMANDS: tuple[tuple[str, str, str, Callable[[argparse.ArgumentParser], None] | None], ...] = (
    ("list", "commands.listing", "list the built-in packs", None),
    ("run", "commands.run", "run a pack", _run_flags),
    ("check", "commands.check", "find the problems in packs", _check_flags),
    ("bake", "commands.bake", "simulate a robot's sequence, and store it", _bake_flags),
    ("replay", "commands.replay", "play an attempt or a bake again", _replay_flags),
    ("export", "commands.export", "write an attempt or a bake in another format", _export_flags),
    ("bench", "bench.command", "time the tick and the frame", _bench_flags),
    ("sweep", "sweep.command", "run a pack over a grid of values and seeds", _sweep_flags),
    ("doctor", "commands.doctor", "check the runtime, headset, graphics and sound", None),
)


def _between(kind: type[_Number], low: float, high: float) -> Callable[[str], _Number]:
    def convert(text: str) -> _Number:
        try:
            if low <= (number := kind(text)) <= high:
                return number
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not {noun} from {low} to {high}")

    return convert


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,4})[xX](\d{1,4})", text)
    if match is None or not all(64 <= int(side) <= 8192 for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"{text[:40]!r} is not a size such as 1280x800, with each side from 64 to 8192"
        )
    return int(match[1]), int(match[2])


def _name(text: str) -> str:
    if len(text) > _LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise argparse.ArgumentTypeError(
            f"a name is one line of at most {_LONGEST_NAME} printable characters"
        )
    return text.strip()


def _path(text: str) -> Path:
    if not text or "\0" in text:
        raise argparse.ArgumentTypeError(f"{text!r} is not a file name")
    return Path(text)
