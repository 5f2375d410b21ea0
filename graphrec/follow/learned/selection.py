"""Picking the largest few of many scores, and ordering those few."""

import numpy as np

from graphrec.arrays import Array
from graphrec.kernel import kernel


@kernel
def best_places(scores: Array, k: int, places: Array) -> int:
    """Put the positions of the k largest positive float32 scores in `places`, which has room for k + 1. Says how many.

    Positive floats are ordered as their bits are, and counting is vectorised, so it bisects for the threshold.
    """
    bits = scores.view(np.int32)
    low = high = np.int32(0)
    if _above(bits, low) > k:
        high = bits.max()
        while high - low > 1:
            middle = np.int32(low + (high - low) // 2 if low else max(high - (1 << 25), high // 2))
            count = _above(bits, middle)
            if count <= k:
                high = middle
            if count >= k:
                low = middle
    found = 0
    for i in range(len(bits)):
        places[found] = i
        found += bits[i] > high
    if low < high:
        for i in range(len(bits)):
            if bits[i] == high and found < k:
                places[found] = i
                found += 1
    return found


@kernel
def in_order(values: Array) -> Array:
    """The positions that sort a few values. Counting is vectorised, and compiles far sooner than a sort."""
    order = np.empty(len(values), np.uint32)
    for i in range(len(values)):
        below = np.int32(0)
        for j in range(len(values)):
            below = np.int32(below + ((values[j] < values[i]) | ((values[j] == values[i]) & (j < i))))
        order[below] = i
    return order


@kernel
def _above(bits: Array, threshold: np.int32) -> int:
    count = np.int32(0)
    for i in range(len(bits)):
        count = np.int32(count + (bits[i] > threshold))
    return int(count)
