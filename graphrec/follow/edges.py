"""The FRIENDSHIP edges of a block of accounts: the function that a refresh maps over threads or workers."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from graphrec.arrays import Array, Pairs
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import Ranked, Ranker
from graphrec.results.follow import SIMILARITIES

_DIGITS = 3


@dataclass(frozen=True)
class Edges:
    accounts: Array
    ranked: Ranked
    cosines: Array

    def table(self, ids: pl.Series) -> pl.DataFrame:
        pairs = self.ranked.pairs
        ends = {"source": ids.gather(pairs.source), "target": ids.gather(pairs.target)}
        scores = {"weight": self.ranked.weight, "tie": self.ranked.tie}
        return pl.DataFrame(ends | scores | dict(zip(SIMILARITIES, self.cosines.T, strict=True)))


def block_edges(ranker: Ranker, accounts: Array) -> Edges:
    ranked = ranker.block(accounts)
    return Edges(accounts, ranked, stored_cosines(ranker.method.profiles, ranked.pairs))


def stored_cosines(profiles: Profiles, pairs: Pairs) -> Array:
    """Rounded, so that a slight shift of the idfs does not rewrite every edge."""
    return np.round(profiles.cosines(pairs).astype(np.float64), _DIGITS)
