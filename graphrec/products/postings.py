"""The catalogue by term, in which a category is looked up without a pass over its products."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_array

from graphrec.arrays import Array, Matrix


class Postings:
    def __init__(self, vectors: Matrix) -> None:
        by_term = vectors.T.tocsr()
        self._size, self._values = np.int64(vectors.shape[0]), by_term.data
        self._keys = np.repeat(np.arange(by_term.shape[0]) * self._size, np.diff(by_term.indptr))
        self._keys += by_term.indices

    def dots(self, terms: Sequence[Array], values: Sequence[Array], products: range) -> Array:
        """Sparse vectors, given as their terms and values, by a range of products."""
        known, row = np.unique(np.concatenate(terms), return_inverse=True)
        dense = np.zeros((len(known), len(terms)), np.float32)
        dense[row, np.repeat(np.arange(len(terms)), list(map(len, terms)))] = np.concatenate(values)
        origins = known * self._size + products.start
        first = self._keys.searchsorted(origins)
        sizes = self._keys.searchsorted(origins + len(products)) - first
        at = ranges(first, sizes)
        held = self._values[at], self._keys[at] - np.repeat(origins, sizes), np.append(0, sizes.cumsum())
        return np.asarray(csc_array(held, shape=(len(products), len(known))) @ dense).T


def ranges(starts: Array, sizes: Array) -> Array:
    """The numbers of these ranges, one range after another."""
    return np.asarray(np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes))
