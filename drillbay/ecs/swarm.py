"""Pooled entities: too many and too brief for esper, and made and freed inside kernels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbay.ecs.pool import Pool, PoolKind

_HANDLE = np.dtype([("row", "<i4"), ("generation", "<i4")], align=True)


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
        handles = np.zeros(capacity, _HANDLE)
        handles["row"] = np.arange(1, capacity + 1)
        self._handles.extend(handles)
        self._free.extend([0])
        for column in self._columns.values():
            column.reserve(capacity)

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
