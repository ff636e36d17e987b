"""The flags of `export` and `send`."""

import argparse

from drillbay.app.flags.shared import plugin_flag
from drillbay.app.flags.values import file_path


def export_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=file_path, metavar="FILE", help="an attempt or a bake")
    parser.add_argument(
        "--format",
        choices=("input", "csv", "xapi", "gltf"),
        required=True,
        help="of an attempt, a file for `run --input`, a table of events or xAPI statements; "
        "of a bake, glTF",
    )
    parser.add_argument("-o", type=file_path, required=True, dest="output", metavar="FILE")
    plugin_flag(parser)


def send_flags(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "DRILLBAY_LRS_ENDPOINT, DRILLBAY_LRS_USERNAME and DRILLBAY_LRS_PASSWORD name the store. "
        "DRILLBAY_XAPI_BASE is your organisation's base for ids."
    )
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        type=file_path,
        metavar="ATTEMPT",
        help="an attempt, or a folder of them; with none, it sends what waits in the outbox",
    )
    add("--status", action="store_true", help="list what the outbox keeps, and send nothing")
    add("--retry", action="store_true", help="also send what this store rejected before")
    add("--adopt", action="store_true", help="also send what waits for any other store")
    plugin_flag(parser)
