"""Standing liquid: the trays' surfaces, the puddle's cells, and the splashes that ripple both."""

import numpy as np
from numpy.typing import NDArray

from drillbay.kernels.jit import Record, Rows, Table, helper, kernel
from drillbay.kernels.rotation import frame_of, to_world
from drillbay.kernels.scalar import clamp
from drillbay.kernels.vector import ZERO, Vec, sub, vec
from drillbay.render.kernels.clinging import Singles
from drillbay.render.kernels.instance import axes

TRAY = (
    *((name, 3) for name in ("axis_x", "axis_y", "axis_z", "origin", "size", "plane")),
    ("row", 1),
    ("disc", 1),
)
"""The attributes of `tray.vert.glsl`."""
_SAMPLES = 24  # along each side of a tray
_CENTRE = 0.5 * (_SAMPLES - 1)
_LONG_AGO = 10.0  # s


@helper
def _middle(level: float, rise_x: float, rise_z: float) -> float:
    """The surface's height over the middle. Where its tilt bares the bottom, that is below `level`.

    The rises are from wall to wall. The wet samples' depths must add up to the volume. Lowering the
    surface until they do dries some of them, so it is done again until no more dry.
    """
    height, cells = level, _SAMPLES * _SAMPLES
    if abs(rise_x) + abs(rise_z) <= 2.0 * level:
        return level
    were_wet = cells
    for _ in range(cells):
        wet, total = 0, 0.0
        for across in range(_SAMPLES):
            for along in range(_SAMPLES):
                above = ((across - _CENTRE) * rise_x + (along - _CENTRE) * rise_z) / _SAMPLES
                if above > -height:
                    wet, total = wet + 1, total + above
        if not 0 < wet < were_wet:
            break
        height, were_wet = (level * cells - total) / wet, wet
    return height


@helper
def _put_three(surface: Singles, place: int, vector: Vec) -> None:
    surface[3 * place], surface[3 * place + 1], surface[3 * place + 2] = vector


@helper
def _put_surface(surface: Singles, tray: Record, place: Record, row: int) -> None:
    frame, size, tilt_x, tilt_z = frame_of(place), vec(tray.size), tray.tilt[0], tray.tilt[1]
    x, y, z = axes(frame[1])
    plane = _middle(tray.level, tilt_x * size[0], tilt_z * size[2]), tilt_x, tilt_z
    vectors = x, y, z, to_world(frame, vec(tray.floor)), size, plane
    for index in range(len(vectors)):
        _put_three(surface, index, vectors[index])
    surface[3 * len(vectors)] = row


@kernel
def level_trays(
    tray_rows: Rows,
    fluid_row: int,
    trays: Table,
    basins: Table,
    fluids: Table,
    places: Table,
    surfaces: Singles,
    splashes: Singles,
    splash_trays: Singles,
    behind: float,
) -> tuple[int, float]:
    """Returns how many trays hold liquid, and the frame's time. Splashes go newest first."""
    count, fluid = 0, fluids[fluid_row]
    for row in tray_rows:
        if trays[row].level > 0.0:
            _put_surface(surfaces[count], trays[row], places[row], row)
            surfaces[count, -1] = basins[row].round
            count += 1
    time, slots = fluid.time - behind, len(splashes)
    for index in range(slots):
        slot = (fluid.splashes - 1 - index) % slots
        splash_trays[index] = tray = fluid.splash_trays[slot]
        place = sub(vec(fluid.splash_places[slot]), vec(trays[tray].floor) if tray >= 0 else ZERO)
        splashes[index, 0], splashes[index, 1] = place[0], place[2]
        splashes[index, 2] = clamp(time - fluid.splash_times[slot], 0.0, _LONG_AGO)
        splashes[index, 3] = fluid.splash_sizes[slot]
    return count, time


@kernel
def read_film(
    row: int, films: Table, grid: NDArray[np.int32], texels: Singles
) -> tuple[int, int, int, int]:
    """Packs the wet box as `film.glsl` reads it, and returns its x, z, width and length."""
    film = films[row]
    x, z = film.wet[0], film.wet[1]
    width, length = max(film.wet[2] - x, 0), max(film.wet[3] - z, 0)
    to_millimetres, to_share = np.float32(1e-6), np.float32(1e-9 / film.thickness)
    for line in range(length):
        cells, packed = grid[z + line, x:], texels[2 * width * line :]
        for cell in range(width):
            nanometres = np.float32(cells[cell])
            packed[2 * cell] = nanometres * to_millimetres
            packed[2 * cell + 1] = min(nanometres * to_share, np.float32(1.0))
    return x, z, width, length
