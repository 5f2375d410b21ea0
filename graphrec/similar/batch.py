"""TSim for blocks of accounts of a whole graph: the function that the cores, or a cluster's workers, run."""

from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.similar.phases import Traits, on_one_scale, phase_one
from graphrec.similar.relationship import Circles
from graphrec.similar.weights import weighted_sum

_ENTRIES = 4_000_000
_MOST_ACCOUNTS, _FEWEST_BLOCKS = 1_500, 8


@dataclass(frozen=True)
class Batch:
    circles: Circles
    interactions: list[Matrix]
    shown: Array
    barred: Matrix
    traits: Traits
    weights: list[float]
    raw: bool
    pool: int
    k: int

    def blocks(self, accounts: Array) -> list[Array]:
        """Runs of accounts that each need a bounded amount of memory."""
        cost = self.circles.costs() + 4 * self.pool * np.diff(self.traits.stances.indptr)
        least = _ENTRIES / min(_MOST_ACCOUNTS, len(accounts) / _FEWEST_BLOCKS)
        return np.split(accounts, np.flatnonzero(np.diff(np.cumsum(np.maximum(cost[accounts], least)) // _ENTRIES)) + 1)


def score_block(batch: Batch, accounts: Array) -> tuple[Pairs, Array]:
    """The k most similar accounts of each of these, and their weights."""
    signals = [batch.circles.scores(accounts), *(scores[accounts] for scores in batch.interactions)]
    pairs, first = phase_one(signals, accounts, batch.shown, batch.barred[accounts], batch.pool)
    values = np.hstack([first, batch.traits.phase_two(pairs)])
    values = values if batch.raw else on_one_scale(pairs, values)
    total = np.asarray(weighted_sum(values.T, batch.weights))
    best = pairs.best(total, batch.k)
    best = best[total[best] > 0]
    return pairs[best], total[best]
