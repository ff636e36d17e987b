"""A decorator for the helpers of the hottest loops."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba.extending import register_jitable

_Function = TypeVar("_Function", bound=Callable[..., Any])


def inlined(function: _Function) -> _Function:
    """A `helper` that is never left as a call, which would keep its loop from vectorising."""
    register_jitable(error_model="numpy", _nrt=False, forceinline=True)(function)
    return function
