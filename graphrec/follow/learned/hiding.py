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


def folds(network: Network, lots: Lots, most: int) -> Iterator[Fold]:
    """Links like those yet to be made, of `most` accounts at a time: the latest where links have dates, else any."""
    table = network.link_table
    links = Pairs(table["source"].to_numpy(), table["target"].to_numpy())
    undirected = network.links.multiply(network.backlinks).nnz >= _UNDIRECTED * len(links)
    lot = lots.of_pairs(links, ordered=not undirected) / 2.0**64
    when = table["created_at"]
    is_dated = when.count() >= _DATED * len(links) and when.n_unique() > _PERIODS
    if is_dated:
        lot[np.lexsort((lot, -when.fill_null(-np.inf).to_numpy()))] = np.arange(len(links)) / len(links)
    half = lots.of_accounts(links.source) % np.uint64(2)
    for number in range(_PERIODS // 2 if is_dated else 2 * _PARTS):
        # Nothing later than a period may be seen. Without dates, the others' links all stay, as they will in use.
        if is_dated:
            share, hidden = 1 / _PERIODS, links[np.floor(lot * _PERIODS) == number]
        else:
            share, hidden = 1 / _PARTS, links[(np.floor(lot * _PARTS) == number // 2) & (half == number % 2)]
        accounts = np.unique(hidden.source)
        hidden = hidden[np.isin(hidden.source, accounts[np.argsort(lots.of_accounts(accounts))[:most]])]
        cut = links[np.floor(lot * _PERIODS) <= number] if is_dated else hidden
        yield Fold(hidden, Pairs.union(cut, Pairs(cut.target, cut.source)) if undirected else cut, share)
