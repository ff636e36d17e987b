"""Each command's own flags."""

import argparse

from drillbay.app.flags.shared import (
    DIFFICULTIES,
    PACK,
    display_flags,
    picture_flags,
    play_flags,
    plugin_flag,
    seed_flag,
    set_flag,
)
from drillbay.app.flags.values import between, file_path, one_line

_SCHEMAS = (1, 2, "facility")
_FORMATS = "1 for a step module, 2 for a mission, facility for a facility scenario"


def _schema(word: str) -> int | str:
    """As a file's `schema` has it."""
    try:
        return int(word)
    except ValueError:
        return word


def new_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", type=file_path, metavar="NAME", help="the folder to make, which names the pack")
    add("--schema", type=_schema, choices=_SCHEMAS, default=2, help=f"{_FORMATS} (default: 2)")


def schema_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "format",
        type=_schema,
        choices=(*_SCHEMAS, "facility-layout"),
        metavar="FORMAT",
        help=f"{_FORMATS}, facility-layout for a layout",
    )
    add("-o", type=file_path, dest="output", metavar="FILE", help="write the JSON Schema here")


def run_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    play_flags(parser)
    seed_flag(parser)
    add("--lang", choices=("en", "ar"), default="en", help="default: en")
    add("--trainee", type=one_line, default="", metavar="NAME", help="whose attempt it is")
    add("--participant", type=one_line, default="", metavar="ID", help="a study's participant")
    add("--record", type=file_path, metavar="FILE", help="write the attempt to this new file")
    add(
        "--rules",
        metavar="SCENARIO",
        help="walk PACK, a layout, with the items that fail this produce scenario marked",
    )
    add("--watch", action="store_true", help="play it again whenever one of its files is saved")
    display_flags(parser)


def sweep_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-o", type=file_path, required=True, dest="output", metavar="FILE", help="the table, as CSV"
    )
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
    play_flags(parser)
    place = parser.add_mutually_exclusive_group().add_argument
    place("--workers", type=between(int, 1, 60), metavar="N", help="default: one for each core")
    place("--dask", metavar="ADDRESS", help="run on this Dask scheduler's workers")


def bake_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pack", metavar="PACK", help=PACK)
    add("-o", type=file_path, required=True, dest="output", metavar="FILE", help="a new file")
    seed_flag(parser)
    set_flag(parser, "override one of the pack's values")


def check_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=f"{PACK}, model, layout or bake")
    parser.add_argument("--play", action="store_true", help="also have the autopilot pass it")
    parser.add_argument("--mode", metavar="NAME", help="play only this one of a mission's modes")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, help="play only at this difficulty")
    parser.add_argument(
        "--allow-download",
        action="store_true",
        help="fetch models at https addresses, and keep them",
    )
    plugin_flag(parser)


def grade_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help="a produce scenario's file")
    parser.add_argument("layout", metavar="LAYOUT", help="the file of the layout that was built")


def replay_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=file_path, metavar="FILE", help="an attempt or a bake")
    parser.add_argument(
        "--verify",
        action="store_true",
        help="fail unless it reproduces the record; headless unless a display is named",
    )
    add = parser.add_argument
    add("--at", type=float, metavar="T", help="give a bake's state at this many seconds")
    add("--against", metavar="PACK", help="verify that a bake holds for this pack as it is now")
    set_flag(parser, "verify that a bake holds with this value changed")
    plugin_flag(parser)
    display_flags(parser)


def bench_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "scene",
        nargs="?",
        metavar="SCENE",
        help="a scene, a pack or a recorded attempt (default: the first built-in pack)",
    )
    add("--list", action="store_true", help="list the scenes, and what their sizes count")
    add("--size", type=between(int, 1, 1_000_000), metavar="N", help="of a scene")
    seed_flag(parser)
    plugin_flag(parser)
    add(
        "--seconds",
        type=between(float, 0.05, 86_400),
        metavar="S",
        help="simulated time of each run (default: the workload's own)",
    )
    add(
        "--repeats",
        type=between(int, 1, 1000),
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
        add(flag, type=file_path, metavar="FILE", help=purpose)
    picture_flags(parser, "With no flag: none, and frames are drawn offscreen.")(
        "--overlay",
        action=argparse.BooleanOptionalAction,
        help="show live frame times (default: only with --vr)",
    )
    parser.set_defaults(seed=None, audio_device=None, screenshot=None)
