"""Keeps Python's garbage collector out of the start, and out of the frames."""

import gc

_USUAL = gc.get_threshold()
_WHILE_LOADING = 200_000  # new objects between collections


def expect_loading() -> None:
    """Imports make many objects and no garbage. Collecting among them is a tenth of a start."""
    gc.set_threshold(_WHILE_LOADING)


def settle_memory() -> None:
    """Keeps all that exists out of later collections: a full one takes 66 ms with numba loaded."""
    gc.freeze()
    gc.set_threshold(*_USUAL)


def clear_last_attempt() -> None:
    """Call it once the next is loaded. A world is a cycle, which only a full collection frees.

    That is quick after `settle_memory`. Settling again would keep each world for ever.
    """
    gc.collect()
