"""A term's emblem is the account that its writers follow most distinctly: for #jwst, the telescope's."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Array, Pairs
from graphrec.follow.learned.words import Words
from graphrec.follow.walks import Rows, best_products, row_sizes, scaled, strongest
from graphrec.kernel import lean_kernel
from graphrec.network import Network

_FOLLOWEES = 1000
"""Of each writer's, so that no hub makes the work quadratic."""
_FAME = 0.25
"""An account's followers count against it with this power, or every term would stand for a celebrity."""


class Emblems:
    def __init__(self, network: Network, words: Words) -> None:
        start, writer, _ = words.writers
        writers = csr_array((np.ones(len(writer), np.float32), writer, start), shape=(len(start) - 1, len(network)))
        self._followers = row_sizes(network.backlinks).astype(np.float32)
        modesty = (self._followers + 3) ** -_FAME
        best = best_products(writers, scaled(strongest(network.links, _FOLLOWEES), columns=modesty), 1)
        named = row_sizes(best) > 0
        self._terms, self._writers = words.terms, np.diff(start).astype(np.float32)
        self._emblem, self._following = np.zeros(len(named), np.int32), np.zeros(len(named), np.float32)
        self._emblem[named], self._following[named] = best.indices, np.round(best.data / modesty[best.indices])
        self._share = self._following / (self._writers + 1)

    def inputs(self, pairs: Pairs, linked: Array) -> Array:
        """Of the source's surest term whose emblem is the target: how many of its other writers follow the target.

        It comes as a share of them, as a number, and as a share of the target's followers.
        """
        term, marks = np.zeros(len(pairs), np.int32), np.zeros(len(self._followers), np.int32)
        _surest(self._terms, self._emblem, self._share, pairs.source, pairs.target, marks, term)
        x, at = np.zeros((len(pairs), 3), np.float32), np.flatnonzero(term)
        following = self._following[term[at] - 1] - linked[at]
        following *= following > 1
        x[at, 0], x[at, 1] = following / (self._writers[term[at] - 1] + 1), np.log1p(following)
        x[at, 2] = following / (self._followers[pairs.target[at]] - linked[at] + 1)
        return np.sqrt(x)


@lean_kernel
def _surest(terms: Rows, emblem: Array, share: Array, source: Array, target: Array, marks: Array, found: Array) -> None:
    """Each pair's term plus one, or 0 for none. A source's pairs are together."""
    p = 0
    while p < len(source):
        u = source[p]
        own = terms[1][terms[0][u] : terms[0][u + 1]]
        for term in own:
            held = marks[emblem[term]]
            if share[term] > (share[held - 1] if held else 0):
                marks[emblem[term]] = term + 1
        while p < len(source) and source[p] == u:
            found[p] = marks[target[p]]
            p += 1
        for term in own:
            marks[emblem[term]] = 0
