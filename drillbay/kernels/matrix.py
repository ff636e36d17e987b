"""Small symmetric systems, solved in place and with the same bits on every machine.

`first` gives, for each row of the lower triangle, the column before which it is all zeros.
"""

import math

import numpy as np

from drillbay.kernels.jit import Floats, Rows, helper

FULL = np.zeros(32, np.int64)
"""`first` for a small matrix with no such zeros."""


@helper
def factorise(matrix: Floats, size: int, first: Rows) -> None:
    """Replaces the lower triangle of a positive definite matrix with its Cholesky factor."""
    for row in range(size):
        for column in range(first[row], row + 1):
            rest = matrix[row, column]
            for k in range(max(first[row], first[column]), column):
                rest -= matrix[row, k] * matrix[column, k]
            if column == row:
                matrix[row, row] = math.sqrt(max(rest, 1e-300))
            else:
                matrix[row, column] = rest / matrix[column, column]


@helper
def substitute(factor: Floats, size: int, first: Rows, values: Floats) -> None:
    """Turns a right-hand side into the solution."""
    for row in range(size):
        for k in range(first[row], row):
            values[row] -= factor[row, k] * values[k]
        values[row] /= factor[row, row]
    for row in range(size - 1, -1, -1):
        values[row] /= factor[row, row]
        for k in range(first[row], row):
            values[k] -= factor[row, k] * values[row]
