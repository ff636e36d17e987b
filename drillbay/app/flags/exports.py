"""The flags of `export` and `send`."""

import argparse

from drillbay.app.flags.shared import plugin_flag
from drillbay.app.flags.values import file_path


def export_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=file_path, metavar="FILE", help="an attempt or a bake")
    parser.add_argument(
        "--format",
        choices=("input", "csv", "gltf"),
        required=True,
        help="of an attempt, a file for `run --input` or a table of events; of a bake, glTF",
    )
    parser.add_argument("-o", type=file_path, required=True, dest="output", metavar="FILE")
    plugin_flag(parser)


def send_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=file_path, metavar="ATTEMPT")
