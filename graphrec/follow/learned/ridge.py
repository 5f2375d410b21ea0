"""Inputs that only a small graph can afford: ridge regressions over the whole table of links."""

from typing import Any, cast

import numpy as np
from scipy.linalg import get_lapack_funcs
from scipy.sparse import csr_array

from graphrec.arrays import Array, Pairs
from graphrec.follow.learned.words import Words
from graphrec.network import Network

MOST_ACCOUNTS = 2000
_CANDIDATES = 30
_SIDE_SHARE = 0.3


class Ridge:
    def __init__(self, network: Network, words: Words) -> None:
        n, links = len(network), network.links.toarray()
        degree = max(network.links.nnz / max(n, 1), 1.0)
        interactions = network.interactions if network.link_kinds == ("follows",) else network.interactions.clear()
        counts = np.log1p(network.matrix(interactions, "count").toarray())
        contacts = np.sign(counts)
        terms = csr_array(words.terms[::-1], shape=(n, len(words.writers[0]) - 1))
        side = _SIDE_SHARE * (contacts @ contacts.T + contacts.T @ contacts) + degree / 2 * (terms @ terms.T).toarray()
        direct = _regressed(links, [np.ones_like(links), links.T, contacts, contacts.T, counts, counts.T])
        self._tables = []
        for turn in (np.asarray, np.transpose):
            rows, rest = turn(links), turn(links - direct)
            self._tables += [
                turn(left_out(rows, side + _SIDE_SHARE * rows.T @ rows, 2 * degree)),
                turn(left_out(rest, side, 1.5 * degree)) + direct,
            ]
        self._links = links

    def candidates(self, accounts: Array) -> Pairs:
        scores = sum(table[accounts] for table in self._tables) * (1 - self._links[accounts])
        best = np.argsort(-scores, kind="stable")[:, :_CANDIDATES]
        pairs = Pairs(np.repeat(accounts, best.shape[1]), best.ravel())
        return pairs[(np.take_along_axis(scores, best, 1).ravel() > 0) & (pairs.source != pairs.target)]

    def inputs(self, pairs: Pairs) -> Array:
        ends = ((pairs.source, pairs.target), (pairs.target, pairs.source))
        scores = np.stack([table[end] for end in ends for table in self._tables], axis=1)
        return np.asarray(np.sign(scores) * np.sqrt(np.abs(scores)), np.float32)


def left_out(table: Array, side: Array, penalty: float) -> Array:
    """Each cell as predicted by kernel ridge regression over the other rows, with its own column out of the kernel.

    One inverse serves all cells, by the Sherman-Morrison formula. `side` is added to the rows' kernel.
    """
    inverse = _inverse(table @ table.T + side + 10 + np.float32(penalty) * np.eye(len(table), dtype=table.dtype))
    dual = inverse @ table
    return np.asarray(table - dual / (np.diag(inverse)[:, None] * (1 - (table * dual).sum(0)) + dual * dual))


def _inverse(positive: Array) -> Array:
    """By Cholesky's method in the matrix's own precision, which is several times as fast as NumPy's."""
    factor, invert = cast(list[Any], get_lapack_funcs(("potrf", "potri"), (positive,)))
    upper = invert(factor(positive)[0])[0]
    return np.asarray(upper + np.triu(upper, 1).T)


def _regressed(links: Array, tables: list[Array]) -> Array:
    """Most of what a pair's own data says about its link. The regressions explain the rest."""
    products = np.array([[np.vdot(first, second) for second in (*tables, links)] for first in tables], np.float64)
    weights = 0.7 * np.linalg.solve(products[:, :-1] + np.eye(len(tables)), products[:, -1]).astype(np.float32)
    return np.asarray(sum(weight * table for weight, table in zip(weights, tables, strict=True)))
