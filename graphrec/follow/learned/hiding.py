"""Which links training hides, in order to learn to find them."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

import numpy as np

from graphrec.arrays import Array, Pairs, scrambled
from graphrec.network import Network

_PERIODS, _PARTS = 10, 5
"""A fold is a tenth of all links by date, or else a fifth of the links of half the accounts."""
_DATED = 0.9
_UNDIRECTED = 0.97
"""The share of mutual links from which a link and its reverse are one fact."""


class Lots:
    """Random numbers that depend on ids alone, so that a small change to the graph is a small change to the model."""

    def __init__(self, network: Network) -> None:
        self._codes = scrambled(np.array([crc32(name.encode()) for name in network.ids.to_list()], np.uint64))

    def of_accounts(self, accounts: Array) -> Array:
        return np.asarray(self._codes[accounts])

    def of_pairs(self, pairs: Pairs, ordered: bool = True) -> Array:
        return scrambled(self._codes[pairs.source] * np.uint64(3 if ordered else 1) + self._codes[pairs.target])


class Fold(NamedTuple):
    hidden: Pairs
    """The links to find."""
    cut: Pairs
    """Those, and any that would give them away."""
    share: float
    """Of their sources' links."""
    latest: bool
    """Whether they were chosen by date."""


def folds(network: Network, lots: Lots, most: int) -> Iterator[Fold]:
    """Links like those yet to be made, of `most` accounts at a time: the latest where links have dates, else any."""
    table = network.link_table
    links = Pairs(table["source"].to_numpy(), table["target"].to_numpy())
    undirected = network.links.multiply(network.backlinks).nnz >= _UNDIRECTED * len(links)
    lot = lots.of_pairs(links, ordered=not undirected) / 2.0**64
    when = table["created_at"]
    if when.count() >= _DATED * len(links) and when.n_unique() > _PERIODS:
        age = np.empty(len(links))
        age[np.lexsort((lot, -when.fill_null(-np.inf).to_numpy()))] = np.arange(len(links)) / len(links)
        period = np.floor(age * _PERIODS)
        # Nothing later than a period may be seen.
        chosen = (
            Fold(_of_few(links[period == n], lots, most), links[period <= n], 1 / _PERIODS, latest=True)
            for n in range(_PERIODS // 2)
        )
    else:
        part = 2 * np.floor(lot * _PARTS) + lots.of_accounts(links.source) % np.uint64(2)
        # The other accounts' links all stay, as they will in use.
        parts = (_of_few(links[part == n], lots, most) for n in range(2 * _PARTS))
        chosen = (Fold(hidden, hidden, 1 / _PARTS, latest=False) for hidden in parts)
    for fold in chosen:
        yield fold._replace(cut=Pairs.union(fold.cut, Pairs(fold.cut.target, fold.cut.source))) if undirected else fold


def _of_few(links: Pairs, lots: Lots, most: int) -> Pairs:
    """The links of the `most` sources with the lowest lots."""
    accounts = np.unique(links.source)
    return links[np.isin(links.source, accounts[np.argsort(lots.of_accounts(accounts))[:most]])]
