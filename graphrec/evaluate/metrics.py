"""Measures of ranked lists, with confidence intervals over accounts."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtrit

from graphrec.arrays import Array, Pairs, places_in_runs
from graphrec.results.evaluate import Accuracy, Estimate


@dataclass(frozen=True)
class Outcomes:
    """What the first k of each list found, for the ascending accounts that have something to find."""

    k: int
    accounts: Array
    wanted: Array
    hits: Array
    positions: Array
    """The sum of the hits' places."""
    ndcg: Array

    @classmethod
    def of(cls, lists: Pairs, hidden: Pairs, k: int) -> Self:
        """`lists` is by source, best first. The hidden pairs are distinct."""
        accounts, wanted = np.unique(hidden.source, return_counts=True)
        place = 1 + places_in_runs(lists.source)
        hit = (place <= k) & np.isin(lists.keys, hidden.keys)
        row, place = np.searchsorted(accounts, lists.source[hit]), place[hit]
        hits, positions, gain = (np.bincount(row, add, len(accounts)) for add in (None, place, 1 / np.log2(1 + place)))
        ideal = np.cumsum(1 / np.log2(2 + np.arange(wanted.max(initial=0))))
        return cls(k, accounts, wanted, hits, positions, gain / ideal[np.minimum(wanted, k) - 1])

    def accuracy(self, among: Array | slice = slice(None)) -> Accuracy:
        hits = self.hits[among]
        return Accuracy(
            accounts=len(hits),
            ndcg=estimate(self.ndcg[among]),
            precision=estimate(hits / self.k),
            recall=estimate(hits / self.wanted[among]),
            position=estimate(self.positions[among], hits, (1, self.k)) if hits.any() else None,
        )


def estimate(totals: Array, counts: Array | None = None, bounds: tuple[float, float] = (0, 1)) -> Estimate:
    """The mean of items that come in one cluster an account, with Student's interval for a ratio of sums.

    Without counts, each account has one item. A single account says nothing of the spread, so it gets the bounds.
    """
    counts = np.ones(len(totals)) if counts is None else counts
    mean, n = float(totals.sum() / counts.sum()), int(np.count_nonzero(counts))
    margin = np.inf
    if n > 1:
        margin = stdtrit(n - 1, 0.975) * np.sqrt(((totals - mean * counts) ** 2).sum() * n / (n - 1)) / counts.sum()
    return Estimate(mean, float(max(mean - margin, bounds[0])), float(min(mean + margin, bounds[1])))


def gini(counts: Array) -> float:
    """Half the mean difference between two counts, over the mean count."""
    n, total = len(counts), counts.sum()
    return float((2 * np.arange(1, n + 1) - n - 1) @ np.sort(counts).astype(np.float64) / n / total) if total else 0.0
