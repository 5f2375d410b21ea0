"""Equation 2's weights. Ours: counts are damped by their logarithm, and idf is smoothed so that none is zero."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Array, Matrix


def idf(counts: Matrix) -> Array:
    documents, terms = counts.shape
    return np.asarray(1 + np.log((1 + documents) / (1 + np.bincount(counts.indices, minlength=terms))), np.float32)


def vectors(counts: Matrix, idf: Array) -> Matrix:
    """The rows' tf-idf vectors, of length 1."""
    return scaled(with_values(counts, (1 + np.log(counts.data)) * idf[counts.indices]), norm=2)


def scaled(matrix: Matrix, norm: int) -> Matrix:
    """Each row of positive values divided by its sum (norm 1) or its length (norm 2)."""
    row = rows_of(matrix)
    return with_values(matrix, matrix.data / (np.bincount(row, matrix.data**norm) ** (1 / norm))[row])


def rows_of(matrix: Matrix) -> Array:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def with_values(matrix: Matrix, values: Array) -> Matrix:
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)
