"""Blocks of accounts that lie close together in the graph, so that a block's work shares its data."""

import numpy as np

from graphrec.arrays import Array
from graphrec.kernel import kernel
from graphrec.network import Network

_ROUNDS = 3


def regional_blocks(network: Network, accounts: Array, size: int) -> list[Array]:
    """The accounts in ascending blocks of at most `size`."""
    if len(accounts) <= size:
        return [np.sort(accounts)] if len(accounts) else []
    out, back = network.links, network.backlinks
    label = _propagate_labels(out.indptr, out.indices, back.indptr, back.indices)
    ordered = accounts[np.lexsort((accounts, label[accounts]))]
    return [np.sort(ordered[start : start + size]) for start in range(0, len(ordered), size)]


@kernel
def _propagate_labels(out_start: Array, followees: Array, in_start: Array, followers: Array) -> Array:
    """Each account takes the label that most of its neighbours have, a few times over."""
    n = len(out_start) - 1
    label, votes = np.arange(n), np.zeros(n, np.int32)
    for step in range(_ROUNDS * n):
        u = step % n
        sides = (followees[out_start[u] : out_start[u + 1]], followers[in_start[u] : in_start[u + 1]])
        best, most = label[u], 0
        for side in sides:
            for v in side:
                votes[label[v]] += 1
                if votes[label[v]] > most:
                    best, most = label[v], votes[label[v]]
        for side in sides:
            for v in side:
                votes[label[v]] = 0
        label[u] = best
    return label
