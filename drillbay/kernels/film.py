"""The film on the floor, in whole nanometres, so that what leaves one cell reaches the next.

Only what stands above the edge's thickness spreads, which keeps a puddle round and brings it to a
stop. What stands above half of that creeps downhill.
"""

from typing import Any

import numpy as np

from drillbay.kernels.jit import Record, helper, kernel
from drillbay.kernels.vector import Vec

RIM = 2
"""Cells round the map. The inner ones take what runs off it, and the outer ones stay dry."""
NANOMETRE = 1e-9
_VISCOSITY = 2e-6  # m^2/s, as of kerosene; assumed
_SPREADING = 1e-3  # m: the depth for which the rate of spreading is reckoned
_MOST_SHARE, _MOST_CREEP = 0.15, 0.1  # of a cell's excess that may cross one side in a tick
_MOST_STEPS = 16  # in a tick
_DRYING_STEP = 50  # nm
_DEEPEST = 1 << 30  # nm


@helper
def land(film: Record, grid: Any, x: float, z: float, volume: float) -> None:
    film.landed += volume
    quantum = film.cell * film.cell * NANOMETRE
    film.unplaced += volume
    depth = int(min(film.unplaced / quantum, _DEEPEST))
    film.unplaced -= depth * quantum
    deepen(film, grid, x, z, depth)


@helper
def deepen(film: Record, grid: Any, x: float, z: float, depth: int) -> None:
    """Adds nanometres to the cell at a place, or else to what lies beyond the map."""
    across, along = (x - film.corner[0]) / film.cell, (z - film.corner[2]) / film.cell
    on_map = 0.0 <= across < film.cells and 0.0 <= along < film.cells
    i, j = int(across) + RIM, int(along) + RIM
    if not on_map or grid[j, i] + depth > _DEEPEST:
        film.beyond += depth * film.cell * film.cell * NANOMETRE
        return
    grid[j, i] += depth
    wet = film.wet
    if wet[0] == wet[2]:
        wet[0], wet[1], wet[2], wet[3] = i, j, i + 1, j + 1
    wet[0], wet[1] = min(wet[0], i), min(wet[1], j)
    wet[2], wet[3] = max(wet[2], i + 1), max(wet[3], j + 1)


@kernel
def spread_film(film: Record, grid: Any, spare: Any, gravity: Vec, dt: float) -> None:
    """A viscous sheet spreads by g h^3 / 3 nu, and creeps down a slope s at g s h^2 / 3 nu."""
    wet = film.wet
    if wet[0] == wet[2]:
        return
    mobility = abs(gravity[1]) / (3.0 * _VISCOSITY) * dt / film.cell
    share = mobility * _SPREADING * _SPREADING * _SPREADING / film.cell
    # Finer cells need shorter steps.
    steps = min(1 + int(share / _MOST_SHARE), _MOST_STEPS)
    share, creep = (
        min(share / steps, _MOST_SHARE),
        mobility * film.thickness * film.thickness / steps,
    )
    along_x = min(max(creep * film.slope[0], -_MOST_CREEP), _MOST_CREEP)
    along_z = min(max(creep * film.slope[1], -_MOST_CREEP), _MOST_CREEP)
    edge, quantum = np.float32(film.thickness / NANOMETRE), film.cell * film.cell * NANOMETRE
    for _ in range(steps):
        box = wet[0] - 1, wet[1] - 1, wet[2] + 1, wet[3] + 1
        _flow(grid, spare, box, edge, np.float32(share), np.float32(along_x), np.float32(along_z))
        for side in range(4):
            strip = _side(box, side)
            if not RIM <= strip[side % 2] < film.cells + RIM:
                film.beyond += take(grid, strip, _DEEPEST) * quantum
            elif _any_wet(grid, strip):
                wet[side] = box[side]

    film.drying += film.evaporation * dt
    if film.drying >= _DRYING_STEP * NANOMETRE:
        depth = int(film.drying / NANOMETRE)
        film.drying -= depth * NANOMETRE
        film.evaporated += take(grid, (wet[0], wet[1], wet[2], wet[3]), depth) * quantum
        _shrink(wet, grid)


@helper
def _flux(a: np.float32, b: np.float32, edge: np.float32, share: np.float32, creep: Any) -> Any:
    """From a cell to its next. Both work it out alike, so nothing is lost between them."""
    zero, trail = np.float32(0.0), np.float32(0.5) * edge
    levelling = share * (max(a - edge, zero) - max(b - edge, zero))
    downhill = max(creep, zero) * max(a - trail, zero) + min(creep, zero) * max(b - trail, zero)
    return np.int32(levelling + downhill)


@helper
def _flow(
    grid: Any,
    spare: Any,
    box: tuple[int, int, int, int],
    edge: np.float32,
    share: np.float32,
    along_x: np.float32,
    along_z: np.float32,
) -> None:
    first, width = box[0], box[2] - box[0]
    for j in range(box[1], box[3]):
        # Each neighbour is a slice of its own, so that the loop has one index and vectorises.
        left, here, right = grid[j, first - 1 :], grid[j, first:], grid[j, first + 1 :]
        back, front, out = grid[j - 1, first:], grid[j + 1, first:], spare[j, first:]
        for i in range(width):
            h = np.float32(here[i])
            gain = _flux(np.float32(left[i]), h, edge, share, along_x)
            gain += _flux(np.float32(back[i]), h, edge, share, along_z)
            loss = _flux(h, np.float32(right[i]), edge, share, along_x)
            loss += _flux(h, np.float32(front[i]), edge, share, along_z)
            out[i] = here[i] + gain - loss
    for j in range(box[1], box[3]):
        here, out = grid[j, first:], spare[j, first:]
        for i in range(width):
            here[i] = out[i]


@helper
def _side(box: tuple[int, int, int, int], side: int) -> tuple[int, int, int, int]:
    """The outermost cells on one side of a box, numbered as its four figures are."""
    x0, z0, x1, z1 = box
    return (
        (x1 - 1 if side == 2 else x0),
        (z1 - 1 if side == 3 else z0),
        (x0 + 1 if side == 0 else x1),
        (z0 + 1 if side == 1 else z1),
    )


@helper
def _any_wet(grid: Any, box: tuple[int, int, int, int]) -> bool:
    for j in range(box[1], box[3]):
        for i in range(box[0], box[2]):
            if grid[j, i] > 0:
                return True
    return False


@helper
def take(grid: Any, box: tuple[int, int, int, int], depth: int) -> int:
    """Takes up to `depth` from each cell, and returns the sum."""
    total = 0
    for j in range(box[1], box[3]):
        cells = grid[j, box[0] : box[2]]
        for i in range(len(cells)):
            taken = min(cells[i], depth)
            cells[i] -= taken
            total += taken
    return total


@helper
def _shrink(wet: Any, grid: Any) -> None:
    for side in range(4):
        while wet[0] < wet[2] and wet[1] < wet[3]:
            if _any_wet(grid, _side((wet[0], wet[1], wet[2], wet[3]), side)):
                break
            wet[side] += 1 if side < 2 else -1
    if wet[0] == wet[2] or wet[1] == wet[3]:
        wet[0] = wet[1] = wet[2] = wet[3] = 0
