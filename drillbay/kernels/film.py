"""The film on the floor, in whole nanometres, so that what leaves one cell reaches the next.

Only what stands above the edge's thickness spreads, which keeps a puddle round and brings it to a
stop. What stands above half of that creeps downhill.
"""

from typing import Any, TypeAlias

import numpy as np

from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import Record, Table, helper, kernel
from drillbay.kernels.lanes import (
    LANES,
    Lanes,
    aligned_zeros,
    as_float,
    filled,
    greater,
    lane,
    load,
    preceding,
    prefetch,
    store,
    truncated,
)
from drillbay.kernels.vector import Vec

Box: TypeAlias = tuple[int, int, int, int]
"""Cells of the grid: the first x, the first z, then one past the last of each."""
Sheet: TypeAlias = tuple[np.float32, np.float32, np.float32, np.float32]
"""The edge's thickness in nanometres, then the three shares of `rates`."""

RIM = 2
"""Cells round the map. The inner ones take what runs off it, and the outer ones stay dry."""
NANOMETRE = 1e-9
DRYING_STEP = 50
"""Nanometres of evaporation that must be due before the map is dried."""
_VISCOSITY = 2e-6  # m^2/s, as of kerosene; assumed
_SPREADING = 1e-3  # m: the depth for which the rate of spreading is reckoned
_MOST_SHARE, _MOST_CREEP = 0.15, 0.1  # of a cell's excess that may cross one side in a tick
_MOST_STEPS = 16  # in a tick
_DEEPEST = 1 << 30  # nm


@inlined
def land(film: Record, grid: Any, x: float, z: float, volume: float) -> None:
    film.landed += volume
    quantum = film.cell * film.cell * NANOMETRE
    film.unplaced += volume
    depth = int(min(film.unplaced * (1.0 / quantum), _DEEPEST))
    film.unplaced -= depth * quantum
    deepen(film, grid, x, z, depth)


@inlined
def fetch_cell(film: Record, grid: Any, x: float, z: float) -> None:
    """Starts to bring the cell at a place into the cache."""
    across, along = _place_on_map(film, x, z)
    prefetch(grid, (int(along) + RIM) * len(grid) + int(across) + RIM)


@inlined
def _place_on_map(film: Record, x: float, z: float) -> tuple[float, float]:
    per_metre = 1.0 / film.cell
    return (x - film.corner[0]) * per_metre, (z - film.corner[2]) * per_metre


@inlined
def deepen(film: Record, grid: Any, x: float, z: float, depth: int) -> None:
    """Adds nanometres to the cell at a place, or else to what lies beyond the map."""
    across, along = _place_on_map(film, x, z)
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


@helper
def rates(film: Record, pull: float, dt: float) -> tuple[int, float, float, float]:
    """The steps in a tick, and the shares that spread, and creep along x and z, in each.

    A viscous sheet spreads by g h^3 / 3 nu, and creeps down a slope s at g s h^2 / 3 nu.
    """
    mobility = abs(pull) / (3.0 * _VISCOSITY) * dt / film.cell
    share = mobility * _SPREADING * _SPREADING * _SPREADING / film.cell
    # Finer cells need shorter steps.
    steps = min(1 + int(share / _MOST_SHARE), _MOST_STEPS)
    creep = mobility * film.thickness * film.thickness / steps
    along_x = min(max(creep * film.slope[0], -_MOST_CREEP), _MOST_CREEP)
    along_z = min(max(creep * film.slope[1], -_MOST_CREEP), _MOST_CREEP)
    return steps, min(share / steps, _MOST_SHARE), along_x, along_z


def spare_for(grid: Any) -> tuple[Any, Any]:
    """Scratch: a row of heads, and one of fluxes."""
    return aligned_zeros(len(grid), np.float32), aligned_zeros(len(grid), np.int32)


@kernel
def spread_film(films: Table, grid: Any, spare: Any, gravity: Vec, dt: float) -> None:
    film = films[0]
    wet = film.wet
    if wet[0] == wet[2]:
        return
    steps, share, along_x, along_z = rates(film, gravity[1], dt)
    edge, quantum = np.float32(film.thickness / NANOMETRE), film.cell * film.cell * NANOMETRE
    sheet = edge, np.float32(share), np.float32(along_x), np.float32(along_z)
    for _ in range(steps):
        box = wet[0] - 1, wet[1] - 1, wet[2] + 1, wet[3] + 1
        # Each way that the floor can fall gets a loop of its own, with no choice left in it.
        if along_x >= 0.0 and along_z >= 0.0:
            _flow(grid, spare, box, sheet, True, True)
        elif along_x >= 0.0:
            _flow(grid, spare, box, sheet, True, False)
        elif along_z >= 0.0:
            _flow(grid, spare, box, sheet, False, True)
        else:
            _flow(grid, spare, box, sheet, False, False)
        for side in range(4):
            strip = _side(box, side)
            if not RIM <= strip[side % 2] < film.cells + RIM:
                film.beyond += _drain(grid, strip) * quantum
            elif _any_wet(grid, strip):
                wet[side] = box[side]

    film.drying += film.evaporation * dt
    if film.drying >= DRYING_STEP * NANOMETRE:
        depth = int(film.drying / NANOMETRE)
        film.drying -= depth * NANOMETRE
        film.evaporated += _dry(grid, (wet[0], wet[1], wet[2], wet[3]), depth) * quantum
        _shrink(wet, grid)


@inlined
def _head(depth: Lanes, sheet: Sheet) -> Lanes:
    """Nanometres that level out across a side are the difference between its two cells' heads."""
    return sheet[1] * greater(as_float(depth), sheet[0])


@inlined
def _flux(levelling: Lanes, uphill: Lanes, sheet: Sheet, creep: np.float32) -> Lanes:
    """Nanometres from a cell to its next. `uphill` is the depth on the higher of the two."""
    trail = np.float32(0.5) * sheet[0]
    return truncated(levelling + creep * (greater(as_float(uphill), trail) - trail))


@inlined
def _flow(grid: Any, spare: Any, box: Box, sheet: Sheet, falls_x: bool, falls_z: bool) -> None:
    """One sweep, in place: each head and flux is worked out once, before its cells have changed.

    The box's outermost cells are dry, so nothing comes from beyond it.
    """
    (x0, z0, x1, z1), (_, _, along_x, along_z), (heads, from_behind) = box, sheet, spare
    width = x1 - x0
    rest = width - width % LANES
    heads[: width + 1], from_behind[:width] = _head(np.int32(0), sheet), 0
    for j in range(z0, z1):
        row, next_row, rightward = grid[j, x0:], grid[j + 1, x0:], filled(np.int32(0))
        for i in range(0, rest, LANES):
            depth, ahead, head, before = load(row, i), load(next_row, i), load(heads, i), rightward
            uphill, next_head = depth if falls_x else load(row, i + 1), _head(ahead, sheet)
            rightward = _flux(head - load(heads, i + 1), uphill, sheet, along_x)
            forward = _flux(head - next_head, depth if falls_z else ahead, sheet, along_z)
            kept = depth + load(from_behind, i) - forward - rightward
            store(row, i, kept + preceding(before, rightward))
            store(from_behind, i, forward)
            store(heads, i, next_head)
        from_left = lane(rightward, LANES - 1)
        for i in range(np.uintp(rest), np.uintp(width)):
            beside, last_head = i + np.uintp(1), _head(next_row[i], sheet)
            right = _flux(heads[i] - heads[beside], row[i if falls_x else beside], sheet, along_x)
            on = _flux(heads[i] - last_head, row[i] if falls_z else next_row[i], sheet, along_z)
            row[i] += from_left + from_behind[i] - right - on
            from_left, from_behind[i], heads[i] = right, on, last_head


@helper
def _drain(grid: Any, box: Box) -> int:
    """Empties a strip that is one cell wide, and returns the sum."""
    total, (x0, z0, x1, z1) = 0, box
    cells = grid[z0, x0:x1] if x1 - x0 > 1 else grid[z0:z1, x0]
    for i in range(len(cells)):
        total += cells[i]
        cells[i] = 0
    return total


@helper
def _side(box: Box, side: int) -> Box:
    """The outermost cells on one side of a box, numbered as its four figures are."""
    x0, z0, x1, z1 = box
    return (
        (x1 - 1 if side == 2 else x0),
        (z1 - 1 if side == 3 else z0),
        (x0 + 1 if side == 0 else x1),
        (z0 + 1 if side == 1 else z1),
    )


@helper
def _any_wet(grid: Any, box: Box) -> bool:
    for j in range(box[1], box[3]):
        for i in range(box[0], box[2]):
            if grid[j, i] > 0:
                return True
    return False


@helper
def _dry(grid: Any, box: Box, depth: int) -> int:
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
