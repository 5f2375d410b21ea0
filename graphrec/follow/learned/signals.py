"""All that the learned ranker knows about pairs of accounts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.follow.learned.inputs import INPUTS, fill_inputs
from graphrec.follow.learned.terrain import terrain
from graphrec.follow.learned.walk import Evidence, walk
from graphrec.follow.learned.words import Sparse, words
from graphrec.network import Network

_CHUNK = 2048
"""Pairs whose inputs stay in the processor's cache."""
_DAY = 86_400


@dataclass(frozen=True)
class Found:
    accounts: Array
    pairs: Pairs
    evidence: Evidence


class Signals:
    def __init__(self, network: Network, terms: Matrix, extras=()) -> None:
        self.network, self.extras = network, extras
        self._land = terrain(network)
        self._words = words(terms, network.backlinks)
        self._barred = network.matrix(network.exclusions)
        days = (pl.col("last_post") - pl.col("last_post").max()) / _DAY
        silence, day = network.accounts.select((-days).log1p().fill_null(-1), day=days).to_numpy().T
        self._traits = np.stack([np.log1p(np.diff(terms.indptr)), silence, day], axis=1).astype(np.float32)

    def find(self, accounts: Array, also: Pairs, width: int) -> Found:
        """The `width` most promising targets of these ascending accounts, and the distinct pairs in `also`."""
        accounts = accounts.astype(np.int32)
        if width:
            also = Pairs.union(also, *(extra.candidates(accounts) for extra in self.extras))
        barred = Pairs.of_rows(self._barred, accounts)
        evidence = walk(self._land, self._words, accounts, _rows(also, accounts), _rows(barred, accounts), width)
        return Found(accounts, Pairs(accounts[evidence.row], evidence.target), evidence)

    def inputs(self, found: Found) -> Iterator[Array]:
        """The perceptron's inputs, some pairs at a time."""
        columns = [extra.inputs(found.pairs) for extra in self.extras]
        more = np.hstack([np.empty((len(found.pairs), 0), np.float32), *columns])
        for start in range(0, len(more) or 1, _CHUNK):
            inputs = np.empty((len(more[start : start + _CHUNK]), INPUTS + more.shape[1]), np.float32)
            fill_inputs(self._land, self._traits, found.accounts, found.evidence, start, inputs)
            inputs[:, INPUTS:] = more[start : start + _CHUNK]
            yield inputs


def _rows(pairs: Pairs, accounts: Array) -> Sparse:
    start = np.append(np.searchsorted(pairs.source, accounts), len(pairs))
    return Sparse(start.astype(np.uint32), pairs.target.astype(np.uint32), np.empty(0, np.float32))
