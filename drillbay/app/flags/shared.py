"""The flags that several commands take."""

import argparse
from collections.abc import Callable

from drillbay.app.flags.values import between, file_path, one_line, window_size
from drillbay.formats.overrides import MissionFlag

PACK = "a built-in pack's name, or the path of a pack"
DIFFICULTIES = ("guided", "assessment")


def play_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", help=PACK)
    player_flags(parser)
    pack_flags(parser)


def player_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    player = parser.add_mutually_exclusive_group().add_argument
    player("--autopilot", action="store_true", help="let virtual hands play it")
    player("--input", type=file_path, metavar="FILE", help="play a file of keyframes")
    add(
        "--seconds",
        type=between(float, 0, 86_400),
        metavar="S",
        help="end after this much simulated time",
    )


def pack_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--condition", type=one_line, default="", metavar="NAME", help="a study's condition")
    add("--difficulty", choices=DIFFICULTIES, default="guided", help="default: guided")
    add(
        "--mode",
        type=lambda name: MissionFlag.mode(one_line(name)),
        action="append",
        default=[],
        dest="overrides",
        metavar="NAME",
        help="one of a mission's modes (default: its first)",
    )
    add(
        "--assists",
        action="append_const",
        const=MissionFlag("assists=true"),
        dest="overrides",
        help="allow TAKE, DO and double-tap in a mission's assessment, for accessibility",
    )
    set_flag(parser, "override one of the pack's values")
    plugin_flag(parser)


def seed_flag(parser: argparse.ArgumentParser) -> None:
    seed = between(int, 0, 2**63 - 1)
    parser.add_argument("--seed", type=seed, default=0, metavar="N", help="default: 0")


def set_flag(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="overrides",
        metavar="KEY=VALUE",
        help=f"{purpose}; may be repeated",
    )


def plugin_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        dest="plugins",
        metavar="FILE",
        help="run this Python file's plugin, or an installed one by its name; may be repeated",
    )


def display_flags(parser: argparse.ArgumentParser) -> None:
    add = picture_flags(parser, "With no flag: a headset, else a window, else none.")
    add("--audio-device", metavar="NAME", help="a sound output that `drillbay doctor` lists")
    add("--screenshot", type=file_path, metavar="FILE", help="save the last frame as .png or .jpg")
    add("--overlay", action="store_true", help="show live frame times")
    add(
        "--reduced-motion",
        action="store_true",
        help="keep a facility's cues from flashing (default: as Windows' animation setting)",
    )


def picture_flags(parser: argparse.ArgumentParser, usual: str) -> Callable[..., object]:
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
        type=between(float, 1, 1000),
        metavar="N",
        help="the refresh rate to ask a headset for, or to imitate when headless",
    )
    add(
        "--render-scale",
        type=between(float, 0.1, 2),
        default=1.0,
        metavar="X",
        help="scales the headset's recommended width and height (default: 1)",
    )
    add("--msaa", type=int, choices=(1, 2, 4, 8), help="samples a pixel (default: 4)")
    add("--no-mirror", action="store_false", dest="mirror", help="show no mirror of the headset")
    add("--teleport-only", action="store_true", help="in a headset, no stick walks")
    add(
        "--smooth-turn", action="store_true", help="in a headset, turn evenly and not by 45 degrees"
    )
    add(
        "--no-vignette",
        action="store_false",
        dest="vignette",
        help="do not darken the edges of a headset's view while moving",
    )
    add(
        "--window",
        type=window_size,
        default=(1280, 800),
        metavar="WxH",
        help="the size of the window, or of a headless screenshot (default: 1280x800)",
    )
    return add
