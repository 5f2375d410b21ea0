"""The resolution that suits a graph: the one whose communities describe a walk along its links most briefly."""

from collections.abc import Iterator

import numpy as np
from scipy.special import entr

from graphrec.arrays import Array, Matrix
from graphrec.communities.leiden import contracted, leiden

_SMALLEST_GROUP = 8
"""The finest resolution tried makes communities of about this many accounts."""
_COARSEST = 2**-4
_LEEWAY = 0.98
"""A resolution in use stays while it saves this share of what the best one does."""


def derive_resolution(graph: Matrix, links: Matrix, present: float | None = None) -> tuple[float, Array]:
    """The best resolution for the friendships in `graph`, judged on `links`, and rough communities at it.

    The friendships cannot judge themselves: only each account's strongest are kept, which makes every
    corner of a large group look like a group.
    """
    steps = {resolution: (gain, found) for resolution, gain, found in ladder(graph, links if links.nnz else graph)}
    best = max(steps, key=lambda resolution: steps[resolution][0])
    if present in steps and steps[present][0] >= _LEEWAY * steps[best][0]:
        best = present
    return best, steps[best][1]


def ladder(graph: Matrix, links: Matrix) -> Iterator[tuple[float, float, Array]]:
    """Halve the resolution step by step, merging communities. Yields each resolution, its saving and communities."""
    resolution = float(2 ** np.ceil(np.log2(max(graph.shape[0] / _SMALLEST_GROUP, 1))))
    community = np.arange(graph.shape[0])
    while resolution >= _COARSEST:
        merged = leiden(graph, resolution, rounds=1)
        graph, links, community = contracted(graph, merged), contracted(links, merged), merged[community]
        yield resolution, saving(links), community
        resolution /= 2


def saving(links: Matrix) -> float:
    """For a graph of communities, the nats a step that they save in the map equation (Rosvall and Bergstrom 2008)."""
    volume: Array = links.sum(axis=0, dtype=np.float64) + links.sum(axis=1, dtype=np.float64)
    total = volume.sum() or 1.0
    visits, exits = volume / total, np.maximum(volume - 2 * links.diagonal(), 0) / total
    return float(entr(exits.sum()) + entr(visits + exits).sum() - 2 * entr(exits).sum())
