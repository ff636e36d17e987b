"""The two decorators that every kernel uses, and the cache of compiled code."""

import hashlib
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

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
_KERNEL_IMPORT = re.compile(rb"^from (drillbay\.kernels\.\w+) import", re.MULTILINE)

KERNELS: list[Any] = []
"""The dispatcher of every kernel imported so far."""


def helper(function: _Function) -> _Function:
    """Compiled into the kernels that call it, and plain Python, with equal results, elsewhere."""
    register_jitable(**_OPTIONS)(function)
    return function


def kernel(function: _Function) -> _Function:
    """An entry point that Python calls. It compiles on first use, and is cached on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    default = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder() / _fingerprint(function.__module__))
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        pass  # No folder can be written, so it compiles at each start.
    finally:
        numba.config.CACHE_DIR = default
    KERNELS.append(dispatcher)
    return cast(_Function, dispatcher)


def cache_folder() -> Path:
    """Where compiled kernels are kept: `DRILLBAY_CACHE`, or the user's cache folder."""
    if chosen := os.environ.get("DRILLBAY_CACHE"):
        return Path(chosen) / "kernels"
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    return Path(os.environ.get(variable) or Path.home() / ".cache") / "drillbay" / "kernels"


@cache
def _fingerprint(module: str) -> str:
    """Changes with a module's source and with all the kernel sources that it reaches.

    Numba alone watches only the one file, so its cache goes stale when a helper changes.
    """
    source = Path(sys.modules[module].__file__ or "").read_bytes()
    digest = hashlib.sha256(source)
    for imported in _KERNEL_IMPORT.findall(source):
        digest.update(_fingerprint(imported.decode()).encode())
    return digest.hexdigest()[:12]
