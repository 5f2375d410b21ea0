"""Inputs for links that have weights, such as counts of interactions: a factorisation (Hu, Koren and Volinsky 2008).

Each account gets a taste and an appeal, whose product is near 1 for a link and near 0 for any other pair.
"""

import numpy as np
from scipy.sparse import eye_array

from graphrec.arrays import Array, Matrix, Pairs, rows_of, scrambled, with_values
from graphrec.follow.learned.hiding import Lots
from graphrec.follow.learned.terrain import strengths
from graphrec.kernel import kernel
from graphrec.network import Network

_MOST_ACCOUNTS, _MOST_LINKS = 30_000, 1_000_000
_FACTORS, _SWEEPS, _PENALTY = 128, 10, 60
_TRUST = 9
"""How much more an average link counts than a pair without one."""
_BACK = 0.2
"""A link also counts for this much the other way."""


class Tastes:
    @staticmethod
    def suit(network: Network) -> bool:
        """On plain follows they add nothing to the other inputs."""
        affordable = len(network) <= _MOST_ACCOUNTS and network.links.nnz <= _MOST_LINKS
        return affordable and network.link_table["weight"].n_unique() > 1

    def __init__(self, network: Network) -> None:
        self._links, weighed = network.links, network.links.copy()
        weighed.data = strengths(network.link_table) ** 1.5
        weighed.data *= len(weighed.data) / (weighed.data.sum() or 1)
        self._trust = ((weighed + _BACK * weighed.T + eye_array(len(network), dtype=np.float32)) * _TRUST).tocsr()
        rows, columns = self._trust, self._trust.T.tocsr()
        lots = Lots(network).of_accounts(np.arange(len(network)))[:, None] + np.arange(_FACTORS, dtype=np.uint64)
        self._appeal = (scrambled(lots) / 2.0**64 - 0.5).astype(np.float32) / 6
        self._taste = np.zeros_like(self._appeal)
        for _ in range(_SWEEPS):
            self._taste, self._appeal_squares = _improved(rows, self._taste, self._appeal)
            self._appeal, self._taste_squares = _improved(columns, self._appeal, self._taste)

    def inputs(self, pairs: Pairs) -> Array:
        """The root of each pair's product. A tie's is what it would be without the link, to the first order."""
        product = _products(self._taste, self._appeal, pairs.source, pairs.target)
        at = np.flatnonzero(pairs.values(self._links))
        trust = pairs[at].values(self._trust)
        leverage = self._taste_squares[pairs.source[at]] + self._appeal_squares[pairs.target[at]]
        product[at] -= leverage * (1 + trust * (1 - product[at])).clip(0)
        return np.asarray(np.sqrt(product.clip(0))[:, None])


def _improved(trust: Matrix, own: Array, other: Array) -> tuple[Array, Array]:
    """One side's factors after a step of steepest descent, and the other side's squared lengths.

    Both are worked out in axes in which the penalty and all the pairs without a link curve the loss evenly.
    """
    axes = np.linalg.cholesky(other.T @ other + _PENALTY * np.eye(_FACTORS))
    back = np.linalg.inv(axes).astype(np.float32)
    own, other = own @ axes.astype(np.float32), other @ back.T
    row = rows_of(trust)
    pull = trust.data * _products(own, other, row, trust.indices) - trust.data - 1
    slope = own + with_values(trust, pull) @ other
    square = np.vecdot(slope, slope)
    curve = square + np.bincount(row, trust.data * _products(slope, other, row, trust.indices) ** 2, len(own))
    return (own - slope * (square / (curve + 1e-30)).astype(np.float32)[:, None]) @ back, np.vecdot(other, other)


@kernel
def _products(left: Array, right: Array, rows: Array, columns: Array) -> Array:
    products = np.empty(len(rows), np.float32)
    for p in range(len(rows)):
        u, v, total = rows[p], columns[p], np.float32(0)
        for factor in range(left.shape[1]):
            total += left[u, factor] * right[v, factor]
        products[p] = total
    return products
