"""Which links training hides, in order to learn to find them."""

from collections.abc import Iterator
from zlib import crc32

import numpy as np

from graphrec.arrays import Array, Pairs, scrambled
from graphrec.network import Network

FOLDS = 10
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


def folds(network: Network, lots: Lots) -> Iterator[tuple[Pairs, Pairs]]:
    """The links to find, a tenth at a time, and the links to cut for it.

    They should be like the links yet to be made: the latest where links have dates, else any, whatever their weight.
    """
    table = network.link_table
    links = Pairs(table["source"].to_numpy(), table["target"].to_numpy())
    undirected = network.links.multiply(network.backlinks).nnz >= _UNDIRECTED * len(links)
    lot = lots.of_pairs(links, ordered=not undirected) / 2.0**64
    when = table["created_at"]
    is_dated = when.count() >= _DATED * len(links) and when.n_unique() > FOLDS
    if is_dated:
        age = np.empty(len(links))
        age[np.lexsort((lot, -when.fill_null(-np.inf).to_numpy()))] = np.arange(len(links)) / len(links)
        fold = np.floor(age * FOLDS)
    else:
        fold = np.floor(lot * FOLDS)
    for number in range(FOLDS // 2 if is_dated else FOLDS):
        cut = links[fold <= number if is_dated else fold == number]
        yield links[fold == number], Pairs.union(cut, Pairs(cut.target, cut.source)) if undirected else cut
