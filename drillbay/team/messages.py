"""What host and guest say. A message is a byte for its kind, then JSON or packed numbers."""

import json
import math
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict
from enum import IntEnum
from typing import Any, TypeVar, get_args

from drillbay.formats.team import MOST_PLAYERS, Member, PlayedBy

PROTOCOL = 1
"""Raise it with any change to a message. `HELLO` keeps its secret and this, and `REFUSED` all."""
LONGEST_NAME = 80

_Value = TypeVar("_Value")
# Controls, halves of characters, and the separators that some terminals take for a new line.
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
# These would reorder the rest of whatever line they are in.
_DIRECTING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Kind(IntEnum):
    # From a guest:
    HELLO = 1
    READY = 2
    """It has loaded the pack, and says who plays."""
    ROWS = 3
    RESYNC = 4
    """It asks for a snapshot."""
    DONE = 5
    """Its input file has ended."""
    VOICE = 6
    """From the host, it starts with the speaker's seat."""
    # From the host:
    REFUSED = 7
    WELCOME = 8
    PART = 9
    """The next bytes of the pack's files."""
    SEATING = 10
    BEGIN = 11
    TICKS = 12
    HASH = 13
    SNAPSHOT = 14
    END = 15

    def carrying(self, payload: bytes = b"") -> bytes:
        return bytes([self]) + payload

    def saying(self, **fields: object) -> bytes:
        return self.carrying(json.dumps(fields, separators=(",", ":")).encode())


class Breach(Exception):
    """The other end has broken the protocol or a limit. Its text says how."""


class Refusal(Exception):
    """Why somebody cannot have a seat, and what they can do."""


def opened(message: bytes) -> tuple[Kind, bytes]:
    try:
        return Kind(message[0]), message[1:]
    except (IndexError, ValueError):
        raise Breach("a message is of no known kind") from None


def printable(text: str, most: int = 400) -> str:
    """The other end's text, made safe for a terminal."""
    return "".join(c if _is_printable(c) else "?" for c in text[:most])


def plain_name(name: str) -> str:
    """As the other end will accept it."""
    return "".join(filter(_is_printable, name))[:LONGEST_NAME]


def _is_printable(character: str) -> bool:
    return unicodedata.category(character) not in _UNPRINTABLE and character not in _DIRECTING


class Said:
    """A JSON object from the other end. Whatever is not as asked for raises `Breach`."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise Breach("a message is not a JSON object")
        self._fields: dict[str, Any] = fields

    @staticmethod
    def of(payload: bytes) -> "Said":
        try:
            return Said(json.loads(payload.decode(), parse_float=_finite, parse_constant=_finite))
        except (ValueError, RecursionError):
            raise Breach("a message is not JSON") from None

    def has(self, key: str) -> bool:
        return self._fields.get(key) is not None

    def get(self, key: str, kind: type[_Value]) -> _Value:
        return _typed(self._fields.get(key), kind, key)

    def number(self, key: str, below: int) -> int:
        if not 0 <= (number := self.get(key, int)) < below:
            raise Breach(f"a message's {key} is out of range")
        return number

    def name(self, key: str) -> str:
        if plain_name(name := self.get(key, str)) != name:
            raise Breach(f"a {key} is not one line of at most {LONGEST_NAME} printable characters")
        return name

    def choice(self, key: str, literal: object) -> Any:
        if (chosen := self.get(key, str)) not in get_args(literal):
            raise Breach(f"a message's {key} has an unknown value")
        return chosen

    def items(self, key: str, kind: type[_Value]) -> list[_Value]:
        return [_typed(item, kind, key) for item in self.get(key, list)]

    def objects(self, key: str) -> list["Said"]:
        return [Said(item) for item in self.get(key, list)]

    def members(self, key: str) -> tuple[Member | None, ...]:
        if not 0 < len(listed := self.get(key, list)) <= MOST_PLAYERS:
            raise Breach("a team has an impossible size")
        return tuple(None if item is None else Said(item)._member() for item in listed)

    def _member(self) -> Member:
        return Member(self.name("name"), self.name("role"), self.choice("played_by", PlayedBy))


def listed(members: Sequence[Member | None]) -> list[dict[str, Any] | None]:
    """As `Said.members` reads them."""
    return [asdict(member) if member else None for member in members]


def _typed(value: object, kind: type[_Value], key: str) -> _Value:
    if type(value) is not kind:
        raise Breach(f"a message's {key} is missing, or has the wrong type")
    return value


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise Breach("a message has a number that is not finite")
    return number
