"""The flags of `host` and `join`."""

import argparse

from drillbay.app.flags.shared import (
    display_flags,
    pack_flags,
    play_flags,
    player_flags,
    seed_flag,
)
from drillbay.app.flags.values import between, file_path, one_line
from drillbay.team.invite import LOOPBACK, Address


def host_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    # The pack says how many it takes.
    players = between(int, 1, 1000)
    add("--players", type=players, required=True, metavar="N", help="with the host")
    add("--invite-file", type=file_path, metavar="FILE", help="default: print the invite")
    add(
        "--listen",
        type=_address,
        default=LOOPBACK,
        metavar="HOST[:PORT]",
        help=f"0.0.0.0 lets other computers join (default: {LOOPBACK}, and a free port)",
    )
    add(
        "--address",
        type=_address,
        metavar="HOST[:PORT]",
        help="where the invite tells guests to connect (default: where it listens)",
    )
    _member_flags(parser)
    play_flags(parser)
    seed_flag(parser)
    display_flags(parser)


def join_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("invite", metavar="INVITE", help="the host's invite, or the file with it")
    _member_flags(parser)
    player_flags(parser)
    pack_flags(parser)
    seed_flag(parser)
    parser.set_defaults(seed=None, difficulty=None)
    parser.epilog = "The host chooses the seed, difficulty, mode, assists, condition and overrides."
    display_flags(parser)


def _member_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--role", type=one_line, metavar="ROLE", help="default: the first free one")
    add("--trainee", type=one_line, default="", metavar="NAME", help="this player's name")
    add("--lang", choices=("en", "ar"), default="en", help="default: en")
    add("--participant", type=one_line, default="", metavar="ID", help="a study's participant")
    add("--record", type=file_path, metavar="FILE", help="write the attempt to this new file")
    add("--microphone", action="store_true", help="start with the microphone open")
    add("--microphone-device", metavar="NAME", help="a microphone that `drillbay doctor` lists")


def _address(text: str) -> Address:
    # The system would read a bare port as an address, and 0 as every network.
    if (address := Address.parse(text)) is None or address.host.isdigit():
        raise argparse.ArgumentTypeError(
            f"{text[:60]!r} is not an address such as 192.168.1.20, lab-pc:7400 or [::1]:7400"
        )
    return address
