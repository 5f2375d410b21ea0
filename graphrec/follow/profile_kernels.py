"""The sums behind the three cosines.

C counts each account's terms, and E, the terms of its followees, is the sum of their rows of C. E is nearly dense, so
it is only ever built for a few accounts at a time. These share one pass over each followee, which keeps hubs cheap.
"""

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.walks import Rows
from graphrec.kernel import kernel
from graphrec.lanes import LANES, add_scaled

_ONE = np.uint64(1)


@kernel
def followee_term_frequencies(links: Rows, counts: Rows, terms: int) -> Array:
    """For each term, the number of accounts with a followee who uses it. A bit stands for each of 64 accounts."""
    accounts = len(links[0]) - 1
    frequency, readers, followers = np.zeros(terms, np.int32), np.zeros(terms, np.uint64), np.zeros(accounts, np.uint64)
    touched = np.empty(terms + 1, np.uint32)
    for first in range(0, accounts, 64):
        last, size = min(first + 64, accounts), 0
        for u in range(first, last):
            for i in range(links[0][u], links[0][u + 1]):
                followers[links[1][i]] |= _ONE << np.uint64(u - first)
        for i in range(links[0][first], links[0][last]):
            y = links[1][i]
            bits, followers[y] = followers[y], 0
            for k in range(counts[0][y], counts[0][y + 1] if bits else 0):
                t = np.uint32(counts[1][np.uint32(k)])
                touched[np.uint32(size)] = t
                size += readers[t] == 0
                readers[t] |= bits
        for i in range(size):
            t, count = touched[i], 0
            bits, readers[t] = readers[t], 0
            while bits:
                bits, count = bits & (bits - _ONE), count + 1
            frequency[t] += count
    return frequency


@kernel
def followee_term_products(
    links: Rows, members: Rows, counts: Rows, weight: Array, source: Array, target: Array
) -> Array:
    """For pairs (u, v) grouped by source: the sum of E_u·C_y over the `members` y of v, and E_u·E_u.

    With the links as members, the first is E_u·E_v. Each term counts with its weight.
    """
    accounts, products = len(counts[0]) - 1, np.zeros((len(source), 2))
    # Only the terms and accounts that a batch touches get a row, which keeps it in the cache. Row 0 means none.
    term_row, terms = np.zeros(len(weight), np.uint32), np.empty(len(weight) + 1, np.uint32)
    account_row, visited = np.zeros(accounts, np.uint32), np.empty(accounts + 2, np.uint32)
    spread, sums = _lanes(len(weight) + 1), _lanes(accounts + 1)
    lanes, squares = np.empty(len(source), np.uint8), np.empty(LANES)
    spread[0] = 0
    start = end = 0
    while start < len(source):
        lane, seen = -1, 0
        while end < len(source):
            u = source[end]
            if end == start or u != source[end - 1]:
                if lane == LANES - 1:
                    break
                lane, known = lane + 1, seen
                seen = _visit(links, u, account_row, visited, seen)
                sums[known + 1 : seen + 1] = 0
                for i in range(links[0][u], links[0][u + 1]):
                    sums[account_row[links[1][i]], lane] = 1
            lanes[end] = lane
            end += 1
        size = _add_rows(counts, visited[1 : seen + 1], sums, term_row, terms, spread)
        squares[:] = 0
        for i in range(1, size + 1):
            factor = weight[terms[i]]
            for j in range(LANES):
                squares[j] += np.float64(spread[i, j]) ** 2 * factor
                spread[i, j] *= factor
        _forget(account_row, visited, seen)

        seen = 0
        for p in range(start, end):
            seen = _visit(members, target[p], account_row, visited, seen)
        _multiply_rows(counts, visited[1 : seen + 1], spread, term_row, sums)
        for p in range(start, end):
            total, column = 0.0, lanes[p]
            for i in range(members[0][target[p]], members[0][target[p] + 1]):
                total += sums[account_row[np.uint32(members[1][np.uint32(i)])], column]
            products[p, 0], products[p, 1] = total, squares[column]
        _forget(account_row, visited, seen)
        _forget(term_row, terms, size)
        start = end
    return products


@kernel
def _lanes(rows: int) -> Array:
    """Uncleared rows that each fill one line of the cache."""
    memory = np.empty((rows + 1) * LANES, np.float32)
    start = -np.int64(memory.ctypes.data) // 4 % LANES
    return memory[start : start + rows * LANES].reshape((rows, LANES))


@kernel
def _visit(rows: Rows, row: int, place: Array, visited: Array, seen: int) -> int:
    """Give each of the row's columns a place, from `seen + 1` on, unless it has one."""
    for i in range(rows[0][row], rows[0][row + 1]):
        column = np.uint32(rows[1][np.uint32(i)])
        new = place[column] == 0
        visited[np.uint32(seen + 1)] = column
        seen += new
        place[column] += new * seen
    return seen


@kernel
def _forget(place: Array, visited: Array, seen: int) -> None:
    for i in range(1, seen + 1):
        place[visited[i]] = 0


@kernel
def _add_rows(counts: Rows, accounts: Array, followed: Array, term_row: Array, terms: Array, spread: Array) -> int:
    """Add these accounts' terms to the lanes that follow them. Returns how many terms that makes."""
    size = 0
    for i, y in enumerate(accounts):
        for k in range(counts[0][y], counts[0][y + 1]):
            t = np.uint32(counts[1][np.uint32(k)])
            if term_row[t] == 0:
                size += 1
                term_row[t], terms[size] = size, t
                spread[size] = 0
            add_scaled(spread, term_row[t], followed, i + 1, counts[2][np.uint32(k)])
    return size


@kernel
def _multiply_rows(counts: Rows, accounts: Array, spread: Array, term_row: Array, sums: Array) -> None:
    """Row i + 1 of `sums` becomes the product of account i's terms with each lane."""
    indptr, indices, data = counts
    total = np.empty((1, LANES), np.float32)
    for i, y in enumerate(accounts):
        for j in range(LANES):
            total[0, j] = 0
        for k in range(indptr[y], indptr[y + 1]):
            add_scaled(total, 0, spread, term_row[np.uint32(indices[np.uint32(k)])], data[np.uint32(k)])
        for j in range(LANES):
            sums[i + 1, j] = total[0, j]
