"""Names the numbers of an `Input`, so that a record outlives changes to its layout."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from drillbay.components.input import HAND_DTYPE, PLAYER_DTYPE


def input_fields() -> list[tuple[str, int]]:
    """Each field's name, and how many numbers it has, in the order of `Input.values`."""
    parts = (("player", PLAYER_DTYPE), ("left", HAND_DTYPE), ("right", HAND_DTYPE))
    return [
        (f"{part}.{name}", dtype[name].itemsize // 8)
        for part, dtype in parts
        for name in dtype.names or ()
    ]


def shared_columns(
    stored: Sequence[tuple[str, int]],
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where the numbers that both layouts have lie: in a stored row, and in `Input.values`."""
    then, now = _columns(stored), _columns(input_fields())
    shared = [key for key in now if key in then]
    return (
        np.array([then[key] for key in shared], np.intp),
        np.array([now[key] for key in shared], np.intp),
    )


def _columns(fields: Sequence[tuple[str, int]]) -> dict[tuple[str, int], int]:
    keys = ((name, index) for name, size in fields for index in range(size))
    return {key: column for column, key in enumerate(keys)}
