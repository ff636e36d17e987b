"""Keeps snapshots from all through an attempt, in a bounded memory."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from drillbay.components.input import TICK_RATE
from drillbay.ecs import Component, PoolKind, WorldState

_WORD = 8  # bytes

_Part: TypeAlias = tuple[type[Component] | PoolKind, int]
"""A table's rows (0) or records (1), or a pool's items (0)."""
_Entities: TypeAlias = tuple[tuple[int, ...], tuple[int, ...], tuple[tuple[int, int], ...]]


class Limits(NamedTuple):
    keyframes: int
    nbytes: int


DENSE, SPARSE = Limits(2048, 128 << 20), Limits(64, 32 << 20)
"""For a replay that must play every tick, and for one that can leap."""


class Keyframe(NamedTuple):
    """How a snapshot differs from the attempt's start. Most of a world never changes."""

    tick: int
    entities: _Entities | None
    """None if they are those of the start."""
    sizes: dict[_Part, int]
    """In bytes. Each part begins on a whole word."""
    changed: NDArray[np.uint8]
    """A bit for each word."""
    words: NDArray[np.uint64]

    @property
    def nbytes(self) -> int:
        return self.changed.nbytes + self.words.nbytes


class Keyframes:
    """They are `spacing` ticks apart, which doubles whenever they have outgrown their memory."""

    def __init__(self, start: WorldState, ticks: int, limits: Limits = DENSE) -> None:
        """`ticks` is the attempt's length."""
        self.spacing = TICK_RATE
        while ticks > limits.keyframes * self.spacing:
            self.spacing *= 2
        self.nbytes, self._most_bytes = 0, limits.nbytes
        self._start, self._start_bytes = start, _bytes_of(start)
        self._kept: dict[int, Keyframe] = {}
        self._kinds: dict[_Part, _Part] = {}

    def wants(self, tick: int) -> bool:
        return tick > 0 and tick % self.spacing == 0 and tick not in self._kept

    def before(self, tick: int) -> int:
        """The latest tick before this one that `state` can give, or else 0."""
        steps = range((tick - 1) // self.spacing * self.spacing, 0, -self.spacing)
        return next((each for each in steps if each in self._kept), 0)

    def packed(self, state: WorldState) -> Keyframe:
        parts = _bytes_of(state)
        sizes = {part: len(data) for part, data in parts.items()}
        words = _laid_out(parts, sizes)
        changed = words != _laid_out(self._start_bytes, sizes)
        entities = None if _entities(state) == _entities(self._start) else _entities(state)
        return Keyframe(state.tick, entities, sizes, np.packbits(changed), words[changed])

    def add(self, keyframe: Keyframe) -> None:
        if not self.wants(keyframe.tick):
            return
        # One from another process has its own copy of each pool's kind.
        sizes = {self._kinds.setdefault(part, part): n for part, n in keyframe.sizes.items()}
        self._kept[keyframe.tick] = keyframe._replace(sizes=sizes)
        self.nbytes += keyframe.nbytes
        while self.nbytes > self._most_bytes:
            self.spacing *= 2
            self._kept = {t: each for t, each in self._kept.items() if t % self.spacing == 0}
            self.nbytes = sum(each.nbytes for each in self._kept.values())

    def state(self, tick: int) -> WorldState:
        if tick == 0:
            return self._start
        keyframe = self._kept[tick]
        words = _laid_out(self._start_bytes, keyframe.sizes)
        words[np.unpackbits(keyframe.changed, count=len(words)).view(bool)] = keyframe.words
        data = words.view(np.uint8)
        parts = {part: data[at : at + size] for part, at, size in _places(keyframe.sizes)}
        state = replace(self._start, tick=tick, tables={}, pools={})
        for (kind, number), raw in parts.items():
            if isinstance(kind, PoolKind):
                state.pools[kind] = np.frombuffer(raw, kind.dtype)
            elif number:
                state.tables[kind] = parts[kind, 0].view(np.int64), raw.view(kind.dtype)
        generations, alive, resting = keyframe.entities or _entities(state)
        return replace(state, generations=generations, alive=alive, resting=resting)


def _entities(state: WorldState) -> _Entities:
    return state.generations, state.alive, state.resting


def _bytes_of(state: WorldState) -> dict[_Part, NDArray[np.uint8]]:
    arrays: dict[_Part, NDArray[Any]] = {(kind, 0): items for kind, items in state.pools.items()}
    for kind, (rows, records) in state.tables.items():
        arrays[kind, 0], arrays[kind, 1] = rows, records
    return {part: array.reshape(-1).view(np.uint8) for part, array in arrays.items()}


def _places(sizes: dict[_Part, int]) -> Iterator[tuple[_Part, int, int]]:
    at = 0
    for part, size in sizes.items():
        yield part, at, size
        at += size + -size % _WORD


def _laid_out(parts: dict[_Part, NDArray[np.uint8]], sizes: dict[_Part, int]) -> NDArray[np.uint64]:
    """End to end, with each part cut to its size or filled out with zeros."""
    data = np.zeros(sum(size + -size % _WORD for size in sizes.values()), np.uint8)
    for part, at, size in _places(sizes):
        if part in parts:
            own = parts[part][:size]
            data[at : at + len(own)] = own
    return data.view(np.uint64)
