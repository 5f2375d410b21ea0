"""Picking the largest few of many scores."""

import numpy as np

from graphrec.arrays import Array
from graphrec.kernel import lean_kernel


@lean_kernel
def best_places(scores: Array, k: int, places: Array) -> int:
    """Put the positions of the k largest positive float32 scores in `places`, which has room for k + 1. Says how many.

    Positive floats are ordered as their bits are, and counting is vectorised, so it bisects for the threshold.
    """
    bits = scores.view(np.int32)
    low = high = np.int32(0)
    if _above(bits, low) > k:
        for i in range(len(bits)):
            high = max(high, bits[i])
        while high - low > 1:
            middle = np.int32(low + (high - low) // 2 if low else max(high - (1 << 25), high // 2))
            count = _above(bits, middle)
            if count <= k:
                high = middle
            if count >= k:
                low = middle
    found = 0
    for i in range(len(bits)):
        places[np.uint64(found)] = i
        found += bits[i] > high
    if low < high:
        for i in range(len(bits)):
            if bits[i] == high and found < k:
                places[found] = i
                found += 1
    return found


@lean_kernel
def best_of_runs(group: Array, weight: Array, k: int, places: Array) -> int:
    """For each run of one `group`, add its k heaviest positions to `places`, heaviest first. Says how many in all."""
    first = end = 0
    for i in range(len(group)):
        if i and group[i] != group[i - 1]:
            first = end
        if end - first < k:
            end += 1
        elif not k or weight[i] <= weight[places[end - 1]]:
            continue
        at = end - 1
        while at > first and weight[i] > weight[places[at - 1]]:
            places[at] = places[at - 1]
            at -= 1
        places[at] = i
    return end


@lean_kernel
def place_among(values: Array, i: int) -> int:
    """How many of a few values come before the i-th, largest first. Counting is vectorised, unlike a sort."""
    before = np.int32(0)
    for j in range(len(values)):
        before = np.int32(before + ((values[j] > values[i]) | ((values[j] == values[i]) & (j < i))))
    return int(before)


@lean_kernel
def _above(bits: Array, threshold: np.int32) -> int:
    count = np.int32(0)
    for i in range(len(bits)):
        count = np.int32(count + (bits[i] > threshold))
    return int(count)
