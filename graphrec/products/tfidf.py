"""Equation 2's weights. Ours: counts are damped by their logarithm, and idf is smoothed so that none is zero."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Array, Matrix, rows_of, with_values


def counted(rows: Array, columns: Array, shape: tuple[int, int]) -> Matrix:
    """How often each row holds each column: what `arrays.matrix` gives, sooner for the few rows of a request."""
    keys, counts = np.unique(rows.astype(np.int64) << 32 | columns, return_counts=True)
    starts = np.searchsorted(keys, np.arange(shape[0] + 1) << 32).astype(np.int32)
    return csr_array((counts.astype(np.float32), keys.astype(np.int32), starts), shape)


def idf(counts: Matrix) -> Array:
    documents, terms = counts.shape
    return np.asarray(1 + np.log((1 + documents) / (1 + np.bincount(counts.indices, minlength=terms))), np.float32)


def weights(counts: Matrix, idf: Array) -> Array:
    """The tf-idf of each stored count."""
    return np.asarray((1 + np.log(counts.data)) * idf[counts.indices])


def vectors(counts: Matrix, idf: Array) -> Matrix:
    """The rows' tf-idf vectors, of length 1."""
    return scaled(with_values(counts, weights(counts, idf)), norm=2)


def scaled(matrix: Matrix, norm: int) -> Matrix:
    """Each row of positive values divided by its sum (norm 1) or its length (norm 2)."""
    row = rows_of(matrix)
    return with_values(matrix, matrix.data / (np.bincount(row, matrix.data**norm) ** (1 / norm))[row])


def product(rows: Matrix, table: Matrix) -> Array:
    """`rows @ table` as a dense array. Summing straight into it is quicker than a sparse product."""
    terms = table[rows.indices]
    terms.data *= np.repeat(rows.data, np.diff(terms.indptr))
    return csr_array((terms.data, terms.indices, terms.indptr[rows.indptr]), (rows.shape[0], table.shape[1])).toarray()
