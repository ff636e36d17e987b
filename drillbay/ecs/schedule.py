"""Runs a world's systems in order, as esper processors."""

import weakref
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter_ns
from typing import TypeAlias, TypeVar

import esper

from drillbay.ecs.world import World

_Result = TypeVar("_Result")

System: TypeAlias = Callable[[World, float], Callable[[], object]]
"""Given the world and the tick's length in seconds, returns what to call at each tick.

A system is asked again whenever the world's structure changes. So it looks up its tables and rows
once, and a tick costs it one call. Asking must change no state.
"""


def bind(kernel: Callable[..., _Result], *arguments: object) -> Callable[[], _Result]:
    """The call that a system usually returns: its kernel, with every argument fixed."""
    return partial(kernel, *arguments)


class _Slot:
    def __init__(self, system: System, world: World, dt: float) -> None:
        self._system, self._world, self._dt = system, world, dt
        self._bound_at = -1
        self._step: Callable[[], object] = _nothing
        self.times: list[int] | None = None

    def run(self) -> None:
        if self._world.version != self._bound_at:
            self._step = self._system(self._world, self._dt)
            self._bound_at = self._world.version
        if self.times is None:
            self._step()
        else:
            start = perf_counter_ns()
            self._step()
            self.times.append(perf_counter_ns() - start)


class _Processor(esper.Processor):
    """esper's contexts are global, so a strong reference here would keep every world for ever."""

    def __init__(self, slot: _Slot) -> None:
        self._slot = weakref.proxy(slot)

    def process(self) -> None:
        self._slot.run()


class Schedule:
    """The named systems of one world."""

    def __init__(self, world: World, systems: Sequence[tuple[str, System]], dt: float) -> None:
        self._world = world
        self._slots = {name: _Slot(system, world, dt) for name, system in systems}
        world.activate()
        for place, slot in enumerate(self._slots.values()):
            esper.add_processor(_Processor(slot), priority=-place)

    def tick(self) -> None:
        self._world.activate()
        esper.process()
        self._world.tick += 1

    def profile(self) -> dict[str, list[int]]:
        """From now on, each system appends its time in nanoseconds to its list at every tick."""
        times: dict[str, list[int]] = {name: [] for name in self._slots}
        for name, slot in self._slots.items():
            slot.times = times[name]
        return times


def _nothing() -> None:
    pass
