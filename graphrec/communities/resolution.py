"""The resolution that suits a graph: the one whose communities describe a walk along its links most briefly."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import entr, rel_entr

from graphrec.arrays import Array, Matrix
from graphrec.communities.leiden import contracted, leiden

_SMALLEST_GROUP = 8
"""The finest resolution tried makes communities of about this many accounts."""
_COARSEST = 2**-4
_LEEWAY = 0.98
"""A resolution in use stays while it scores this share of what the best one does."""
_LUMP = 0.75
"""One community with this share of the links means that the map equation has seen no groups."""


@dataclass(frozen=True)
class Rung:
    """Rough communities at one resolution."""

    resolution: float
    community: Array
    visits: Array
    """The share of all ends of links that each community has."""
    exits: Array
    """The part of that share whose other end is elsewhere."""

    def saving(self) -> float:
        """The nats a step that the communities save in the map equation (Rosvall and Bergstrom 2008)."""
        return float(entr(self.exits.sum()) + entr(self.visits + self.exits).sum() - 2 * entr(self.exits).sum())

    def likelihood(self) -> float:
        """The nats a link that they gain as a degree-corrected planted partition (Newman 2016)."""
        outside, by_chance = min(self.exits.sum(), 1), min((self.visits**2).sum(), 1 - 1e-12)
        return float(rel_entr(1 - outside, by_chance) + rel_entr(outside, 1 - by_chance)) * (1 - outside > by_chance)


def derive_resolution(graph: Matrix, links: Matrix, present: float | None = None) -> tuple[float, Array]:
    """The best resolution for the friendships in `graph`, judged on `links`, and rough communities at it.

    The friendships cannot judge themselves: only each account's strongest are kept, which makes every corner of a
    large group look like a group. The map equation judges groups of unequal size well, but is blind to groups that
    many links leave; there the likelihood decides.
    """
    rungs = list(ladder(graph, links if links.nnz else graph))
    score = Rung.likelihood if max(rungs, key=Rung.saving).visits.max() > _LUMP else Rung.saving
    best = max(rungs, key=score)
    best = next((rung for rung in rungs if rung.resolution == present and score(rung) >= _LEEWAY * score(best)), best)
    return best.resolution, best.community


def ladder(graph: Matrix, links: Matrix) -> Iterator[Rung]:
    """Halve the resolution step by step, each time merging the communities of the step before."""
    resolution = float(2 ** np.ceil(np.log2(max(graph.shape[0] / _SMALLEST_GROUP, 1))))
    community, ends = np.arange(graph.shape[0]), 2 * links.sum(dtype=np.float64) or 1.0
    while resolution >= _COARSEST:
        merged = leiden(graph, resolution, rounds=1)
        graph, links, community = contracted(graph, merged), contracted(links, merged), merged[community]
        volume = links.sum(axis=0, dtype=np.float64) + links.sum(axis=1, dtype=np.float64)
        yield Rung(resolution, community, volume / ends, np.maximum(volume - 2 * links.diagonal(), 0) / ends)
        resolution /= 2
