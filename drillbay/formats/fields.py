"""Reads typed values out of parsed JSON, for any file format.

A value that is absent gives the caller's default. So does a wrong one, after it is reported, which
lets a format carry on and find every problem in one pass. `null` counts as absent.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple, NoReturn, TypeVar

from PIL import ImageColor

from drillbay.formats.jsonc import LONGEST_TEXT, Node, Refused
from drillbay.formats.problems import Report, quoted, suggestion
from drillbay.formats.scene import Color, Text
from drillbay.kernels.vector import Vec, X, Y, Z, length, unit

_Default = TypeVar("_Default")
_Word = TypeVar("_Word", bound=str)

_AXES = {"x": X, "y": Y, "z": Z}
_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")
# Controls other than tab and line breaks, and halves of a surrogate pair, which UTF-8 cannot store.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


class Span(NamedTuple):
    """The numbers that a field allows, both ends included."""

    low: float
    high: float
    unit: str = ""

    def __str__(self) -> str:
        return f"from {self.low:g} to {self.high:g} {self.unit}".rstrip()


class Reader:
    """One reading of a document. A key is known once the format has asked for it."""

    def __init__(self, node: Node, report: Report) -> None:
        self.report = report
        self.opened: list[Fields] = []
        self.texts: dict[str, tuple[Value, Text]] = {}
        """All the words for the trainee that have been read, by their paths."""
        self.root = Value(self, node, "")

    def finish(self) -> None:
        """Reports the keys that nothing asked for."""
        for fields in self.opened:
            fields.report_unknown()
        self.opened.clear()


class Value:
    """One place in a document, which may be empty."""

    __slots__ = ("_reader", "node", "path")

    def __init__(self, reader: Reader, node: Node, path: str) -> None:
        self._reader, self.node, self.path = reader, node, path

    @property
    def given(self) -> bool:
        return self.node.value is not None

    @property
    def where(self) -> str:
        """As a problem here would name it."""
        return self._reader.report.where(self.node.line, self.path, self.node.origin)

    @property
    def report(self) -> Report:
        return self._reader.report

    def error(self, message: str) -> None:
        self._reader.report.add("error", self.node.line, self.path, message, self.node.origin)

    def warn(self, message: str) -> None:
        self._reader.report.add("warning", self.node.line, self.path, message, self.node.origin)

    def stop(self, message: str) -> NoReturn:
        self._reader.report.stop(self.node.line, self.path, message, self.node.origin)

    def required(self, what: str) -> "Value":
        if not self.given:
            self.error(f"missing. Give {what}.")
        return self

    def expected(self, what: str) -> None:
        """Reports a value of the wrong kind, unless it is absent or already reported."""
        if self.given and not isinstance(self.node.value, Refused):
            self.error(f"expected {what}, found {_described(self.node)}.")

    def number(self, span: Span, default: _Default) -> float | _Default:
        value = self.node.value
        if not isinstance(value, float):
            self.expected("a number without quotes" if isinstance(value, str) else "a number")
        elif span.low <= value <= span.high:
            return value
        else:
            self.error(f"{value:.12g} is out of range. Give a number {span}.")
        return default

    def integer(self, span: Span, default: _Default) -> int | _Default:
        number = self.number(span, None)
        if number is not None and number.is_integer():
            return int(number)
        if number is not None:
            self.expected("a whole number")
        return default

    def boolean(self, default: _Default) -> bool | _Default:
        if isinstance(self.node.value, bool):
            return self.node.value
        self.expected("true or false without quotes")
        return default

    def switch(self, default: bool) -> bool:
        """True or "on", false or "off"."""
        if isinstance(self.node.value, str):
            return self.choice(("on", "off"), "on" if default else "off") == "on"
        return self.boolean(default)

    def string(self, default: _Default) -> str | _Default:
        value = self.node.value
        if not isinstance(value, str):
            self.expected("text in double quotes")
        elif len(value) > LONGEST_TEXT:
            self.error(f"this text is longer than the limit of {LONGEST_TEXT:,} characters.")
        elif odd := _UNWRITABLE.search(value):
            self.error(f"this text holds the code U+{ord(odd.group()):04X}. Remove it.")
        else:
            return value
        return default

    def choice(self, options: Collection[_Word], default: _Default) -> _Word | _Default:
        word = self.string(None)
        for option in options:
            if option == word:
                return option
        if word is not None:
            self.error(f"{quoted(word)} is not known here.{suggestion(word, options)}")
        return default

    def text(self) -> Text:
        """Words for the trainee. A plain string is English."""
        if text := self._text():
            self._reader.texts[self.path] = self, text
        return text

    def _text(self) -> Text:
        if isinstance(self.node.value, dict):
            fields = self.fields()
            return Text(fields["en"].string(""), fields["ar"].string(""))
        if isinstance(self.node.value, str):
            return Text(self.string(""))
        self.expected('text, or { "en": "...", "ar": "..." }')
        return Text()

    def color(self, default: Color) -> Color:
        written = self.string(None)
        if written is None:
            return default
        name = written.strip().lower()
        if _HEX.fullmatch(name) or name in ImageColor.colormap:
            red, green, blue = ImageColor.getrgb(name)[:3]
            return red / 255, green / 255, blue / 255
        near = "" if name.startswith("#") else suggestion(name, ImageColor.colormap)
        self.error(f'{quoted(written)} is no colour. Give "#rgb", "#rrggbb" or a CSS name.{near}')
        return default

    def numbers(self, span: Span, *names: str) -> tuple[float, ...] | None:
        """A list with one number for each of `names`."""
        value = self.node.value
        if not isinstance(value, list) or len(value) != len(names):
            self.expected(f"[{', '.join(names)}]")
            return None
        read = [item.required("a number").number(span, None) for item in self.items(len(names))]
        numbers = tuple(number for number in read if number is not None)
        return numbers if len(numbers) == len(names) else None

    def vector(self, span: Span, default: _Default) -> Vec | _Default:
        read = self.numbers(span, "x", "y", "z")
        return default if read is None else (read[0], read[1], read[2])

    def direction(self, default: _Default) -> Vec | _Default:
        """A unit vector, from "x", "y", "z" or a vector of any length."""
        if isinstance(self.node.value, str):
            name = self.choice(_AXES, None)
            return default if name is None else _AXES[name]
        vector = self.vector(Span(-1e6, 1e6), None)
        if vector is not None and length(vector) > 1e-9:
            return unit(vector)
        if vector is not None:
            self.error("a vector of length zero has no direction. Give one such as [0, 1, 0].")
        return default

    def items(self, most: int) -> list["Value"]:
        value = self.node.value
        if not isinstance(value, list):
            self.expected("a list in [ ]")
            return []
        if len(value) > most:
            self.stop(f"it has {len(value):,} items, and the limit is {most:,}.")
        return [Value(self._reader, node, f"{self.path}[{at}]") for at, node in enumerate(value)]

    def one_or_more(self, most: int) -> list["Value"]:
        """The items of a list, whose brackets may be left out round a single string."""
        return [self] if isinstance(self.node.value, str) else self.items(most)

    def records(self, most: int) -> Iterator["Fields"]:
        """The items of a list of objects."""
        for item in self.items(most):
            if isinstance(item.node.value, dict):
                yield item.fields()
            else:
                item.required("an object in { }").expected("an object in { }")

    def implied(self, members: dict[str, str]) -> "Fields":
        """An object that the author has not written, whose problems belong to this place."""
        nodes = {key: Node(text, self.node.line) for key, text in members.items()}
        return Fields(self._reader, self, nodes)

    def fields(self) -> "Fields":
        """Its keys. Where it is not an object, every key is absent."""
        members = self.node.value
        if not isinstance(members, dict):
            self.expected("an object in { }")
            members = {}
        fields = Fields(self._reader, self, members)
        self._reader.opened.append(fields)
        return fields


class Fields:
    """The keys of one JSON object."""

    __slots__ = ("_asked", "_members", "_reader", "whole")

    def __init__(self, reader: Reader, whole: Value, members: dict[str, Node]) -> None:
        self._reader, self.whole, self._members = reader, whole, members
        self._asked: dict[str, None] = {}

    def __getitem__(self, key: str) -> Value:
        self._asked[key] = None
        whole = self.whole
        node = self._members.get(key) or Node(None, whole.node.line, whole.node.origin)
        return Value(self._reader, node, f"{whole.path}.{key[:60]}" if whole.path else key[:60])

    def all(self) -> dict[str, Value]:
        """For a table whose keys the author chooses, or an object that is past understanding."""
        return {key: self[key] for key in self._members}

    def unknown(self) -> list[str]:
        """The keys that nothing has asked for so far."""
        return [key for key in self._members if key not in self._asked]

    def report_unknown(self) -> None:
        known = tuple(self._asked)
        for key in self.unknown():
            # A key that was typed on the command line is surely meant to do something.
            if self._members[key].origin:
                self[key].error(f"unknown key {quoted(key)}.{suggestion(key, known)}")
            elif self._reader.report.wants_warnings:
                self[key].warn(f"unknown key {quoted(key)} is ignored.{suggestion(key, known)}")


def _described(node: Node) -> str:
    value = node.value
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    return f"{value:.12g}" if isinstance(value, float) else str(value).lower()
