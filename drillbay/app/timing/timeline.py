"""When each part of each frame began and ended, by `perf_counter_ns`."""

import gc
from array import array
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from time import perf_counter_ns
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.app.timing.memory import process_memory
from drillbay.components.fluid import PARTICLES
from drillbay.devices.display import DisplayFrame
from drillbay.sim.simulation import Simulation

_MEMORY_EVERY, _REMEMBERED = 250_000_000, 2_000_000_000  # ns


class Part(IntEnum):
    """Of a frame, beside its ticks."""

    WAITING = 0
    """For the display, and reading its input. It comes before the frame's start."""
    CARDS = 1
    PREPARATION = 2
    DRAWING = 3
    OVERLAY = 4


class Log:
    """Rows of whole numbers, which give the garbage collector nothing to look at."""

    def __init__(self, *columns: str) -> None:
        self.dtype = np.dtype([(name, np.int64) for name in columns])
        self._width, self._numbers = len(columns), array("q")
        self.add = self._numbers.fromlist

    def __len__(self) -> int:
        return len(self._numbers) // self._width

    def rows(self, last: int | None = None) -> NDArray[Any]:
        """A copy of all, or of the `last` ones."""
        first = 0 if last is None else max(0, len(self) - last)
        return np.frombuffer(self._numbers[first * self._width :], self.dtype)

    def keep(self, last: int) -> None:
        del self._numbers[: max(0, len(self) - last) * self._width]


class Timeline:
    """It keeps only the frames over which the scenario's clock ran, and never writes to a world."""

    def __init__(self, *, bounded: bool = False) -> None:
        """If `bounded`, it keeps little more than its last two seconds."""
        self.with_systems = True
        """Whether the next `start` has each system timed, which slows a tick a little."""
        self._bounded = bounded
        self._pause_began = 0
        self._last: tuple[int, float] | None = None
        """The start of the frame before, and its display's time, if the clock ran then."""

    def start(self, sim: Simulation) -> None:
        """Forgets all, and follows `sim`."""
        self._last, self._memory_due = None, 0
        self.names = sim.time_systems(self._note_systems if self.with_systems else None)
        self.systems = Log(*map(str, range(len(self.names) + 1)))
        """For each tick, when its first system began and when each ended."""
        self.ticks = Log("start", "ticked", "recorded")
        self.parts = Log("part", "start", "end")
        self.frames = Log(
            *("start", "end", "interval", "ticks", "preparation", "drawing"),
            *("draw_calls", "missed", "particles"),
        )
        self.gpu = Log("start", "time")
        """A frame's start, and the GPU's time for it. It comes some frames late."""
        self.pauses = Log("start", "end")
        self.memory = Log("start", "resident")
        self.missed = self.longest_pause = 0
        self.period: float | None = None
        """Seconds between a headset's refreshes."""
        self._particles = sim.world.swarm(PARTICLES) if sim.pack.scene.fluid else ()
        self._stamps: list[int] | None = None

    @contextmanager
    def noting_pauses(self) -> Iterator[None]:
        """Of the garbage collector, on any thread."""
        gc.callbacks.append(self._note_pause)
        try:
            yield
        finally:
            gc.callbacks.remove(self._note_pause)

    def begin_frame(self, frame: DisplayFrame | None, waited_from: int) -> None:
        self.frame_start = perf_counter_ns()
        self._frame, self._ticks_due, self._draw_calls = frame, 0, 0
        self._parts = [Part.WAITING, waited_from, self.frame_start]
        self._spent = [0] * len(Part)
        if frame is None:
            self._last = None

    def part(self, part: Part, start: int, draw_calls: int = 0) -> None:
        """It ends now."""
        end = perf_counter_ns()
        self._parts += part, start, end
        self._spent[part] += end - start
        self._draw_calls += draw_calls

    def tick(self, start: int, ticked: int, recorded: int) -> None:
        self.ticks.add([start, ticked, recorded])
        self._ticks_due += 1

    def stepped(self) -> None:
        """For a playthrough that does not call `tick`: all since its last system is recording."""
        if stamps := self._stamps:
            self._stamps = None
            self.tick(stamps[0], stamps[-1], perf_counter_ns())

    def end_frame(self, *, paused: bool) -> bool:
        """Whether the frame is kept."""
        end, frame, start, spent = perf_counter_ns(), self._frame, self.frame_start, self._spent
        assert frame is not None
        last, self._last = self._last, (start, frame.time) if frame.focused and not paused else None
        if last is None or self._last is None:
            return False
        self.period = period = frame.period
        missed = max(0, round((frame.time - last[1]) / period) - 1) if period else 0
        self.missed += missed
        self.parts.add(self._parts)
        preparation, drawing = spent[Part.CARDS] + spent[Part.PREPARATION], spent[Part.DRAWING]
        counts = self._draw_calls, missed, len(self._particles)
        self.frames.add(
            [start, end, start - last[0], self._ticks_due, preparation, drawing, *counts]
        )
        if end >= self._memory_due:
            self._memory_due = end + _MEMORY_EVERY
            if memory := process_memory():
                self.memory.add([end, memory.resident])
            if self._bounded:
                self._forget()
        return True

    def _forget(self) -> None:
        frames = self.frames.rows()
        recent = frames[frames["start"].searchsorted(self.frame_start - _REMEMBERED) :]
        for log in (self.frames, self.gpu):
            log.keep(len(recent))
        for log in (self.ticks, self.systems):
            log.keep(int(recent["ticks"].sum()))
        for log in (self.parts, self.pauses, self.memory):
            log.keep(1)

    def _note_systems(self, stamps: list[int]) -> None:
        self.systems.add(stamps)
        self._stamps = stamps

    def _note_pause(self, phase: str, details: Mapping[str, int]) -> None:
        now = perf_counter_ns()
        if phase == "start":
            self._pause_began = now
        elif self._pause_began and self._last is not None:
            self.pauses.add([self._pause_began, now])
            self.longest_pause = max(self.longest_pause, now - self._pause_began)
