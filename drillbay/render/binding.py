"""Looks up a drawing kernel's arrays once, and not in every frame."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

_Result = TypeVar("_Result")


def bound(kernel: Callable[..., _Result], *first: object) -> Callable[..., _Result]:
    """`kernel` with its first arguments fixed. A frame gives the rest."""
    return partial(kernel, *first)
