"""Small symmetric systems, solved in place and with the same bits on every machine."""

import math

from drillbay.kernels.jit import Floats, helper


@helper
def factorise(matrix: Floats, size: int) -> None:
    """Replaces the lower triangle of a positive definite matrix with its Cholesky factor."""
    for row in range(size):
        for column in range(row + 1):
            rest = matrix[row, column]
            for k in range(column):
                rest -= matrix[row, k] * matrix[column, k]
            if column == row:
                matrix[row, row] = math.sqrt(max(rest, 1e-300))
            else:
                matrix[row, column] = rest / matrix[column, column]


@helper
def substitute(factor: Floats, size: int, values: Floats) -> None:
    """Turns a right-hand side into the solution."""
    for row in range(size):
        for k in range(row):
            values[row] -= factor[row, k] * values[k]
        values[row] /= factor[row, row]
    for row in range(size - 1, -1, -1):
        for k in range(row + 1, size):
            values[row] -= factor[k, row] * values[k]
        values[row] /= factor[row, row]
