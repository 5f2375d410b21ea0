"""From a method's scores to each account's list: the eligibility rule, the popularity dial, and the cut to k."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from graphrec.arrays import Array, Pairs, places_in_runs
from graphrec.blocks import map_blocks
from graphrec.errors import InputError
from graphrec.follow.eligibility import Eligibility
from graphrec.follow.method import Method, Scored
from graphrec.follow.regions import regional_blocks

BLOCK = 800
"""Accounts to a block: about 15,000 edges, which Neo4j writes well in one transaction."""
_FILLER = 0.01
"""The most that an account weighs when it only fills a list."""
_STUB_SHARE = 0.1
"""A stub is only a name, so its weight counts for this much, and it comes last in the cut."""


@dataclass(frozen=True)
class Ranked(Scored):
    """Suggestions and ties, by source, heaviest first."""

    tie: Array

    @classmethod
    def joined(cls, parts: Iterable[Ranked]) -> Self:
        """The lists of different accounts, together."""
        return cls._sorted(parts, lambda pairs, _: np.argsort(pairs.source, kind="stable"))

    @classmethod
    def merged(cls, parts: Iterable[Ranked]) -> Self:
        """Parts of the same accounts' lists, together."""
        return cls._sorted(parts, lambda pairs, weight: np.lexsort((pairs.target, -weight, pairs.source)))

    @classmethod
    def _sorted(cls, parts: Iterable[Ranked], order_of: Callable[[Pairs, Array], Array]) -> Self:
        none = Ranked(Pairs(np.empty(0, np.int32), np.empty(0, np.int32)), np.empty(0), np.empty(0, bool))
        columns = [(part.pairs.source, part.pairs.target, part.weight, part.tie) for part in (none, *parts)]
        source, target, weight, tie = map(np.concatenate, zip(*columns, strict=True))
        order = order_of(Pairs(source, target), weight)
        return cls(Pairs(source[order], target[order]), weight[order], tie[order])


class Ranker:
    """A method with the settings of one run. `block` is pure, so it runs on threads and on workers alike."""

    def __init__(
        self,
        method: Method,
        k: int,
        ties: int = 0,
        popularity: float = 1.0,
        dormant_after: float | None = None,
        threshold: float | None = None,
    ) -> None:
        check_popularity(popularity)
        self.method, self.k, self.ties, self.popularity = method, k, ties, popularity
        self.threshold = method.threshold if threshold is None else threshold
        self.network = method.network
        self.eligibility = Eligibility(self.network, dormant_after)
        self._stub = self.network.accounts["stub"].to_numpy()
        self._followers = np.diff(self.network.backlinks.indptr)
        offered = np.flatnonzero(self.eligibility.offered & ~self._stub).astype(np.int32)
        self._popular = offered[np.argsort(-self._followers[offered], kind="stable")]

    def block(self, accounts: Array) -> Ranked:
        """The suggestions and ties of some ascending accounts."""
        linked = Pairs.of_rows(self.network.links, accounts if self.ties else accounts[:0])
        scored = self.method.search(accounts, linked, self.k)
        suggestions = self.suggestions(scored)
        parts = [suggestions, self._ties(scored)]
        if not self.threshold:
            parts.append(self._fillers(accounts, suggestions))
        return Ranked.merged(parts)

    def suggestions(self, scored: Scored) -> Ranked:
        """Each source's best k eligible pairs that reach the threshold: Algorithm 1 of the fuzzy paper."""
        keep = self.eligibility.allows(scored.pairs) & (scored.weight >= self.threshold)
        pairs = scored.pairs[keep]
        weight = self.weights(pairs, scored.weight[keep])
        best = pairs.best(weight - self._stub[pairs.target], self.k)
        return Ranked(pairs[best], weight[best], np.zeros(len(best), bool))

    def weights(self, pairs: Pairs, scores: Array) -> Array:
        """A method's scores as they are shown and stored."""
        weight = self._dialled(scores.astype(np.float64), pairs.target)
        return _rounded(np.where(self._stub[pairs.target], weight * _STUB_SHARE, weight))

    def _dialled(self, weight: Array, targets: Array) -> Array:
        """Below popularity 1, the odds fall with a power of the target's followers, against the average account's."""
        if self.popularity == 1:
            return weight
        fame = (1 + self._followers[targets]) / (1 + self._followers.mean())
        raised = weight * fame ** (self.popularity - 1)
        return np.asarray(raised / (raised + 1 - weight))

    def _ties(self, scored: Scored) -> Ranked:
        linked = np.flatnonzero(scored.pairs.values(self.network.links) if self.ties else [])
        linked = linked[~self.eligibility.barred(scored.pairs[linked]) & ~self._stub[scored.pairs.target[linked]]]
        pairs, weight = scored.pairs[linked], _rounded(scored.weight[linked].astype(np.float64))
        best = pairs.best(weight, self.ties)
        return Ranked(pairs[best], weight[best], np.ones(len(best), bool))

    def _fillers(self, accounts: Array, found: Ranked) -> Ranked:
        """The most followed accounts, for lists that are short. They weigh no more than what the list holds."""
        row = np.searchsorted(accounts, found.pairs.source)
        missing = self.k - np.bincount(row, minlength=len(accounts))
        ceiling = np.full(len(accounts), _FILLER)
        np.minimum.at(ceiling, row, found.weight)
        tried = np.minimum(self.k + self.eligibility.most_excluded(accounts), len(self._popular)) * (missing > 0)
        row = np.repeat(np.arange(len(accounts)), tried)
        pairs = Pairs(accounts[row], self._popular[places_in_runs(row)])
        keep = self.eligibility.allows(pairs) & ~np.isin(pairs.keys, found.pairs.keys)
        pairs, row = pairs[keep], row[keep]
        keep = places_in_runs(row) < missing[row]
        pairs, row = pairs[keep], row[keep]
        share = self._followers[pairs.target] / (1 + self._followers.max(initial=0))
        return Ranked(pairs, _rounded(ceiling[row] * share), np.zeros(len(pairs), bool))


def check_popularity(popularity: float) -> None:
    if not 0 <= popularity <= 1:
        raise InputError(f"popularity must be from 0 to 1, not {popularity}.")


def _rounded(weight: Array) -> Array:
    """Fine enough to keep the order, and coarse enough that a slight change to the graph rewrites few edges."""
    return np.where(weight < 0.1, np.round(weight, 4), np.round(weight, 3))


def rank(method: Method, accounts: Array, k: int, popularity: float = 1.0, threshold: float | None = None) -> Ranked:
    """The lists of any accounts, on all cores. Without a threshold, the method's own applies."""
    ranker = Ranker(method, k, popularity=popularity, threshold=threshold)
    blocks = regional_blocks(method.network, np.asarray(accounts, np.int32), BLOCK)
    return Ranked.joined(map_blocks(Ranker.block, ranker, blocks))
