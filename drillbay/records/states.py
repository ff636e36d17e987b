"""Plugins' components in an attempt, stored so that they can be read without the plugins."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillbay.ecs import Component

_TYPES = ("<f8", "<i8")
_LARGEST = 1 << 28  # bytes in one component's records


def layouts_of(components: Mapping[str, type[Component]]) -> dict[str, list[list[Any]]]:
    """Each column's name, type and shape. The first, which is `present`, holds the row."""
    return {
        name: [
            [column if place else "row", kind.dtype[column].base.str, kind.dtype[column].shape]
            for place, column in enumerate(kind.dtype.names or ())
        ]
        for name, kind in components.items()
    }


def dtype_of(layout: Sequence[Sequence[Any]]) -> np.dtype[np.void]:
    if not layout or layout[0][0] != "row" or any(kind not in _TYPES for _, kind, _ in layout):
        raise ValueError("a component's columns have an unknown type")
    return np.dtype([(name, kind, tuple(shape)) for name, kind, shape in layout])


class StateWriter:
    def __init__(self) -> None:
        self._last: dict[str, bytes] = {}

    def changes(
        self, tick: int, states: Mapping[str, tuple[NDArray[np.int64], NDArray[np.void]]]
    ) -> Iterator[tuple[int, str, bytes]]:
        """It takes the records over."""
        for name, (rows, records) in states.items():
            records["present"] = rows
            if (content := records.tobytes()) != self._last.get(name):
                self._last[name] = content
                yield tick, name, zlib.compress(content)


def unpack_state(data: bytes, dtype: np.dtype[np.void]) -> NDArray[np.void]:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(data, _LARGEST)
    except zlib.error as error:
        raise ValueError(f"a component's state cannot be unpacked ({error})") from error
    if not inflater.eof:
        raise ValueError("a component's state is cut short")
    return np.frombuffer(content, dtype)
