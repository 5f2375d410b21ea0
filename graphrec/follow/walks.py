"""Parts of a product of sparse matrices: the best entries of each row, or the entries of given pairs."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.kernel import kernel
from graphrec.selection import best_places

Rows = tuple[Array, Array, Array]
"""A sparse matrix as kernels take it: indptr, indices and data."""
_SEARCH_STEPS = 16


def as_rows(table: Matrix) -> Rows:
    indptr, indices = (part.astype(np.int32, copy=False) for part in (table.indptr, table.indices))
    return indptr, indices, table.data.astype(np.float32, copy=False)


def row_sizes(table: Matrix) -> Array:
    return np.diff(table.indptr)


def scaled(table: Matrix, rows: Array | None = None, columns: Array | None = None) -> Matrix:
    """The matrix with a factor on each row, each column or both."""
    data = table.data if columns is None else table.data * columns.astype(np.float32)[table.indices]
    data = data if rows is None else data * np.repeat(rows.astype(np.float32), row_sizes(table))
    return csr_array((data, table.indices, table.indptr), shape=table.shape)


def strongest(table: Matrix, most: int, merit: Array | None = None) -> Matrix:
    """At most `most` entries a row: the largest, or those of the columns with most merit. This keeps hubs cheap."""
    if row_sizes(table).max(initial=0) <= most:
        return table
    keep = _keep_largest(as_rows(table)[0], table.data if merit is None else merit.astype("f4")[table.indices], most)
    indptr = np.append(0, keep.cumsum(dtype=np.int32))[table.indptr].astype(np.int32)
    return csr_array((table.data[keep], table.indices[keep], indptr), shape=table.shape)


def best_products(left: Matrix, right: Matrix, k: int, excluded: Matrix | None = None) -> Matrix:
    """The k largest positive entries in each row of `left @ right`, apart from the entries of `excluded`."""
    shape = left.shape[0], right.shape[1]
    barred = as_rows(matrix(Pairs.union(), shape) if excluded is None else excluded)
    indptr, indices, data = _best_products(as_rows(left), as_rows(right), barred, shape[1], k)
    best: Matrix = csr_array((data, indices, indptr), shape=shape)
    best.sort_indices()
    return best


def dots(left: Matrix, right: Matrix, pairs: Pairs) -> Array:
    """`left[source] · right[target]` for pairs grouped by source. Both matrices have sorted indices."""
    source, target = pairs.source.astype(np.int32), pairs.target.astype(np.int32)
    return _dots(as_rows(left), as_rows(right), left.shape[1], source, target)


@kernel
def _dots(left: Rows, right: Rows, columns: int, source: Array, target: Array) -> Array:
    products, dense = np.zeros(len(source)), np.zeros(columns, np.float32)
    for p in range(len(source)):
        u, v = source[p], target[p]
        first, last, start, end = left[0][u], left[0][u + 1], right[0][v], right[0][v + 1]
        if p == 0 or source[p - 1] != u:
            for i in range(first, last):
                dense[left[1][i]] = left[2][i]
        total = 0.0
        if end - start <= _SEARCH_STEPS * (last - first):
            for j in range(start, end):
                total += np.float64(right[2][np.uint32(j)]) * dense[np.uint32(right[1][np.uint32(j)])]
        else:  # a hub's row is searched, never walked
            for i in range(first, last):
                low, high = start, end
                while high - low > 1:
                    middle = low + (high - low) // 2
                    low, high = (middle, high) if right[1][middle] <= left[1][i] else (low, middle)
                total += np.float64(right[2][low]) * left[2][i] * (right[1][low] == left[1][i])
        products[p] = total
        if p + 1 == len(source) or source[p + 1] != u:
            for i in range(first, last):
                dense[left[1][i]] = 0
    return products


@kernel
def _best_products(left: Rows, right: Rows, excluded: Rows, columns: int, k: int) -> Rows:
    rows = len(left[0]) - 1
    indptr, indices, data = np.zeros(rows + 1, np.int32), np.empty(rows * k, np.int32), np.empty(rows * k, np.float32)
    dense, sums = np.zeros(columns, np.float32), np.empty(columns, np.float32)
    touched, places = np.empty(columns + 1, np.uint32), np.empty(k + 1, np.uint32)
    for row in range(rows):
        size, found = 0, indptr[row]
        for i in range(left[0][row], left[0][row + 1]):
            x, factor = left[1][i], left[2][i]
            for j in range(right[0][x], right[0][x + 1]):
                column, step = np.uint32(right[1][np.uint32(j)]), factor * right[2][np.uint32(j)]
                touched[np.uint32(size)] = column
                size += (dense[column] == 0) & (step > 0)
                dense[column] += step
        for i in range(excluded[0][row], excluded[0][row + 1]):
            dense[excluded[1][i]] = 0
        for i in range(size):
            sums[i], dense[touched[i]] = dense[touched[i]], 0
        for i in places[: best_places(sums[:size], k, places)]:
            indices[found], data[found] = touched[i], sums[i]
            found += 1
        indptr[row + 1] = found
    return indptr, indices[: indptr[rows]], data[: indptr[rows]]


@kernel
def _keep_largest(indptr: Array, values: Array, k: int) -> Array:
    keep, places = np.ones(len(values), np.bool_), np.empty(k + 1, np.uint32)
    for row in range(len(indptr) - 1):
        first, last = indptr[row], indptr[row + 1]
        if last - first > k:
            keep[first:last] = False
            for i in places[: best_places(values[first:last], k, places)]:
                keep[first + i] = True
    return keep
