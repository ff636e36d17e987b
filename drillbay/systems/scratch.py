"""Scratch tables for kernels that work on several numbers at a time."""

import numpy as np

from drillbay.kernels.jit import Table

_CACHE_LINE = 64  # bytes


def aligned(count: int, dtype: np.dtype[np.void]) -> Table:
    """Zeros that start on a cache line: a wide number is slower where it straddles two."""
    size = count * dtype.itemsize
    room = np.zeros(size + _CACHE_LINE, np.uint8)
    return room[-room.ctypes.data % _CACHE_LINE :][:size].view(dtype)
