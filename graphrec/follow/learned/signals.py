"""All that the learned ranker knows about pairs of accounts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Array, Pairs
from graphrec.follow.learned.contacts import Contacts
from graphrec.follow.learned.emblems import Emblems
from graphrec.follow.learned.inputs import INPUTS, fill_paths, fill_peers, fill_sides
from graphrec.follow.learned.portraits import paint, portraits
from graphrec.follow.learned.ridge import MOST_ACCOUNTS, Ridge
from graphrec.follow.learned.tastes import Tastes
from graphrec.follow.learned.terrain import OUT, terrain
from graphrec.follow.learned.walk import Evidence, walk
from graphrec.follow.learned.words import Words
from graphrec.follow.walks import Rows, dots
from graphrec.network import Network

_CHUNK = 2048
"""Pairs whose inputs stay in the processor's cache."""
_DAY = 86_400


@dataclass(frozen=True)
class Layout:
    """Which inputs a model has. It is chosen in training, and holds however the graph changes afterwards."""

    width: int
    """Candidates an account."""
    contacts: bool
    ridge: bool
    tastes: bool

    @classmethod
    def of(cls, network: Network) -> Self:
        width = int(np.clip(2_400_000 // max(len(network), 1), 56, 200))
        return cls(width, network.interactions.height > 0, len(network) <= MOST_ACCOUNTS, Tastes.suit(network))

    @classmethod
    def stored(cls, numbers: Array) -> Self:
        return cls(int(numbers[0]), *map(bool, numbers[1:]))


@dataclass(frozen=True)
class Found:
    accounts: Array
    pairs: Pairs
    """Those of one source are together, but they are not sorted."""
    evidence: Evidence


class Signals:
    def __init__(self, network: Network, words: Words, layout: Layout) -> None:
        self._words, self._land = words, terrain(network)
        self._portraits = portraits(self._land)
        self._terms = csr_array(words.terms[::-1], shape=(len(network), len(words.writers[0]) - 1))
        self._emblems = Emblems(network, words)
        self._barred = network.matrix(network.exclusions)
        self._contacts = Contacts(network) if layout.contacts else None
        self._extras = [extra for extra in (self._contacts, Ridge(network, words) if layout.ridge else None) if extra]
        self.tastes = Tastes(network) if layout.tastes else None
        days = (pl.col("last_post") - pl.col("last_post").max()) / _DAY
        silence, day = network.accounts.select((-days).log1p().fill_null(-1), day=days).to_numpy().T
        self._activity = np.stack([np.log1p(np.diff(words.terms[0])), silence, day], axis=1).astype(np.float32)

    def find(self, accounts: Array, also: Pairs, width: int) -> Found:
        """The `width` most promising targets of these ascending accounts, and the distinct pairs in `also`."""
        accounts = accounts.astype(np.int32)
        if width and self._extras:
            also = Pairs.union(also, *(extra.candidates(accounts) for extra in self._extras))
        barred = Pairs.of_rows(self._barred, accounts)
        asked, banned = _rows(also, accounts), _rows(barred, accounts)
        evidence = walk(self._land, self._portraits, self._words, accounts, asked, banned, width)
        return Found(accounts, Pairs(accounts[evidence.row], evidence.target), evidence)

    def portray(self, accounts: Array) -> None:
        paint(self._land, self._portraits, accounts)

    def promise(self, found: Found) -> Array:
        """A fixed sum of the strongest signals."""
        return np.asarray(found.evidence.promise + (self._contacts.promise(found.pairs) if self._contacts else 0))

    def inputs(self, found: Found, chunk: int = _CHUNK) -> Iterator[Array]:
        """The perceptron's inputs, some pairs at a time."""
        land, drawn, accounts, pairs = self._land, self._portraits, found.accounts, found.pairs
        self.portray(accounts)
        text = np.sqrt(dots(self._terms, self._terms, pairs), dtype=np.float32)
        emblems = self._emblems.inputs(pairs, found.evidence.kind & OUT)
        extras = (extra.inputs(pairs) for extra in (*self._extras, self.tastes) if extra)
        more = np.hstack([text[:, None], emblems, *extras])
        marks = np.zeros(len(land.middle), np.float32)
        for start in range(0, len(more) or 1, chunk):
            inputs = np.empty((len(more[start : start + chunk]), INPUTS + more.shape[1]), np.float32)
            fill_paths(land, accounts, found.evidence, start, inputs)
            fill_peers(land, drawn, accounts, found.evidence, start, inputs, marks)
            fill_sides(land, drawn, self._activity, accounts, found.evidence, start, inputs)
            inputs[:, INPUTS:] = more[start : start + chunk]
            yield inputs


def _rows(pairs: Pairs, accounts: Array) -> Rows:
    start = np.append(np.searchsorted(pairs.source, accounts), len(pairs))
    return start.astype(np.int32), pairs.target.astype(np.int32), np.empty(0, np.float32)
