"""The flags of `report` and `attempts`."""

import argparse

from drillbay.app.flags.values import file_path


def report_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=file_path, metavar="ATTEMPT")
    parser.add_argument("-o", type=file_path, required=True, dest="output", metavar="FILE")


def attempts_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", type=file_path, dest="output", metavar="FILE")
