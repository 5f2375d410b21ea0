"""The array types that scorers exchange."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

lazy from graphrec.selection import best_of_runs  # commands that only read stored results load no compiler

type Array = NDArray[Any]
type Matrix = csr_array[Any, tuple[int, int]]
type Model = dict[str, Array]
"""What fitting leaves behind: plain named arrays, which Neo4j can store without pickle."""


@dataclass(frozen=True)
class Pairs:
    """Ordered pairs of accounts, as row numbers of a network."""

    source: Array
    target: Array

    @classmethod
    def of_rows(cls, matrix: Matrix, accounts: Array) -> Self:
        """The entries in the given rows of a matrix, row after row."""
        rows = matrix[accounts]
        return cls(np.repeat(accounts, np.diff(rows.indptr)), rows.indices)

    @classmethod
    def of_keys(cls, keys: Array) -> Self:
        return cls((keys >> 32).astype(np.int32), (keys & 0xFFFFFFFF).astype(np.int32))

    @classmethod
    def union(cls, *parts: Pairs) -> Self:
        """Each pair once, sorted by source and then by target."""
        keys = np.sort(np.concatenate([np.empty(0, np.int64), *(part.keys for part in parts)]))
        return cls.of_keys(keys[np.diff(keys, prepend=-1) != 0])

    @property
    def keys(self) -> Array:
        """One integer a pair, which sorts as the pairs do."""
        return np.asarray(self.source.astype(np.int64) << 32 | self.target.astype(np.int64))

    def values(self, matrix: Matrix) -> Array:
        """The matrix's entry for each pair, 0 where it has none."""
        if not len(self) or not matrix.nnz:
            return np.zeros(len(self), matrix.dtype)
        return np.asarray(matrix[self.source, self.target])

    def best(self, weight: Array, k: int) -> Array:
        """The positions of each source's k heaviest pairs: by source, heaviest first, equal ones in given order."""
        order, places = np.argsort(self.source, kind="stable"), np.empty(len(self), np.uint64)
        count = best_of_runs(self.source[order].astype(np.int64), weight[order].astype(np.float64), k, places)
        return order[places[:count]]

    def __getitem__(self, index: Array | slice) -> Pairs:
        return Pairs(self.source[index], self.target[index])

    def __len__(self) -> int:
        return len(self.source)


def matrix(pairs: Pairs, shape: tuple[int, int], values: Array | None = None) -> Matrix:
    """A float32 matrix with sorted 32-bit indices. Repeated pairs add up; without values each counts 1."""
    data = np.ones(len(pairs), np.float32) if values is None else values.astype(np.float32)
    return csr_array((data, (pairs.source.astype(np.int32), pairs.target.astype(np.int32))), shape=shape)


def rows_of(table: Matrix) -> Array:
    """The row of each stored value."""
    return np.repeat(np.arange(table.shape[0], dtype=np.int32), np.diff(table.indptr))


def with_values(table: Matrix, values: Array) -> Matrix:
    return csr_array((values.astype(np.float32), table.indices, table.indptr), shape=table.shape)


def places_in_runs(ascending: Array) -> Array:
    """Each number's position among those equal to it."""
    return np.asarray(np.arange(len(ascending)) - np.searchsorted(ascending, ascending))


def scrambled(codes: Array) -> Array:
    """Each 64-bit number mixed into one that looks unrelated."""
    for _ in range(2):
        codes = (codes ^ codes >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return np.asarray(codes ^ codes >> np.uint64(29))
