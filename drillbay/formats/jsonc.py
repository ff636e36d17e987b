"""JSON with comments and trailing commas, read into nodes that know their line.

The JSON5 libraries either lose the lines, or let duplicate keys and NaN through.
"""

import json
import math
import re
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias
from unicodedata import normalize

from drillbay.formats.problems import Report, quoted

DEEPEST = 64
MOST_VALUES = 500_000
LONGEST_TEXT = 4000


class Refused:
    """Stands for a value whose error has already been reported."""


Content: TypeAlias = "dict[str, Node] | list[Node] | str | float | bool | Refused | None"


@dataclass(slots=True)
class Node:
    value: Content
    """Every number is a float."""
    line: int
    origin: str = ""
    """What put it here, if it is not from the file."""


# Atomic groups, since Python before 3.11.5 mismatches a group that is repeated possessively.
_GAP = re.compile(r"(?>(?:\s++|//[^\n]*+|/\*.*?\*/)*)", re.DOTALL)
_STRING = re.compile(r'"(?>(?:[^"\\\n]++|\\.)*)"')
_WORD = re.compile(r"[\w.+-]+")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[+-]?(?:nan|inf|infinity)", re.IGNORECASE)
_CONSTANTS = {"true": True, "false": False, "null": None}
_STRINGS = json.JSONDecoder(strict=False)  # lets a typed tab through


def parse(text: str, report: Report, first_line: int = 1, origin: str = "") -> Node:
    """The one value in `text`. Broken syntax raises at once, and other errors go to `report`."""
    return _Parser(text, report, first_line, origin).document()


def plain(node: Node, whole: bool = False) -> Any:
    """As `json.loads` would give it. With `whole`, a number with no fraction is an int."""
    value = node.value
    if isinstance(value, dict):
        return {key: plain(item, whole) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item, whole) for item in value]
    if whole and isinstance(value, float) and value.is_integer():
        return int(value)
    return None if isinstance(value, Refused) else value


def is_blank(text: str) -> bool:
    """Whether it holds only comments and white space."""
    return _GAP.fullmatch(text) is not None


class _Parser:
    def __init__(self, text: str, report: Report, first_line: int, origin: str) -> None:
        self._text, self._report, self._origin = text, report, origin
        self._at, self._line, self._values = 0, first_line, 0
        self._trail: list[str | int] = []

    def document(self) -> Node:
        if not self._peek():
            self._report.stop(0, "", "it is empty. It should hold JSON, starting with {.")
        node = self._value()
        if self._peek() == ",":
            self._at += 1
        if self._peek():
            self._stop(f"{self._found()} follows the end of the JSON. Check the brackets above.")
        return node

    def _peek(self) -> str:
        """Moves past comments and white space, and gives the next character."""
        gap = _GAP.match(self._text, self._at)
        assert gap is not None
        if (end := gap.end()) > self._at:
            self._line += self._text.count("\n", self._at, end)
            self._at = end
        letter = self._text[end : end + 1]
        if letter == "/" and self._text.startswith("/*", end):
            self._stop("this comment is never closed. End it with */.")
        return letter

    def _value(self) -> Node:
        letter, line = self._peek(), self._line
        self._values += 1
        if self._values > MOST_VALUES:
            self._stop(f"the file has more than the limit of {MOST_VALUES:,} values.")
        if letter == '"':
            return Node(self._string(), line, self._origin)
        if letter not in ("{", "["):
            return Node(self._word(), line, self._origin)
        if len(self._trail) >= DEEPEST:
            self._trail.clear()
            self._stop(f"brackets are nested deeper than the limit of {DEEPEST}.")
        self._at += 1
        return Node(self._members() if letter == "{" else self._items(), line, self._origin)

    def _members(self) -> dict[str, Node]:
        members: dict[str, Node] = {}
        opened = self._line
        while not self._closes("}", opened, first=not members):
            if self._peek() != '"':
                self._stop(f'expected a key in straight double quotes ("), found {self._found()}.')
            line, key = self._line, self._string()
            self._trail.append(key)
            if self._peek() != ":":
                self._stop(f"expected a colon after the key, found {self._found()}.")
            self._at += 1
            if key in members:
                self._error(f"duplicate key, first given on line {members[key].line}. Remove one.")
            node = self._value()
            node.line = line
            members.setdefault(key, node)
            self._trail.pop()
        return members

    def _items(self) -> list[Node]:
        items: list[Node] = []
        opened = self._line
        while not self._closes("]", opened, first=not items):
            self._trail.append(len(items))
            items.append(self._value())
            self._trail.pop()
        return items

    def _closes(self, bracket: str, opened: int, first: bool) -> bool:
        """Moves past the comma after an item, and past the closing bracket if that is next."""
        line, letter = self._line, self._peek()
        separated = first
        if letter == "," and not first:
            self._at += 1
            letter, separated = self._peek(), True
        if letter == bracket:
            self._at += 1
            return True
        if letter in ("", "}", "]"):
            self._stop(
                f"expected {bracket} to close the bracket on line {opened}, found {self._found()}."
            )
        if not separated:
            self._line = line
            self._stop(f"expected a comma or {bracket} before {self._found()}.")
        return False

    def _string(self) -> str:
        match = _STRING.match(self._text, self._at)
        if match is None:
            self._stop('this text is not closed on its line. Add a ", or write a break as \\n.')
        self._at = match.end()
        written = match.group()
        text = written[1:-1]
        if "\\" in written:
            try:
                text = _STRINGS.decode(written)
            except ValueError:
                self._error("this text has an unknown escape. Write a backslash as \\\\.")
        # Editors store é as one character or as two, and ids that look alike must match.
        # Normalising can take quadratic time, and no field takes a longer text anyway.
        return normalize("NFC", text) if len(text) <= LONGEST_TEXT else text

    def _word(self) -> float | bool | Refused | None:
        match = _WORD.match(self._text, self._at)
        if match is None:
            quote = self._text.startswith(tuple("'‘’“”«„"), self._at)
            mend = ' Text goes in straight double quotes (").' if quote else ""
            self._stop(f"expected a value, found {self._found()}.{mend}")
        self._at = match.end()
        word = match.group()
        if word in _CONSTANTS:
            return _CONSTANTS[word]
        numeric = _NUMBER.fullmatch(word)
        if numeric and math.isfinite(number := float(word)):
            return number
        if numeric or _NOT_FINITE.fullmatch(word):
            self._error(f"{quoted(word)} is not a finite number. Give an ordinary one.")
        elif word.lower() in _CONSTANTS:
            self._error(f"write {word} in lower case: {word.lower()}.")
        elif word[0].isalpha():
            self._error(f"text must be in double quotes: {quoted(word)}.")
        else:
            self._error(f"{quoted(word)} is not a JSON number. Write one like 0.5, -2 or 1e-3.")
        return Refused()

    def _found(self) -> str:
        match = _STRING.match(self._text, self._at) or _WORD.match(self._text, self._at)
        if match:
            return quoted(match.group().strip('"'))
        return self._text[self._at : self._at + 1] or "the end"

    def _path(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in self._trail)
        return "".join(steps).removeprefix(".")

    def _error(self, message: str) -> None:
        self._report.add("error", self._line, self._path(), message, self._origin)

    def _stop(self, message: str) -> NoReturn:
        self._report.stop(self._line, self._path(), message, self._origin)
