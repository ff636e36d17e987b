"""Pooled entities: too many and too brief for esper, and made and freed inside kernels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.ecs.pool import Pool, PoolKind

_HANDLE = np.dtype([("row", "<i4"), ("generation", "<i4")], align=True)
_CACHE_LINE = 64  # bytes


@dataclass(frozen=True)
class SwarmKind:
    name: str
    columns: tuple[tuple[str, str], ...]
    """Each column's name and numpy type."""


class Member(NamedTuple):
    """A handle. Its member's row changes as others are freed."""

    slot: int
    generation: int


class Swarm:
    """A dense table with an array for each column, so that loops over it vectorise.

    Each row has a `slot` among the handles, which holds that row. A free slot holds the next free
    one instead. All of it lies in the world's pools, so snapshots and the hash cover it.
    """

    def __init__(self, kind: SwarmKind, pool: Callable[[PoolKind], Pool]) -> None:
        def part(name: str, dtype: Any) -> Pool:
            return pool(PoolKind(f"{kind.name}.{name}", np.dtype(dtype)))

        self._columns = {
            name: part(name, dtype) for name, dtype in (*kind.columns, ("slot", "<i4"))
        }
        self._handles, self._free = part("handles", _HANDLE), part("free", "<i8")
        self._count = self._columns["slot"].count
        for column in self._columns.values():
            column.count = self._count

    def open(self, capacity: int) -> None:
        """Gives it room, once. It never grows, so a tick allocates nothing."""
        pools = [*self._columns.values(), self._handles]
        arrays = _side_by_side(capacity, [pool.items.dtype for pool in pools])
        for pool, items in zip(pools, arrays, strict=True):
            pool.items = items
        self._handles.count[0], self._handles.items["row"] = capacity, np.arange(1, capacity + 1)
        self._free.extend([0])

    def __len__(self) -> int:
        return int(self._count[0])

    def __getitem__(self, column: str) -> NDArray[Any]:
        """A view of the living members' values."""
        return self._columns[column].used

    def arrays(self) -> tuple[NDArray[Any], ...]:
        """For a kernel: each whole column, then the slots, count, handles and first free slot."""
        capacity = len(self._handles)
        columns = (column.items[:capacity] for column in self._columns.values())
        return *columns, self._count, self._handles.items, self._free.items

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
    room = np.zeros((sum(lines) + 1) * _CACHE_LINE, np.uint8)
    first = -room.ctypes.data % _CACHE_LINE
    for dtype, size in zip(dtypes, lines, strict=True):
        yield room[first : first + count * dtype.itemsize].view(dtype)
        first += size * _CACHE_LINE
