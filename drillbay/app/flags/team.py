"""The flags of `host` and `join`."""

import argparse

from drillbay.app.flags.values import one_line


def host_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--role", type=one_line, metavar="ROLE", help="default: the first free one")


def join_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--role", type=one_line, metavar="ROLE", help="default: the first free one")
