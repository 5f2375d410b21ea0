"""The sums behind the three cosines.

C counts each account's terms, and E, the terms of its followees, is the sum of their rows of C. E is nearly dense, so
it is only ever built for a few accounts at a time. These share one pass over each followee, which keeps hubs cheap.
"""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.walks import Rows
from graphrec.kernel import kernel, lean_kernel, whole
from graphrec.lanes import LANES, filled, load, slot_of, store, zero_rows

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


class _Rows(NamedTuple):
    """Lanes for only those terms, or accounts, that a batch touches, which keeps them in the cache."""

    row: Array
    """Of each term or account; 0 is none."""
    owner: Array
    lanes: Array

    @classmethod
    def of(cls, size: int) -> _Rows:
        return cls(np.zeros(size, np.uint32), np.empty(size + 2, np.uint32), zero_rows(size + 1))


def followee_term_products(
    links: Rows, members: Rows, counts: Rows, weight: Array, source: Array, target: Array
) -> Array:
    """For pairs (u, v) grouped by source: the sum of E_u·C_y over the `members` y of v, and E_u·E_u.

    With the links as members, the first is E_u·E_v. Each term counts with its weight.
    """
    products, lanes = np.zeros((len(source), 2)), np.empty(len(source), np.uint8)
    terms, accounts = _Rows.of(len(weight)), _Rows.of(len(counts[0]) - 1)
    _products(links, members, counts, weight, source, target, terms, accounts, lanes, np.empty(LANES), products)
    return products


@lean_kernel
def _products(
    links: Rows,
    members: Rows,
    counts: Rows,
    weight: Array,
    source: Array,
    target: Array,
    terms: _Rows,
    accounts: _Rows,
    lanes: Array,
    squares: Array,
    products: Array,
) -> None:
    spread, sums = terms.lanes, accounts.lanes
    start = end = 0
    while start < len(source):
        lane, seen = -1, whole(0)
        while end < len(source):
            u = source[end]
            if end == start or u != source[end - 1]:
                if lane == LANES - 1:
                    break
                lane, known = lane + 1, seen
                seen = _visit(links, u, accounts, seen)
                for i in range(known + 1, seen + 1):
                    store(sums[i], 0)
                for i in range(links[0][u], links[0][u + 1]):
                    sums[accounts.row[links[1][i]], lane] = 1
            lanes[end] = lane
            end += 1
        size = _add_rows(counts, accounts, seen, terms)
        squares[:] = 0
        for i in range(1, size + 1):
            factor = weight[terms.owner[i]]
            for j in range(len(squares)):
                squares[j] += np.float64(spread[i, j]) ** 2 * factor
            store(spread[i], load(spread[i]) * factor)
        _forget(accounts, seen)

        seen = whole(0)
        for p in range(start, end):
            seen = _visit(members, target[p], accounts, seen)
        _multiply_rows(counts, accounts, seen, terms)
        for p in range(start, end):
            total, column = 0.0, lanes[p]
            for i in range(np.uint32(members[0][target[p]]), np.uint32(members[0][target[p] + 1])):
                total += sums[accounts.row[np.uint32(members[1][i])], column]
            products[p, 0], products[p, 1] = total, squares[column]
        _forget(accounts, seen)
        _forget(terms, size)
        for i in range(1, size + 1):
            store(spread[i], 0)
        start = end


@lean_kernel
def _visit(table: Rows, row: int, accounts: _Rows, seen: int) -> int:
    for i in range(np.uint32(table[0][row]), np.uint32(table[0][row + 1])):
        _, seen = slot_of(accounts.row, accounts.owner, np.uint32(table[1][i]), seen)
    return seen


@lean_kernel
def _forget(rows: _Rows, seen: int) -> None:
    for i in range(1, seen + 1):
        rows.row[rows.owner[i]] = 0


@lean_kernel
def _add_rows(counts: Rows, accounts: _Rows, seen: int, terms: _Rows) -> int:
    """Add these accounts' terms to the lanes that follow them. Returns how many terms that makes."""
    size = whole(0)
    for i in range(1, seen + 1):
        y, followed = accounts.owner[i], load(accounts.lanes[i])
        for k in range(np.uint32(counts[0][y]), np.uint32(counts[0][y + 1])):
            row, size = slot_of(terms.row, terms.owner, np.uint32(counts[1][k]), size)
            store(terms.lanes[row], load(terms.lanes[row]) + followed * counts[2][k])
    return size


@lean_kernel
def _multiply_rows(counts: Rows, accounts: _Rows, seen: int, terms: _Rows) -> None:
    """Each account's row becomes the product of its terms with each lane."""
    for i in range(1, seen + 1):
        y, product = accounts.owner[i], filled(0)
        for k in range(np.uint32(counts[0][y]), np.uint32(counts[0][y + 1])):
            product += load(terms.lanes[terms.row[np.uint32(counts[1][k])]]) * counts[2][k]
        store(accounts.lanes[i], product)
