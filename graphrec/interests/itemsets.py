"""Apriori, a whole level at a time, on one bit for each basket."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Array, Matrix, places_in_runs

_MOST_ITEMSETS = 1_000_000
_MOST_CANDIDATES = 30_000_000
_WORDS_AT_ONCE = 1 << 17


class TooManyError(Exception):
    """The thresholds let through more than fits in memory."""


@dataclass(frozen=True)
class Level:
    """The frequent itemsets of one size, in lexical order."""

    items: Array
    counts: Array
    subsets: Array
    """Entry (i, j) is the row, in the level below, of itemset i without its item j."""


def frequent_itemsets(baskets: Matrix, least: int, most: int = _MOST_ITEMSETS) -> Iterator[Level]:
    """The sets of 1, 2, 3... columns that at least `least` baskets hold. Raises TooManyError beyond `most` sets."""
    counts = np.bincount(baskets.indices, minlength=baskets.shape[1])
    frequent = np.flatnonzero(counts >= least)
    frequent = frequent[np.argsort(counts[frequent], kind="stable")]  # rare items first gives the fewest candidates
    held = baskets[:, frequent].astype(np.int32)
    yield Level(frequent[:, None], counts[frequent], np.zeros((len(frequent), 1), np.intp))
    level, bits = _pairs(held, least, most), None
    while len(level.counts):
        yield Level(frequent[level.items], level.counts, level.subsets)
        bits = _bits(held) if bits is None else bits
        most -= len(level.counts)
        level = _next(level, bits, least, most)


def _pairs(held: Matrix, least: int, most: int) -> Level:
    by_item, parts = held.T.tocsr(), [np.empty((3, 0), np.intp)]
    step = max(1, _MOST_CANDIDATES // 8 // max(1, held.shape[1]))
    for start in range(0, held.shape[1], step):
        both = (by_item[start : start + step] @ held).sorted_indices().tocoo()
        kept = (both.row + start < both.col) & (both.data >= least)
        parts.append(np.stack([both.row[kept] + start, both.col[kept], both.data[kept]]))
        if (most := most - int(kept.sum())) < 0:
            raise TooManyError
    table = np.concatenate(parts, axis=1).T
    return Level(table[:, :2], table[:, 2], table[:, 1::-1])


def _bits(held: Matrix) -> Array:
    """For each item, one bit for each basket that is large enough to hold a set of three."""
    large = held[np.flatnonzero(np.diff(held.indptr) >= 3)].tocoo()
    bits = np.zeros((held.shape[1], large.shape[0] // 64 + 1), np.uint64)
    np.bitwise_or.at(bits, (large.col, large.row >> 6), np.uint64(1) << (large.row & 63).astype(np.uint64))
    return bits


def _next(level: Level, bits: Array, least: int, most: int) -> Level:
    """Join each itemset with the later ones that differ only in their last item, and count the possible ones."""
    prefix, last = level.subsets[:, -1], level.items[:, -1]
    later = np.searchsorted(prefix, prefix, side="right") - np.arange(len(prefix)) - 1
    if later.sum() > _MOST_CANDIDATES:
        raise TooManyError
    keys, size = prefix * len(bits) + last, level.items.shape[1]
    step = max(1, _WORDS_AT_ONCE // bits.shape[1])
    bounds = np.flatnonzero(np.diff(np.cumsum(later) // step, prepend=-1)).tolist()
    parts = []
    for start, end in zip(bounds, [*bounds[1:], len(later)], strict=True):
        left = np.repeat(np.arange(start, end), later[start:end])
        right = left + 1 + places_in_runs(left)
        wanted = level.subsets[left, :-1] * len(bits) + last[right, None]
        others = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        possible = np.flatnonzero((keys[others] == wanted).all(axis=1))
        left, right, others = left[possible], right[possible], others[possible]
        shared = np.bitwise_and.reduce(bits[level.items[start:end].T])[left - start]
        shared &= bits[last[right]]
        counts = np.bitwise_count(shared).sum(axis=1, dtype=np.int32)
        parts.append(np.column_stack([others, right, left, counts])[counts >= least])
        if (most := most - len(parts[-1])) < 0:
            raise TooManyError
    table = np.concatenate(parts)
    items = np.column_stack([level.items[table[:, size]], last[table[:, size - 1]]])
    return Level(items, table[:, -1], table[:, :-1])
