"""The two decorators that every kernel uses."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from drillbay.kernels.cache import keep_on_disk

Floats: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = NDArray[np.int64]
Table: TypeAlias = Any
"""A structured array with a record for each entity row. Numba reads its fields as attributes."""
Record: TypeAlias = Any
"""One element of a `Table`."""

NONE = -1
"""In a column that holds an entity's row: no entity."""

_Function = TypeVar("_Function", bound=Callable[..., Any])

# No fastmath, so that every machine gets the same bits. Without numba's runtime a kernel cannot
# allocate, and passing an array to a helper costs no atomic reference count.
_OPTIONS = {"error_model": "numpy", "_nrt": False}

KERNELS: list[Any] = []
"""The dispatcher of every kernel imported so far."""


def helper(function: _Function) -> _Function:
    """Compiled into the kernels that call it, and plain Python, with equal results, elsewhere."""
    register_jitable(**_OPTIONS)(function)
    return function


def kernel(function: _Function) -> _Function:
    """An entry point that Python calls. It compiles on first use, and is cached on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    keep_on_disk(dispatcher)
    KERNELS.append(dispatcher)
    return cast(_Function, dispatcher)
