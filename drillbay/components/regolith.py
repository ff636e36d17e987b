"""A bed of loose soil, and how deep each part of it has been dug."""

import math

import numpy as np
from numpy.typing import NDArray

from drillbay.ecs import Component, Float, Floats, Int, PoolKind, World

DEPTHS = PoolKind("depths", np.dtype("<f8"))
"""Metres dug from each cell. Each bed owns a run of them, in which x changes fastest."""


class Regolith(Component):
    """Its `Pose` is the middle of the undug surface. Cells count from the -x, -z corner."""

    size = Floats(3, "m: width, depth and length, in the entity's frame")
    first = Int("index of its first cell in the pool of depths")
    cells_x = Int("number of cells across its width")
    cells_z = Int("number of cells along its length")
    density = Float("kg/m^3", 1500.0)
    pickup = Float("0 to 1: the share of a cut that enters the vessel", 0.8)
    changes = Int("rises whenever a depth changes")


def dug_depths(world: World, row: int) -> NDArray[np.float64]:
    """A view of one bed's cells, indexed [z, x]."""
    bed = world.view(row, Regolith)
    run = world.pool(DEPTHS).items[bed.first : bed.first + bed.cells_x * bed.cells_z]
    return run.reshape(bed.cells_z, bed.cells_x)


def removed_mass(world: World, row: int) -> float:
    """The kilograms that are missing from one bed."""
    bed, depths = world.view(row, Regolith), dug_depths(world, row)
    width, _, length = bed.size.tolist()
    cell = float(width / bed.cells_x * (length / bed.cells_z))
    return math.fsum(depths[depths > 0.0].tolist()) * cell * bed.density
