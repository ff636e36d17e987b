"""Runs a world's systems in order, as esper processors."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from time import perf_counter_ns
from typing import TypeAlias

import esper

from drillbay.ecs.world import World

System: TypeAlias = Callable[[World, float], Callable[[], object]]
"""Given the world and the tick's length in seconds, returns what to call at each tick.

A system is asked again whenever the world's structure changes. So it looks up its tables and rows
once, and a tick costs it one call. Asking must change no state.
"""

Stopwatch: TypeAlias = Callable[[list[int]], object]
"""Given `perf_counter_ns` as a tick's first system began, and as each of its systems ended."""


class _Processor(esper.Processor):
    """While it is bound, the system's own call stands in for `process`."""

    def __init__(self, system: System, world: World, dt: float) -> None:
        self._system, self._world, self._dt = system, world, dt

    def bind(self) -> Callable[[], object]:
        step = vars(self)["process"] = self._system(self._world, self._dt)
        self._world.at_next_edit(self._unbind)
        return step

    def _unbind(self) -> None:
        vars(self).pop("process", None)

    def process(self) -> None:
        self.bind()()


class Schedule:
    """The named systems of one world."""

    def __init__(self, world: World, systems: Sequence[tuple[str, System]], dt: float) -> None:
        self._world = world
        self._stopwatch: Stopwatch | None = None
        self._processors = {name: _Processor(system, world, dt) for name, system in systems}
        world.activate()
        for place, processor in enumerate(self._processors.values()):
            esper.add_processor(processor, priority=-place)

    def __del__(self) -> None:
        # esper's contexts are global, so its processors would keep every world alive for ever.
        for processor in self._processors.values():
            vars(processor).clear()

    def bind(self) -> None:
        """Asks every system now, which the next tick would otherwise have to."""
        self._world.refresh()
        for processor in self._processors.values():
            processor.bind()

    def tick(self) -> None:
        self._world.refresh()
        if self._stopwatch is None:
            esper.process()
        else:
            stamps = [perf_counter_ns()]
            for processor in self._processors.values():
                processor.process()
                stamps.append(perf_counter_ns())
            self._stopwatch(stamps)
        self._world.tick += 1

    def time_systems(self, stopwatch: Stopwatch | None) -> tuple[str, ...]:
        """Calls `stopwatch` at every tick from now on, or with None stops. Names the systems."""
        self._stopwatch = stopwatch
        return tuple(self._processors)

    def profile(self) -> dict[str, list[int]]:
        """From now on, each system appends its time in nanoseconds to its list at every tick."""
        times: dict[str, list[int]] = {name: [] for name in self._processors}

        def note(stamps: list[int]) -> None:
            for own, (start, end) in zip(times.values(), pairwise(stamps), strict=True):
                own.append(end - start)

        self.time_systems(note)
        return times
