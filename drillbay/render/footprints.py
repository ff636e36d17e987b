"""How much of the light near the floor is taken by the fixed things that stand on it.

It is a map seen from above, so its cost follows the number of things and not the site's volume.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from drillbay.formats.bounds import shape_box
from drillbay.kernels.rotation import Frame, normalised
from drillbay.render.kernels.instance import axes
from drillbay.render.meshes import Model
from drillbay.render.spaces import Spaces

_REACH, _FADE = 0.9, 0.28  # m: where a thing's shade ends, and over which it falls by e
_HIGHEST = 1.2
"""Metres. What hangs higher than this shades no floor."""
_MOST_BOXES = 8


def floor_shade(spaces: Spaces, things: Iterable[tuple[Model, Frame]]) -> NDArray[np.uint8]:
    """On the grid of `spaces`: 0 is open floor, and 255 is under something large and solid."""
    shade = np.zeros(spaces.cells.shape, np.float32)
    stamps: dict[tuple[object, ...], tuple[NDArray[np.float32], NDArray[np.int64]] | None] = {}
    for model, ((x, y, z), orientation) in things:
        # To a quarter of a cell, so that a row of racks needs only a few stamps.
        place = np.rint(4.0 * ((x, z) - spaces.low) / spaces.cell).astype(np.int64)
        cell, within = place // 4, 0.25 * spaces.cell * (place % 4)
        key = id(model), orientation, y, *within.tolist()
        if key not in stamps:
            stamps[key] = _stamp(model, ((within[0], y, within[1]), orientation), spaces.cell)
        if found := stamps[key]:
            stamp, (column, row) = found[0], found[1] + cell
            if min(column, row) >= 0:
                under = shade[row : row + stamp.shape[0], column : column + stamp.shape[1]]
                np.maximum(under, stamp[: under.shape[0], : under.shape[1]], out=under)
    return (255.0 * shade).astype(np.uint8)


def _stamp(
    model: Model, frame: Frame, cell: float
) -> tuple[NDArray[np.float32], NDArray[np.int64]] | None:
    """The shade round one thing, and the column and row at which that starts."""
    if not model:
        return None
    boxes, turn = np.array([shape_box(shape) for shape in model]), axes(normalised(frame[1]))
    turns = np.array([axes(shape.orientation) for shape in model])
    middles = np.einsum("si,sij->sj", boxes.mean(axis=1), turns) + [s.position for s in model]
    halves = np.einsum("si,sij->sj", 0.5 * (boxes[:, 1] - boxes[:, 0]), np.abs(turns))
    level, rise = middles @ np.array(turn)[:, 1] + frame[0][1], halves @ np.abs(turn)[:, 1]
    gaps, heights = np.maximum(level - rise, 0.0), np.minimum(level + rise, 2.0 * rise)
    bulk = np.clip(heights / 0.4, 0.0, 1.0) ** 0.5 * np.minimum(np.median(halves, axis=1) / 0.2, 1)
    strengths = bulk * np.clip(1.0 - gaps / _HIGHEST, 0.0, 1.0) * (level + rise > 0.05)
    order = np.argsort(-strengths * halves.prod(axis=1) ** 0.2)[:_MOST_BOXES]
    if not len(kept := order[strengths[order] > 0.05]):
        return None
    centres = (middles[kept] @ turn + frame[0])[:, ::2]
    reach = (halves[kept] @ np.abs(turn))[:, ::2] + _REACH
    first = np.floor((centres - reach).min(axis=0) / cell).astype(np.int64)
    end = np.minimum(np.ceil((centres + reach).max(axis=0) / cell), first + 512)
    xs, zs = np.meshgrid(*((np.arange(a, b) + 0.5) * cell for a, b in zip(first, end, strict=True)))
    stamp = np.zeros(xs.shape, np.float32)
    for shape in kept.tolist():
        points = np.stack([xs, np.full_like(xs, level[shape]), zs], axis=2) - frame[0]
        outside = np.abs(points @ np.transpose(turn) - middles[shape]) - halves[shape]
        away = np.linalg.norm(np.maximum(outside, 0.0), axis=2)
        fading = np.exp(-away / _FADE) * np.clip(1.0 - away / _REACH, 0.0, 1.0)
        np.maximum(stamp, strengths[shape] * fading, out=stamp)
    return stamp, first
