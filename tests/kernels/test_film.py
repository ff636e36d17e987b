"""The film's sweep, against the same rule in whole-array numpy."""

import numpy as np
import pytest

from drillbay.components.fluid import Film
from drillbay.kernels.film import NANOMETRE, RIM, rates, spare_for, spread_film

G, DT = 9.81, 1 / 240


def flux(depths, edge, share, creep):
    """From each cell to the next along the first axis."""
    here, beside = depths[:-1].astype("f4"), depths[1:].astype("f4")
    loose = np.maximum(here if creep >= 0 else beside, edge / 2) - edge / 2
    levelling = share * np.maximum(here, edge) - share * np.maximum(beside, edge)
    return (levelling + creep * loose).astype("i4")


@pytest.mark.parametrize("slope", [(0.02, 0.01), (0.02, -0.01), (-0.02, 0.01), (-0.02, -0.01)])
@pytest.mark.parametrize("cells", [8, 14, 15, 16, 30, 45])
def test_each_cell_gets_exactly_what_its_neighbours_lose(cells, slope):
    table = Film.blank.copy()
    film = table.view(np.recarray)[0]
    film.cell, film.cells, film.slope, film.thickness = 0.008, cells, slope, 4e-4
    film.wet = RIM, RIM, RIM + cells, RIM + cells
    expected = np.random.default_rng(cells).integers(0, 1_000_000, (cells, cells), "i4")
    grid, total = np.pad(expected, RIM), int(expected.sum())
    steps, share, creep_x, creep_z = map(np.float32, rates(film, G, DT))
    edge = np.float32(film.thickness / NANOMETRE)
    for _ in range(5):
        spread_film(table, grid, spare_for(grid), (0.0, -G, 0.0), DT)
        for _ in range(int(steps)):
            rimmed = np.pad(expected, 1)
            expected -= np.diff(flux(rimmed, edge, share, creep_z), axis=0)[:, 1:-1]
            expected -= np.diff(flux(rimmed.T, edge, share, creep_x), axis=0)[:, 1:-1].T
    assert np.array_equal(grid, np.pad(expected, RIM))
    assert film.beyond / (film.cell**2 * NANOMETRE) == pytest.approx(total - expected.sum())
