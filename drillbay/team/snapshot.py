"""A world's state as bytes: a JSON index, then its arrays as they lie in memory.

An array that is as long as it was at the attempt's start is stored as its difference from that.
Most of a world never changes, and so takes no room.
"""

import json
import math
import re
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.ecs import Component, PoolKind, WorldState
from drillbay.team.messages import Breach, Said
from drillbay.team.soundness import check_state

_LARGEST = 512 << 20  # bytes, unpacked
_LARGEST_INDEX = 16 << 20
_ROW = np.dtype("<i8")
_NUMBER = re.compile(r"\|[ui]1|<[iu][248]|<f[48]")


def encode(state: WorldState, start: WorldState) -> bytes:
    index = {
        "tick": state.tick,
        "generations": state.generations,
        "alive": state.alive,
        "resting": [{"tick": tick, "row": row} for tick, row in state.resting],
        "tables": [{"name": k.__name__, "count": len(r)} for k, (r, _) in state.tables.items()],
        "pools": [_described(kind) | {"count": len(v)} for kind, v in state.pools.items()],
    }
    pairs: list[tuple[NDArray[Any], NDArray[Any] | None]] = []
    for kind, arrays in state.tables.items():
        pairs += zip(arrays, start.tables.get(kind, (None, None)), strict=True)
    pairs += [(items, start.pools.get(kind)) for kind, items in state.pools.items()]
    text = json.dumps(index, separators=(",", ":")).encode()
    stored = (_against(_bytes_of(array), first).tobytes() for array, first in pairs)
    return zlib.compress(b"".join([len(text).to_bytes(4), text, *stored]), 1)


def decode(
    data: bytes, start: WorldState, plugins: Mapping[str, type[Component]] | None = None
) -> WorldState:
    """`start` is the same attempt's, as this computer built it. Raises `Breach`."""
    body = _Body(data)
    said = Said.of(body.take(min(int.from_bytes(body.take(4)), _LARGEST_INDEX)))
    kinds = {kind.__name__: kind for kind in (*_built_in(), *(plugins or {}).values())}
    kinds |= {kind.__name__: kind for kind in start.tables}
    tables, pools = {}, {}
    for table in said.objects("tables"):
        if (kind := kinds.get(table.get("name", str))) is None or kind in tables:
            raise Breach("a snapshot has an unknown or repeated component")
        count, (rows, records) = (
            table.number("count", _LARGEST),
            start.tables.get(kind, (None,) * 2),
        )
        tables[kind] = body.array(count, _ROW, rows), body.array(count, kind.dtype, records)
    for pool in said.objects("pools"):
        its = _pool_kind(pool)
        pools[its] = body.array(pool.number("count", _LARGEST), its.dtype, start.pools.get(its))
    state = WorldState(
        said.number("tick", 2**53),
        tuple(said.items("generations", int)),
        tuple(said.items("alive", int)),
        tuple((each.get("tick", int), each.get("row", int)) for each in said.objects("resting")),
        tables,
        pools,
    )
    check_state(state, start)
    return state


class _Body:
    """Unpacks only as much as is asked for."""

    def __init__(self, data: bytes) -> None:
        self._inflater, self._data, self._left = zlib.decompressobj(), data, _LARGEST

    def take(self, size: int) -> bytes:
        if size > self._left:
            raise Breach("a snapshot is too large")
        try:
            taken = self._inflater.decompress(self._data, size) if size else b""
        except zlib.error:
            raise Breach("a snapshot cannot be unpacked") from None
        if len(taken) != size:
            raise Breach("a snapshot is cut short")
        if size:
            self._data, self._left = self._inflater.unconsumed_tail, self._left - size
        return taken

    def array(self, count: int, dtype: np.dtype[Any], first: NDArray[Any] | None) -> NDArray[Any]:
        stored = np.frombuffer(self.take(count * dtype.itemsize), np.uint8)
        return np.frombuffer(bytearray(_against(stored, first)), dtype)


def _bytes_of(array: NDArray[Any]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(array).view(np.uint8)


def _against(content: NDArray[np.uint8], first: NDArray[Any] | None) -> NDArray[np.uint8]:
    """Doing it twice gives `content` back."""
    same_size = first is not None and first.nbytes == len(content)
    return content ^ _bytes_of(first) if first is not None and same_size else content


def _built_in(base: type[Component] = Component) -> Iterator[type[Component]]:
    for kind in base.__subclasses__():
        if kind.__module__.startswith("drillbay."):
            yield kind
        yield from _built_in(kind)


def _described(kind: PoolKind) -> dict[str, object]:
    """Nothing lists the kinds of pool, and some are first used in the middle of an attempt."""
    dtype = kind.dtype
    fields = [(name, dtype[name]) for name in dtype.names] if dtype.names else [("", dtype)]
    columns = [{"name": name, "type": its.base.str, "shape": its.shape} for name, its in fields]
    return {"name": kind.name, "bound": kind.bound, "columns": columns}


def _pool_kind(pool: Said) -> PoolKind:
    """Plain numbers only. One that differs from the simulation's own is a pool that none reads."""
    columns = [
        (column.name("name"), column.get("type", str), tuple(column.items("shape", int)))
        for column in pool.objects("columns")
    ]
    plain = all(
        _NUMBER.fullmatch(number) and min(shape, default=1) > 0 and math.prod(shape) < 4096
        for _, number, shape in columns
    )
    try:
        if not plain or not 0 < len(columns) < 256:
            raise ValueError
        dtype = np.dtype(columns if columns[0][0] else columns[0][1], align=True)
    except ValueError:
        raise Breach("a snapshot has a pool that is not of plain numbers") from None
    return PoolKind(pool.name("name"), dtype, pool.get("bound", bool))
