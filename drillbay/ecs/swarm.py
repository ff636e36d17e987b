"""Pooled entities: too many and too brief for esper, and made and freed inside kernels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillbay.ecs.pool import Pool, PoolKind

_HANDLE = np.dtype([("row", "<i4"), ("generation", "<i4")], align=True)
_OWN_DETAILS = ("born", "<f4"), ("slot", "<i4")
_CACHE_LINE = 64  # bytes
_PAGE, _STAGGER = 64, 11  # cache lines


@dataclass(frozen=True)
class SwarmKind:
    name: str
    columns: tuple[tuple[str, str], ...]
    """Each column's name and numpy type."""
    details: tuple[tuple[str, str], ...]
    """Likewise for what is read of few members in a tick. Each member's lie together."""


class Member(NamedTuple):
    """A handle. Its member's row changes as others are freed."""

    slot: int
    generation: int


class Swarm:
    """A dense table with an array for each column, so that loops over it vectorise.

    Each row has a `slot` among the handles, which holds that row. A free slot holds the next free
    one instead. Each was `born` at a time on the swarm's clock, whose zero is no later than the
    eldest's birth. All of it lies in the world's pools, so snapshots and the hash cover it.
    """

    def __init__(self, kind: SwarmKind, pool: Callable[[PoolKind], Pool]) -> None:
        def part(name: str, dtype: Any) -> Pool:
            return pool(PoolKind(f"{kind.name}.{name}", np.dtype(dtype, align=True)))

        self._columns = {name: part(name, dtype) for name, dtype in kind.columns}
        self._details = part("details", [*kind.details, *_OWN_DETAILS])
        self._handles, self._free = part("handles", _HANDLE), part("free", "<i8")
        self._clock, self._count = part("clock", "<f8"), self._details.count
        for column in self._columns.values():
            column.count = self._count

    def open(self, capacity: int) -> None:
        """Gives it room, once. It never grows, so a tick allocates nothing."""
        pools = [*self._columns.values(), self._details, self._handles]
        arrays = _side_by_side(capacity, [pool.items.dtype for pool in pools])
        for pool, items in zip(pools, arrays, strict=True):
            pool.items = items
        self._handles.count[0], self._handles.items["row"] = capacity, np.arange(1, capacity + 1)
        self._free.extend([0])
        self._clock.extend([0.0])

    def __len__(self) -> int:
        return int(self._count[0])

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A view of the living members' values. `age`, in seconds, is a read-only copy."""
        if name == "age":
            ages: NDArray[Any] = np.float32(self._clock.items[0]) - self["born"]
            ages.flags.writeable = False
            return ages
        return self._columns[name].used if name in self._columns else self._details.used[name]

    def set_ages(self, seconds: ArrayLike) -> None:
        self._clock.items[0] = eldest = np.max(seconds, initial=0.0)
        self["born"][:] = eldest - np.asarray(seconds)

    def arrays(self) -> tuple[NDArray[Any], ...]:
        """For a kernel: each whole column, the details, then the clock, count, handles and first
        free slot."""
        capacity = len(self._handles)
        rows = (pool.items[:capacity] for pool in (*self._columns.values(), self._details))
        return *rows, self._clock.items, self._count, self._handles.items, self._free.items

    def member(self, row: int) -> Member:
        slot = int(self["slot"][row])
        return Member(slot, int(self._handles.items["generation"][slot]))

    def row_of(self, member: Member) -> int | None:
        """None once it has been freed."""
        row, generation = self._handles.items[member.slot].tolist()
        return int(row) if generation == member.generation else None


def _side_by_side(count: int, dtypes: list[np.dtype[Any]]) -> Iterator[NDArray[Any]]:
    """Arrays of zeros. Each starts on a cache line, so that no vector lies across two, and all
    share one block, which a large swarm gets in huge pages."""
    lines = [-(-count * dtype.itemsize // _CACHE_LINE) for dtype in dtypes]
    # At the same place in their pages, a load from one would wait for a store to another.
    lines = [size + (_STAGGER - size) % _PAGE for size in lines]
    room = np.zeros((sum(lines) + 1) * _CACHE_LINE, np.uint8)
    first = -room.ctypes.data % _CACHE_LINE
    for dtype, size in zip(dtypes, lines, strict=True):
        yield room[first : first + count * dtype.itemsize].view(dtype)
        first += size * _CACHE_LINE
