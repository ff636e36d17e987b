"""Input files: JSON Lines of keyframes, played back one tick at a time."""

import json
import math
from array import array
from collections import deque
from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from drillbay.components.input import TICK_RATE, Command, Input
from drillbay.formats import input_fields as slots
from drillbay.formats.input_fields import HANDS, KEYFRAME, Layout, Slot
from drillbay.formats.input_keyframes import LONGEST_LINE, UNSET, read_keyframes
from drillbay.formats.problems import Report
from drillbay.formats.scene import Scene
from drillbay.formats.text_file import read_lines
from drillbay.kernels.hand import sanitise
from drillbay.kernels.rotation import turn_between, turned
from drillbay.kernels.vector import scale

LARGEST_FILE = 2 << 30
"""Bytes: over an hour of two tracked hands."""

_Values: TypeAlias = "array[float]"
_RIG = slice(slots.RIG_POSITION.start, slots.RIG_ORIENTATION.stop)
_COMMAND_NAMES = {float(command): name for name, command in slots.COMMANDS.items()}


class InputFile:
    """Validates the whole file at once, raising `FileProblems`, and then plays it."""

    def __init__(self, path: str | PathLike[str], scene: Scene) -> None:
        report = Report(fspath(path))
        lines = read_lines(Path(path), report.name, LARGEST_FILE, LONGEST_LINE)
        self._frames = read_keyframes(lines, report)
        self.warnings, self.origin = report.problems, self._frames.origin
        # A lone {"t": 0} is a run of no ticks. Anything more needs a tick to be seen.
        self._last_tick = max(math.ceil(self._frames.ticks[-1]), int(bool(self._frames.slots)))
        self._written = _before_any_keyframe(scene)
        self._tick = self._index = self._slot = self._number = 0
        self._commands: deque[tuple[Command, float]] = deque()
        self._passed, self._passed_tick = _resolved(self._written), 0.0
        self._coming = self._apply_next()
        self._motion: _Motion | None = None

    def next(self) -> Input | None:
        """The input of the next tick, or None after the tick that reaches the last keyframe."""
        ticks, tick = self._frames.ticks, self._tick + 1
        while self._index < len(ticks) and ticks[self._index] <= tick:
            self._pass_keyframe()
        if tick > self._last_tick and not self._commands:
            return None
        self._tick = tick
        given = Input()
        given.values[:] = self._passed
        if self._index < len(ticks) and tick > self._passed_tick:
            self._motion = self._motion or _Motion(self._passed, self._coming)
            gap = ticks[self._index] - self._passed_tick
            self._motion.apply(given, (tick - self._passed_tick) / gap)
        if self._commands:
            given.command, given.values[slots.ARGUMENT.start] = self._commands.popleft()
        return given

    def _pass_keyframe(self) -> None:
        self._passed, self._passed_tick = self._coming, self._frames.ticks[self._index]
        if command := self._frames.commands.get(self._index):
            self._commands.append((command, self._passed[slots.ARGUMENT.start]))
        self._index += 1
        self._motion = None
        if self._index < len(self._frames.ticks):
            self._coming = self._apply_next()

    def _apply_next(self) -> _Values:
        frames, end = self._frames, self._frames.ends[self._index]
        for _, start, stop in frames.slots[self._slot : end]:
            first, self._number = self._number, self._number + stop - start
            self._written[start:stop] = frames.numbers[first : self._number]
        self._slot = end
        return _resolved(self._written)


def _before_any_keyframe(scene: Scene) -> _Values:
    start = Input()
    start.rig.position, start.head.position, start.head_valid = scene.spawn, scene.eyes, True
    for hand in start.hands:
        hand.valid = True
        hand.grip.position = hand.aim.position = hand.aim.orientation = UNSET
    return array("d", start.values.tolist())


def _resolved(written: _Values) -> _Values:
    """What the file has said so far, with a meaning given to all that it has left unset."""
    values = written[:]
    for hand in HANDS:
        if math.isnan(values[hand.position.start]):
            values[hand.position.start : hand.position.stop] = array("d", (0.0, 0.0, 0.0))
            values[hand.valid.start] = 0.0
        pairs = (hand.aim_position, hand.position), (hand.aim_orientation, hand.orientation)
        for aim, grip in pairs:
            if math.isnan(values[aim.start]):
                values[aim.start : aim.stop] = values[grip.start : grip.stop]
    return values


class _Motion:
    """How the poses move between two keyframes. One that does not change is never touched."""

    def __init__(self, start: _Values, end: _Values) -> None:
        self._slides: list[tuple[slice, list[float], list[float]]] = []
        self._turns = []
        for slot in _interpolated(start, end):
            span = slice(slot.start, slot.stop)
            a, b = start[span].tolist(), end[span].tolist()
            if a != b and slot.kind == "orientation":
                first, last = (a[0], a[1], a[2], a[3]), (b[0], b[1], b[2], b[3])
                self._turns.append((span, first, turn_between(first, last)))
            elif a != b:
                self._slides.append((span, a, b))

    def apply(self, given: Input, share: float) -> None:
        for span, start, end in self._slides:
            given.values[span] = [a + (b - a) * share for a, b in zip(start, end, strict=True)]
        for span, orientation, turn in self._turns:
            given.values[span] = turned(orientation, scale(turn, share))


def _interpolated(start: _Values, end: _Values) -> list[Slot]:
    """Nothing glides toward a teleport, or from a pose that is not known."""
    if start[_RIG] != end[_RIG]:
        return []
    moving = []
    if start[slots.HEAD_VALID.start] > 0.5:
        moving += [slots.HEAD_POSITION, slots.HEAD_ORIENTATION]
    for hand in HANDS:
        if start[hand.valid.start] > 0.5:
            moving += [hand.position, hand.orientation, hand.aim_position, hand.aim_orientation]
            if start[hand.tracked.start] > 0.5:
                moving.append(hand.joints)
    return moving


def write_input(stream: TextIO, inputs: Iterable[Input]) -> None:
    """Writes a file that plays back to the same sanitised inputs, with only what changes in it."""
    used = Input()
    before = _assumed_by_readers()
    tick = written_tick = 0
    for tick, given in enumerate(inputs, 1):
        sanitise(given.values, used.values, used.player_record, used.hand_records)
        values = _with_aims_following(used.values.tolist())
        keyframe = {} if values == before else _changes(values, before, KEYFRAME)
        if command := _COMMAND_NAMES.get(values[slots.COMMAND.start]):
            keyframe["command"] = command
        if not keyframe:
            continue
        # Without a keyframe to end the stillness, the change would be spread over all of it.
        if written_tick < tick - 1:
            _write_line(stream, tick - 1, {})
        _write_line(stream, tick, keyframe)
        before, written_tick = values, tick
    if written_tick < tick or tick == 0:
        _write_line(stream, tick, {})


def _assumed_by_readers() -> list[Any]:
    """None stands for a value that the first line must give, since its default is not zero."""
    values: list[Any] = _with_aims_following(Input().values.tolist())
    stated = [slots.RIG_POSITION, slots.HEAD_POSITION, slots.HEAD_VALID]
    for slot in (*stated, *(slot for hand in HANDS for slot in (hand.position, hand.valid))):
        values[slot.start] = None
    return values


def _with_aims_following(values: list[Any]) -> list[Any]:
    """Blanks each aim pose that equals its grip's, so that it is not written again and again."""
    for hand in HANDS:
        aim = slice(hand.aim_position.start, hand.aim_orientation.stop)
        if values[aim] == values[hand.position.start : hand.orientation.stop]:
            values[aim] = [None] * 7
    return values


def _changes(values: list[Any], before: list[Any], layout: Layout) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for key, slot in layout.items():
        if not isinstance(slot, Slot):
            if inner := _changes(values, before, slot):
                follows = key == "aim" and None in inner.get("position", ())
                changes[key] = slots.FOLLOW_GRIP if follows else inner
        elif (numbers := values[slot.start : slot.stop]) != before[slot.start : slot.stop]:
            changes[key] = _as_json(numbers, slot)
    return changes


def _as_json(numbers: list[float], slot: Slot) -> Any:
    if slot.kind == "joints":
        return [numbers[at : at + 3] for at in range(0, len(numbers), 3)]
    if len(numbers) > 1:
        return numbers
    if slot.kind == "flag" and numbers[0] in (0.0, 1.0):
        return bool(numbers[0])
    return int(numbers[0]) if numbers[0].is_integer() else numbers[0]


def _write_line(stream: TextIO, tick: int, keyframe: dict[str, Any]) -> None:
    stream.write(json.dumps({"t": round(tick / TICK_RATE, 6), **keyframe}) + "\n")
