"""The flags of `report` and `attempts`."""

import argparse
from datetime import date

from drillbay.app.flags.shared import plugin_flag
from drillbay.app.flags.values import file_path, one_line


def report_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        type=file_path,
        metavar="ATTEMPT",
        help="one attempt for its debrief; several, a folder or a pattern with * for the class",
    )
    add("-o", type=file_path, required=True, dest="output", metavar="FILE", help="an HTML file")
    add("--lang", choices=("en", "ar"), help="default: the language of the attempts")
    add(
        "--verify",
        action="store_true",
        help="play each attempt of a class again, as a debrief always does with its one",
    )
    plugin_flag(parser)


def attempts_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", type=file_path, metavar="FOLDER", help="default: where runs are kept")
    add("--pack", metavar="ID", help="only those of this pack")
    add("--trainee", type=one_line, metavar="NAME", help="a part of the name of anyone in it")
    add("--outcome", choices=("passed", "failed", "incomplete"))
    add("--since", type=_day, metavar="DATE", help="the first day, as 2027-03-01")
    add("--until", type=_day, metavar="DATE", help="the last day")
    add("-o", type=file_path, dest="output", metavar="FILE", help="write them as CSV")


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text[:40]!r} is not a date with the year first, such as 2027-03-01"
        ) from None
