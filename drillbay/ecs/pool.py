"""Growing arrays for state that is not one row an entity."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray


@dataclass(frozen=True)
class PoolKind:
    """Names a pool, as a component's class names its table."""

    name: str
    dtype: np.dtype[Any]
    bound: bool = True
    """False if no system keeps its array, so that none need bind again when it grows."""


class Pool:
    """`items[:count[0]]` is state, and the rest is room. A kernel appends by raising `count[0]`."""

    def __init__(self, dtype: DTypeLike, on_growth: Callable[[], None]) -> None:
        self.items: NDArray[Any] = np.zeros(16, dtype)
        self.count = np.zeros(1, np.int64)
        self._on_growth = on_growth

    def __len__(self) -> int:
        return int(self.count[0])

    @property
    def used(self) -> NDArray[Any]:
        return self.items[: self.count[0]]

    def reserve(self, capacity: int) -> None:
        if capacity > len(self.items):
            larger = np.zeros(max(capacity, 2 * len(self.items)), self.items.dtype)
            larger[: len(self.items)] = self.items
            self.items = larger
            self._on_growth()

    def extend(self, items: ArrayLike | Sequence[tuple[object, ...]]) -> int:
        """Appends, and returns the index of the first new item."""
        new = np.asarray(items, self.items.dtype)
        first = len(self)
        self.reserve(first + len(new))
        self.items[first : first + len(new)] = new
        self.count[0] += len(new)
        return first

    def replace(self, items: ArrayLike) -> None:
        self.count[0] = 0
        self.extend(items)
