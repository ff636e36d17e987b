"""Reads and validates the lines of an input file."""

import json
import math
import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from drillbay.components.input import MOST_POINTS, TICK_RATE, Command
from drillbay.formats import jsonc
from drillbay.formats.fields import Fields, Reader, Span, Value
from drillbay.formats.input_fields import (
    ARGUMENT,
    COMMANDS,
    FOLLOW_GRIP,
    HANDS,
    KEYFRAME,
    Layout,
    Slot,
)
from drillbay.formats.problems import MOST_PROBLEMS, FileProblems, Report
from drillbay.kernels.hand import JOINTS, LARGEST_INPUT

LONGEST_LINE = 100_000
UNSET = math.nan
"""In an aim pose: it follows the grip. In a grip's position: the hand has not been placed yet."""

_TIME = Span(0.0, 86_400.0, "s")
_NUMBER = Span(-LARGEST_INPUT, LARGEST_INPUT)
_ON_A_TICK = 1e-3  # ticks: above the rounding of a time that is written to six places
_SHORTEST_QUATERNION = 0.01  # squared, as `sanitise` has it
_NAMES = {"position": "xyz", "orientation": "xyzw", "stick": "xy"}
_ONE_A_LINE = (
    'write each keyframe whole on its own line, such as {"t": 0}, with no list round them.'
)
# Objects come back as tuples of pairs, so that a duplicate key can be seen.
_STRICT_JSON = json.JSONDecoder(parse_int=float, object_pairs_hook=tuple)
_OPEN_COMMENT = re.compile(r'(?>(?:[^"/]++|"(?>(?:[^"\\]++|\\.)*)"|/\*.*?\*/)*)/\*')

_Changes: TypeAlias = list[tuple[Slot, Iterable[float]]]


class _Line(NamedTuple):
    t: float | None
    command: Command | None
    changes: _Changes


@dataclass
class Keyframes:
    """What each keyframe changes, packed, since ten minutes of play can be 144,000 of them."""

    ticks: "array[float]" = field(default_factory=lambda: array("d"))
    """Each one's time, in ticks."""
    ends: "array[int]" = field(default_factory=lambda: array("q"))
    """Where each one's changes end in `slots`."""
    slots: list[Slot] = field(default_factory=list)
    numbers: "array[float]" = field(default_factory=lambda: array("d"))
    """The new values of `slots`, end to end."""
    commands: dict[int, Command] = field(default_factory=dict)
    """By the number of the keyframe."""
    origin: dict[str, object] = field(default_factory=dict)
    """An export's note of the attempt that it came from."""


def read_keyframes(lines: Iterable[str], report: Report) -> Keyframes:
    frames, reader = Keyframes(), _LineReader(report)
    last_t, last_number, argument = 0.0, 0, 0.0
    for number, text in _without_long_comments(lines, report):
        line = reader.quickly(text) or reader.carefully(text, number)
        if line is None or line.t is None:
            continue
        if line.t < last_t:
            report.add(
                "error",
                number,
                "t",
                f"time goes back from {last_t:g} on line {last_number} to {line.t:g}. "
                "Put the keyframes in order.",
            )
        last_t, last_number = line.t, number
        if line.command:
            frames.commands[len(frames.ticks)] = line.command
        tick = line.t * TICK_RATE
        frames.ticks.append(round(tick) if abs(tick - round(tick)) < _ON_A_TICK else tick)
        for slot, numbers in line.changes:
            frames.slots.append(slot)
            frames.numbers.extend(numbers)
            if slot is ARGUMENT:
                argument = frames.numbers[-1]
        frames.ends.append(len(frames.slots))
        if line.command is Command.MARK and abs(argument) > MOST_POINTS:
            report.add(
                "warning",
                number,
                "argument",
                f"a mark of {argument:g} points is not given. "
                f"Keep it within {-MOST_POINTS} and {MOST_POINTS}, or give several.",
            )
    if not frames.ticks and not report.errors:
        report.add("error", 0, "", 'it has no keyframes. Each line holds one, such as {"t": 0}.')
    report.raise_errors()
    frames.origin = reader.origin
    _check_hands(frames, report)
    return frames


def _check_hands(frames: Keyframes, report: Report) -> None:
    given = set(frames.slots)
    for name, hand in zip(("left", "right"), HANDS, strict=True):
        if hand.position not in given and given & {hand.orientation, hand.joints}:
            report.add("warning", 0, name, 'this hand never appears. Give it a "position".')
        elif hand.joints in given and hand.tracked not in given:
            report.add("warning", 0, name, 'its joints have no effect. Add "tracked": true.')


def _without_long_comments(lines: Iterable[str], report: Report) -> Iterator[tuple[int, str]]:
    """Numbered lines, less any comment that runs over several of them."""
    opened = 0
    for number, text in enumerate(lines, 1):
        if opened:
            _, closed, text = text.partition("*/")
            opened = 0 if closed else opened
        if "/*" in text and (match := _OPEN_COMMENT.match(text)):
            text, opened = text[: match.end() - 2], number
        if text := text.strip():
            yield number, text
    if opened:
        report.stop(opened, "", "this comment is never closed. End it with */.")


class _LineReader:
    """Takes a faultless line of strict JSON quickly, and any other with the care of a pack."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self.origin: dict[str, object] = {}
        self._warned: set[tuple[int, str]] = set()
        """Unknown keys, with the `id` of their layout. One warning for each is enough."""

    def quickly(self, text: str) -> _Line | None:
        try:
            members = _members(_STRICT_JSON.decode(text))
        except (ValueError, RecursionError):
            return None
        if members is None:
            return None
        t, name = members.pop("t", None), members.pop("command", None)
        command = COMMANDS.get(name) if type(name) is str else None
        if type(t) is not float or not 0.0 <= t <= _TIME.high or not (command or name is None):
            return None
        changes: _Changes = []
        return _Line(t, command, changes) if self._take(members, KEYFRAME, changes) else None

    def _take(self, members: dict[str, Any], layout: Layout, changes: _Changes) -> bool:
        for key, value in members.items():
            slot = layout.get(key)
            if isinstance(slot, Slot):
                numbers = _faultless(value, slot)
                if numbers is None:
                    return False
                changes.append((slot, numbers))
            elif slot is None:
                if (id(layout), key) not in self._warned:
                    return False
            elif (inner := _members(value)) is None or not self._take(inner, slot, changes):
                return False
        return True

    def carefully(self, text: str, number: int) -> _Line | None:
        report = self._report
        if jsonc.is_blank(text):
            return None
        if text == "{" or text.startswith("["):
            report.stop(number, "", _ONE_A_LINE)
        try:
            reader = Reader(jsonc.parse(text, report, number), report)
            if not isinstance(reader.root.node.value, dict):
                report.stop(number, "", _ONE_A_LINE)
            fields = reader.root.fields()
            t = fields["t"].required("the keyframe's time in seconds").number(_TIME, None)
            line = _Line(t, COMMANDS.get(fields["command"].choice(COMMANDS, "")), [])
            if isinstance(origin := jsonc.plain(fields["attempt"].node, whole=True), dict):
                self.origin = origin
            self._read(fields, KEYFRAME, line.changes)
            reader.finish()
        except FileProblems:
            # One broken line says nothing about the next, but a file of them is no input file.
            if report.errors > MOST_PROBLEMS or not text.startswith("{"):
                raise
            return None
        return line

    def _read(self, fields: Fields, layout: Layout, changes: _Changes) -> None:
        for key, slot in layout.items():
            value = fields[key]
            if not value.given:
                continue
            if isinstance(slot, Slot):
                changes.append((slot, _numbers(value, slot)))
            elif key == "aim" and isinstance(value.node.value, str):
                value.choice((FOLLOW_GRIP,), None)
                aim = (each for each in slot.values() if isinstance(each, Slot))
                changes += ((each, [UNSET] * (each.stop - each.start)) for each in aim)
            else:
                self._read(value.fields(), slot, changes)
        self._warned.update((id(layout), key) for key in fields.unknown())


def _members(pairs: Any) -> dict[str, Any] | None:
    """None unless it is an object with no duplicate key."""
    members = dict(pairs) if type(pairs) is tuple else None
    return members if members is not None and len(members) == len(pairs) else None


def _faultless(value: Any, slot: Slot) -> list[float] | None:
    """Its numbers, or None where `_numbers` might have something to say."""
    kind = slot.kind
    if kind == "flag":
        return [float(value)] if value in (0.0, 1.0) else None
    if kind == "amount":
        return [value] if type(value) is float and 0.0 <= value <= 1.0 else None
    if kind == "number":
        value = [value]
    elif type(value) is not list:
        return None
    elif kind == "joints":
        if any(type(joint) is not list or len(joint) != 3 for joint in value):
            return None
        value = [number for joint in value for number in joint]
    if len(value) != slot.stop - slot.start:
        return None
    for number in value:
        if type(number) is not float or not -LARGEST_INPUT <= number <= LARGEST_INPUT:
            return None
    return None if kind == "orientation" and _is_too_short(value) else value


def _numbers(value: Value, slot: Slot) -> tuple[float, ...]:
    if slot.kind == "joints":
        if not isinstance(value.node.value, list) or len(value.node.value) != JOINTS:
            value.expected(f"a list of {JOINTS} [x, y, z]")
            return ()
        joints = (joint.required("[x, y, z]").vector(_NUMBER, ()) for joint in value.items(JOINTS))
        return tuple(number for joint in joints for number in joint)
    if slot.kind in _NAMES:
        numbers = value.numbers(_NUMBER, *_NAMES[slot.kind]) or ()
        if numbers and slot.kind == "orientation" and _is_too_short(numbers):
            value.error("this is not a rotation. Give a unit quaternion, such as [0, 0, 0, 1].")
        return numbers
    if slot.kind != "number" and isinstance(value.node.value, bool):
        return (float(value.node.value),)
    if slot.kind == "flag" and not isinstance(value.node.value, float):
        return (float(value.boolean(False)),)
    number = value.number(_NUMBER, 0.0)
    if slot.kind != "number" and not 0.0 <= number <= 1.0:
        value.warn(f"{number:g} is outside 0 to 1, and acts as the nearer of them.")
    return (number,)


def _is_too_short(quaternion: Iterable[float]) -> bool:
    x, y, z, w = quaternion
    return x * x + y * y + z * z + w * w <= _SHORTEST_QUATERNION
