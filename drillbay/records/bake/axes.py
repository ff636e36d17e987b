"""The one boundary between a pack's axes, where Y is up, and a bake's, where Z is.

It is a quarter turn about X, as Blender makes on importing glTF. Bodies' own frames turn with the
world's, so an upright body is upright in both. Only signs and places change, so nothing is rounded.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers: TypeAlias = NDArray[np.float64]


def z_up(values: ArrayLike) -> Numbers:
    """Vectors or quaternions, along the last axis."""
    given = np.asarray(values, np.float64)
    turned = given.copy()
    turned[..., 1], turned[..., 2] = 0.0 - given[..., 2], given[..., 1]
    return turned


def y_up(values: ArrayLike) -> Numbers:
    given = np.asarray(values, np.float64)
    turned = given.copy()
    turned[..., 1], turned[..., 2] = given[..., 2], 0.0 - given[..., 1]
    return turned


def tensor_z_up(tensors: ArrayLike) -> Numbers:
    return z_up(z_up(tensors).swapaxes(-1, -2)).swapaxes(-1, -2)


def turned(data: Any, turn: Callable[[ArrayLike], Numbers]) -> Any:
    """A copy of JSON data, in which each list of three or four numbers has been turned."""
    if isinstance(data, dict):
        return {key: turned(value, turn) for key, value in data.items()}
    if not isinstance(data, list | tuple):
        return data
    if len(data) in (3, 4) and all(isinstance(each, int | float) for each in data):
        return turn(data).tolist()
    return [turned(each, turn) for each in data]
