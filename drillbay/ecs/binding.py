"""Fixes a kernel's arguments, so that a tick pays for little but the kernel itself.

At each ordinary call numba works out its arguments' types, which for tables takes longer than most
kernels do. Fixed arguments keep their types, so the compiled function is looked up once.
"""

from collections.abc import Callable, Hashable, Sized
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_Result = TypeVar("_Result")
_entries: dict[Hashable, Callable[..., Any]] = {}


def bind(kernel: Callable[..., _Result], *arguments: object) -> Callable[[], _Result]:
    """The call that a system usually returns: its kernel, compiled, with every argument fixed."""
    return partial(_entry(kernel, arguments), *arguments)


def bind_rows(
    kernel: Callable[..., _Result], rows: NDArray[np.int64], *arguments: object
) -> Callable[[int], _Result]:
    """Likewise for a kernel whose first argument is `rows[:count]`. The call takes that count."""
    entry = _entry(kernel, (rows, *arguments))
    return lambda count: entry(rows[:count], *arguments)


def unless_empty(rows: Sized, call: Callable[[], object]) -> Callable[[], object]:
    """Spares each tick a kernel that has no rows."""
    return call if len(rows) else tuple  # The cheapest call that does nothing.


def _entry(kernel: Callable[..., _Result], arguments: tuple[object, ...]) -> Callable[..., _Result]:
    dispatcher: Any = kernel
    if not hasattr(kernel, "overloads") or dispatcher.__code__.co_argcount != len(arguments):
        return kernel
    kinds = _kind(arguments)
    if kinds is None:
        return kernel
    if (kernel, kinds) not in _entries:
        _entries[kernel, kinds] = dispatcher.compile(tuple(map(dispatcher.typeof_pyval, arguments)))
    return _entries[kernel, kinds]


def _kind(value: object) -> object:
    """Equal only for values that numba gives one type, or None if that is not known."""
    if type(value) is np.ndarray:
        return value.dtype, value.ndim, value.flags.num
    if type(value) is np.void:
        return np.void, value.dtype
    if isinstance(value, tuple):
        kinds = tuple(map(_kind, value))
        return None if any(kind is None for kind in kinds) else (type(value), kinds)
    if type(value) is int:
        return int if value.bit_length() < 64 else None
    return type(value) if isinstance(value, float | bool | np.number) else None
