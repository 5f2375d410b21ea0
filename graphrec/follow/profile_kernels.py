"""The sums behind the three cosines.

C counts each account's terms, and E, the terms of its followees, is the sum of their rows of C. E is nearly dense, so
it is only ever built for the accounts at hand. Pairs come grouped by source.
"""

import numpy as np

from graphrec.arrays import Array
from graphrec.kernel import kernel
from graphrec.lanes import LANES, add_scaled

Rows = tuple[Array, Array, Array]


@kernel
def followee_term_frequencies(links: Rows, counts: Rows, terms: int) -> Array:
    """For each term, the number of accounts with a followee who uses it."""
    frequency = np.zeros(terms, np.int32)
    last = np.full(terms, -1, np.int32)
    for u in range(len(links[0]) - 1):
        for y in links[1][links[0][u] : links[0][u + 1]]:
            for k in range(counts[0][y], counts[0][y + 1]):
                t = np.uint32(counts[1][np.uint32(k)])
                frequency[t] += last[t] != u
                last[t] = u
    return frequency


@kernel
def row_products(rows: Rows, weight: Array, source: Array, target: Array) -> Array:
    """For each pair of rows (u, v): u·v, u·u and v·v, each column counted with its weight."""
    indptr, indices, data = rows
    products = np.zeros((len(source), 3))
    dense = np.zeros(len(weight), np.float32)
    square = 0.0
    for p in range(len(source)):
        u, v = source[p], target[p]
        if p == 0 or source[p - 1] != u:
            square = 0.0
            for k in range(indptr[u], indptr[u + 1]):
                dense[indices[k]] = data[k]
                square += np.float64(data[k]) ** 2 * weight[indices[k]]
        dot = other = 0.0
        for k in range(indptr[v], indptr[v + 1]):
            t, count = np.uint32(indices[np.uint32(k)]), np.float64(data[np.uint32(k)])
            dot += count * weight[t] * dense[t]
            other += count * weight[t] * count
        products[p, 0], products[p, 1], products[p, 2] = dot, square, other
        if p + 1 == len(source) or source[p + 1] != u:
            for k in range(indptr[u], indptr[u + 1]):
                dense[indices[k]] = 0
    return products


@kernel
def followee_and_own_products(links: Rows, counts: Rows, weight: Array, source: Array, target: Array) -> Array:
    """For each pair (u, v): E_u·C_v, E_u·E_u and C_v·C_v, each term counted with its weight."""
    indptr, indices, data = counts
    products = np.zeros((len(source), 3))
    dense = np.zeros(len(weight), np.float32)
    touched = np.empty(len(weight) + 1, np.uint32)
    size, square = 0, 0.0
    for p in range(len(source)):
        u, v = source[p], target[p]
        if p == 0 or source[p - 1] != u:
            for i in range(size):
                dense[touched[i]] = 0
            size, square = 0, 0.0
            for y in links[1][links[0][u] : links[0][u + 1]]:
                for k in range(indptr[y], indptr[y + 1]):
                    t = np.uint32(indices[np.uint32(k)])
                    touched[np.uint32(size)] = t
                    size += dense[t] == 0
                    dense[t] += data[np.uint32(k)]
            for i in range(size):
                square += np.float64(dense[touched[i]]) ** 2 * weight[touched[i]]
        dot = other = 0.0
        for k in range(indptr[v], indptr[v + 1]):
            t, count = np.uint32(indices[np.uint32(k)]), np.float64(data[np.uint32(k)])
            dot += count * weight[t] * dense[t]
            other += count * weight[t] * count
        products[p, 0], products[p, 1], products[p, 2] = dot, square, other
    return products


@kernel
def followee_term_products(links: Rows, counts: Rows, weight: Array, source: Array, target: Array) -> Array:
    """E_u·E_v for each pair, as the sum of E_u·C_y over v's followees y. Each y is visited once for 16 sources."""
    indptr, indices, data = counts
    accounts = len(indptr) - 1
    products = np.zeros(len(source))
    # Only the terms and accounts that a batch touches get a row, which keeps it in the cache. Row 0 means none.
    term_row, terms = np.zeros(len(weight), np.uint32), np.empty(len(weight) + 1, np.uint32)
    account_row, visited = np.zeros(accounts, np.uint32), np.empty(accounts + 1, np.uint32)
    spread = np.empty((len(weight) + 1, LANES), np.float32)
    sums = np.empty((accounts + 1, LANES), np.float32)
    partial = np.empty((4, LANES), np.float32)  # four sums at a time, so that no addition waits for the last
    spread[0] = 0
    start = 0
    while start < len(source):
        end, lane, seen = start, 0, 0
        while end < len(source) and lane < LANES:
            u = source[end]
            for y in links[1][links[0][u] : links[0][u + 1]]:
                if account_row[y] == 0:
                    seen += 1
                    account_row[y], visited[seen] = seen, y
                    sums[seen] = 0
                sums[account_row[y], lane] = 1
            while end < len(source) and source[end] == u:
                end += 1
            lane += 1
        size = 0
        for i in range(1, seen + 1):
            y = visited[i]
            account_row[y] = 0
            for k in range(indptr[y], indptr[y + 1]):
                t = np.uint32(indices[np.uint32(k)])
                if term_row[t] == 0:
                    size += 1
                    term_row[t], terms[size] = size, t
                    spread[size] = 0
                add_scaled(spread, term_row[t], sums, i, data[np.uint32(k)])
        for i in range(1, size + 1):
            for j in range(LANES):
                spread[i, j] *= weight[terms[i]]

        lane = seen = 0
        for p in range(start, end):
            lane += p > start and source[p] != source[p - 1]
            v, total = target[p], 0.0
            for y in links[1][links[0][v] : links[0][v + 1]]:
                if account_row[y] == 0:
                    seen += 1
                    account_row[y], visited[seen] = seen, y
                    partial[:] = 0
                    for k in range(indptr[y], indptr[y + 1]):
                        row = term_row[np.uint32(indices[np.uint32(k)])]
                        add_scaled(partial, k & 3, spread, row, data[np.uint32(k)])
                    for j in range(LANES):
                        sums[seen, j] = partial[0, j] + partial[1, j] + partial[2, j] + partial[3, j]
                total += sums[account_row[y], lane]
            products[p] = total
        for i in range(1, seen + 1):
            account_row[visited[i]] = 0
        for i in range(1, size + 1):
            term_row[terms[i]] = 0
        start = end
    return products
