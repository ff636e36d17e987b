"""Cholesky's method for a sparse symmetric system of 6 x 6 blocks, with a row of blocks a body.

Bodies are eliminated by fewest neighbours first, which keeps a heap's factor sparse and adds
nothing to a stack's. Blocks are indexed by that order, and only the lower triangle is used.
"""

import math
from typing import TypeAlias

import numpy as np

from drillbay.kernels.inline import inlined
from drillbay.kernels.jit import NONE, Floats, Record, helper
from drillbay.kernels.vector import dot

MOST = 48
"""Bodies in a system. Each is a bit in a mask."""

BLOCK_SYSTEM = np.dtype(
    [
        ("ties", "<i8", MOST),  # for each body, a mask of those that it touches
        ("degree", "<i8", MOST),  # how many those are
        ("rank", "<i8", MOST),  # and its turn in the elimination
        ("later", "<i8", (MOST, MOST)),  # for each turn, the later ones that have a block under it
        ("later_count", "<i8", MOST),
        ("values", "<f8", (MOST, 6)),  # the right-hand side, and then the solution
        ("blocks", "<f8", (MOST, MOST, 6, 6)),  # by column, then row
    ],
    align=True,
)

Six: TypeAlias = tuple[float, float, float, float, float, float]


@helper
def order_blocks(system: Record, size: int) -> int:
    """Chooses the order from `ties`. Returns a factorisation's cost, in products of two blocks."""
    ties, degree, rank, cost = system.ties, system.degree, system.rank, 0
    for body in range(size):
        rank[body], degree[body] = NONE, _bits_in(ties[body])
    for turn in range(size):
        body, least = 0, MOST
        for other in range(size):
            if degree[other] < least:
                body, least = other, degree[other]
        rank[body], degree[body], count = turn, MOST, 0
        for other in range(size):
            if ties[body] >> other & 1:
                ties[other] = (ties[other] | ties[body]) & ~(1 << other | 1 << body)
                degree[other] = _bits_in(ties[other])
                system.later[turn, count], count = other, count + 1
        system.later_count[turn] = count
        cost += 4 + 2 * count + count * (count + 1) // 2
    for turn in range(size):
        for place in range(system.later_count[turn]):
            system.later[turn, place] = rank[system.later[turn, place]]
    return cost


@helper
def _bits_in(mask: int) -> int:
    count = 0
    while mask:
        mask, count = mask & (mask - 1), count + 1
    return count


@helper
def clear_blocks(system: Record, size: int) -> None:
    for turn in range(size):
        for place in range(-1, system.later_count[turn]):
            block = system.blocks[turn, turn if place < 0 else system.later[turn, place]]
            for i in range(6):
                for j in range(6):
                    block[i, j] = 0.0
        for i in range(6):
            system.values[turn, i] = 0.0


@helper
def solve_blocks(system: Record, size: int) -> None:
    """Turns `values` into the solution, and the blocks into their factor."""
    blocks, values = system.blocks, system.values
    for turn in range(size):
        pivot, later = blocks[turn, turn], system.later[turn]
        _factorise(pivot)
        _divide(values[turn], pivot)
        for place in range(system.later_count[turn]):
            row = later[place]
            for i in range(6):
                _divide(blocks[turn, row, i], pivot)
            _take_products(values[row], six(values[turn]), blocks[turn, row])
            for earlier in range(place + 1):
                low, high = min(row, later[earlier]), max(row, later[earlier])
                for i in range(6):
                    _take_products(
                        blocks[low, high, i], six(blocks[turn, high, i]), blocks[turn, low]
                    )
    for turn in range(size - 1, -1, -1):
        own, pivot = values[turn], blocks[turn, turn]
        for place in range(system.later_count[turn]):
            row = system.later[turn, place]
            for i in range(6):
                known = values[row, i]
                for j in range(6):
                    own[j] -= blocks[turn, row, i, j] * known
        for i in range(5, -1, -1):
            own[i] *= pivot[i, i]
            for j in range(i):
                own[j] -= pivot[i, j] * own[i]


@inlined
def six(row: Floats) -> Six:
    return row[0], row[1], row[2], row[3], row[4], row[5]


@inlined
def _factorise(block: Floats) -> None:
    """Leaves the reciprocals of the factor's diagonal, so that nothing else need divide."""
    for j in range(6):
        block[j, j] = 1.0 / math.sqrt(max(block[j, j], 1e-300))
        for i in range(j + 1, 6):
            block[i, j] *= block[j, j]
            for k in range(j + 1, i + 1):
                block[i, k] -= block[i, j] * block[k, j]


@inlined
def _divide(row: Floats, factor: Floats) -> None:
    """Forward substitution."""
    a = row[0] * factor[0, 0]
    b = (row[1] - a * factor[1, 0]) * factor[1, 1]
    c = (row[2] - a * factor[2, 0] - b * factor[2, 1]) * factor[2, 2]
    d = (row[3] - a * factor[3, 0] - b * factor[3, 1] - c * factor[3, 2]) * factor[3, 3]
    e = row[4] - a * factor[4, 0] - b * factor[4, 1] - c * factor[4, 2] - d * factor[4, 3]
    e *= factor[4, 4]
    f = row[5] - a * factor[5, 0] - b * factor[5, 1] - c * factor[5, 2] - d * factor[5, 3]
    f = (f - e * factor[5, 4]) * factor[5, 5]
    row[0], row[1], row[2], row[3], row[4], row[5] = a, b, c, d, e, f


@inlined
def _take_products(row: Floats, a: Six, block: Floats) -> None:
    """Subtracts `block` times `a`."""
    for i in range(6):
        b = six(block[i])
        row[i] -= dot(a[:3], b[:3]) + dot(a[3:], b[3:])
