"""Inputs from mentions, retweets, replies and likes, for graphs that have any."""

import numpy as np
import polars as pl

from graphrec.arrays import Array, Pairs
from graphrec.follow.walks import row_sizes, strongest
from graphrec.network import Network

_KINDS = (("mention",), ("retweet", "quote"), ("reply",), ("like",))
_CANDIDATES = 60


class Contacts:
    def __init__(self, network: Network) -> None:
        table, count = network.interactions, pl.col("count")
        by_kind = (count.filter(pl.col("kind").is_in(kinds)).sum().alias(kinds[0]) for kinds in _KINDS)
        table = table.group_by("source", "target", maintain_order=True).agg(*by_kind, count.sum())
        table = table.with_columns(
            pl.exclude("source", "target").log1p(), share=(count / count.sum().over("source")).sqrt()
        )
        keys = Pairs(table["source"].to_numpy(), table["target"].to_numpy()).keys
        self._keys = np.append(keys, np.iinfo(np.int64).max)  # the last row stands for every pair without any
        self._counts = np.vstack(
            [table.drop("source", "target").to_numpy(), np.zeros((1, len(_KINDS) + 2), np.float32)]
        )
        # Where interactions are the links, those of a pair are what is to be predicted.
        self._own = network.link_kinds == ("follows",)
        given, links = network.matrix(table, "count"), network.links
        near = (given if self._own else 0 * given) + 0.3 * given.T
        self._near = strongest((near - near.multiply(links)).tocsr(), _CANDIDATES)
        both = (given > 0).multiply(links) if self._own else 0 * links
        habits = []
        for sides in ((given, links, both), (given.T, links.T, both.T)):
            contacts, linked, agreed = (row_sizes(side.tocsr()) for side in sides)
            habits += [np.log1p(contacts), (agreed + 0.5) / (contacts + 1), (agreed + 0.5) / (linked + 1)]
        self._habits = np.stack(habits, axis=1).astype(np.float32)

    def candidates(self, accounts: Array) -> Pairs:
        return Pairs.of_rows(self._near, accounts)

    def inputs(self, pairs: Pairs) -> Array:
        given, received = self._both_ways(pairs)
        return np.hstack([given, received, self._habits[pairs.source], self._habits[pairs.target]])

    def promise(self, pairs: Pairs) -> Array:
        """What they add to the walk's promise where there is no model."""
        given, received = self._both_ways(pairs)
        return np.asarray(3 * given[:, len(_KINDS)] + received[:, len(_KINDS)])

    def _both_ways(self, pairs: Pairs) -> tuple[Array, Array]:
        return self._between(pairs) * self._own, self._between(Pairs(pairs.target, pairs.source))

    def _between(self, pairs: Pairs) -> Array:
        keys = pairs.keys
        place = np.searchsorted(self._keys, keys)
        return np.asarray(self._counts[np.where(self._keys[place] == keys, place, -1)])
