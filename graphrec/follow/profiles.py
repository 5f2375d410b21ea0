"""The profiles of Rodríguez, Torres and Garza: tf-idf of an account's tweets, followees and followees' tweets."""

from collections.abc import Callable
from threading import RLock
from typing import Any, TypeVar, cast

import numpy as np

from graphrec.arrays import Array, Matrix, Model, Pairs
from graphrec.follow import profile_kernels as kernels
from graphrec.network import Network

T = TypeVar("T")

SIMILARITIES = ("tweet_sim", "followee_sim", "followee_tweet_sim")
_HEAVY = 2_000
"""An account with more followees is never walked once a pair: it takes the source's side, which is spread out once."""


class Profiles:
    """Everything is computed when first needed. Threads may share one, and it can be pickled."""

    def __init__(self, network: Network, statistics: Model | None = None) -> None:
        """`statistics` may come from an earlier network with the same vocabulary, whose accounts begin this one's."""
        self.network = network
        self._known: dict[str, Any] = dict(statistics or {})
        self._lock = RLock()

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return {"network": self.network, "_known": dict(self._known)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=RLock())

    def once(self, name: str, compute: Callable[[], T]) -> T:
        """Something derived from this network, computed by the first thread that asks for it."""
        if name not in self._known:
            with self._lock:
                if name not in self._known:
                    self._known[name] = compute()
        return cast(T, self._known[name])

    @property
    def counts(self) -> Matrix:
        """Accounts by terms."""
        return self.once("counts", lambda: self.network.terms.counts)

    @property
    def tweets(self) -> Matrix:
        """Accounts by terms: tf-idf, each row of length 1 or empty."""
        return self.once("tweets", lambda: unit_rows(self.counts, self._tweet_idf))

    @property
    def followees(self) -> Matrix:
        """Accounts by the accounts that they follow: tf-idf, each row of length 1 or empty."""
        return self.once("followees", lambda: unit_rows(self.network.links, self._followee_idf))

    def statistics(self) -> Model:
        """The idfs of the three corpora."""
        return {
            "tweet_idf": self._tweet_idf,
            "followee_idf": self._followee_idf,
            "followee_tweet_idf": self._followee_tweet_idf,
        }

    def idf(self, frequencies: Array) -> Array:
        """Equation 8, log N/n. A stub that has neither text nor followees is no document."""
        documents = self.once("documents", self._count_documents)
        return np.log(documents / np.clip(frequencies, 1, documents)).astype(np.float32)

    def cosines(self, pairs: Pairs, leave_out: bool = False) -> Array:
        """A row of the three SIMILARITIES for each pair.

        With `leave_out`, the source's profile is built without its link to the target. The idfs stay as they are.
        """
        cosines = np.zeros((len(pairs), 3), np.float32)
        if not len(pairs):
            return cosines
        pairs = Pairs(pairs.source.astype(np.int32), pairs.target.astype(np.int32))
        links = self.network.links
        cut = np.flatnonzero(pairs.values(links)) if leave_out else np.empty(0, np.intp)
        source_size, target_size = (links.indptr[end + 1] - links.indptr[end] for end in (pairs.source, pairs.target))
        turned = target_size > np.maximum(source_size, _HEAVY)
        walk = Pairs(np.where(turned, pairs.target, pairs.source), np.where(turned, pairs.source, pairs.target))
        order = _neighbours_together(walk)
        walk = walk[order]

        def in_given_order(values: Array) -> Array:
            restored = np.empty_like(values)
            restored[order] = values
            return restored

        def products(rows: Matrix, weight: Array) -> tuple[Array, Array, Array]:
            dot, first, second = in_given_order(kernels.row_products(_rows(rows), weight, walk.source, walk.target)).T
            return dot, np.where(turned, second, first), np.where(turned, first, second)

        weight = self.once("followee_weight", lambda: self._followee_idf**2)
        dot, source, target = products(links, weight)
        source[cut] -= weight[pairs.target[cut]]
        cosines[:, 1] = _cosine(dot, source, target)
        if not self.counts.nnz:
            return cosines
        cosines[:, 0] = _cosine(*products(self.counts, self.once("tweet_weight", lambda: self._tweet_idf**2)))

        dot = in_given_order(kernels.followee_term_products(*self._followee_terms, walk.source, walk.target))
        (_, source), (own, target) = self._norms(pairs.source), self._norms(pairs.target)
        # Without the link, E_u becomes E_u - C_v. What is left of a square may be mere rounding.
        shared, whole, lost = self._own_products(pairs[cut]).T
        rest = whole - 2 * shared + lost
        source[cut] = np.where(rest > 1e-12 * whole, rest, 0)
        dot[cut] -= own[cut]
        cosines[:, 2] = _cosine(dot, source, target)
        return cosines

    def shared_terms(self, u: int, v: int, k: int) -> list[str]:
        """The k terms that add most to the cosine of two accounts' tweets."""
        indptr, indices, data = _rows(self.counts)
        first, second = (slice(indptr[account], indptr[account + 1]) for account in (u, v))
        terms, i, j = np.intersect1d(indices[first], indices[second], assume_unique=True, return_indices=True)
        share = data[first][i] * data[second][j] * self._tweet_idf[terms] ** 2
        best = np.argsort(-share, kind="stable")[:k]
        return self.network.terms.vocabulary.gather(terms[best[share[best] > 0]]).to_list()

    @property
    def _tweet_idf(self) -> Array:
        return self.once("tweet_idf", lambda: self.idf(column_sizes(self.counts)))

    @property
    def _followee_idf(self) -> Array:
        idf = self.once("followee_idf", lambda: self.idf(column_sizes(self.network.links)))
        added = len(self.network) - len(idf)
        return np.pad(idf, (0, added), constant_values=np.log(max(len(idf), 1))) if added else idf

    @property
    def _followee_tweet_idf(self) -> Array:
        def compute() -> Array:
            links, counts = _rows(self.network.links), _rows(self.counts)
            return self.idf(kernels.followee_term_frequencies(links, counts, self.counts.shape[1]))

        return self.once("followee_tweet_idf", compute)

    @property
    def _followee_terms(self) -> tuple[kernels.Rows, kernels.Rows, Array]:
        return self.once(
            "followee_terms", lambda: (_rows(self.network.links), _rows(self.counts), self._followee_tweet_idf**2)
        )

    def _count_documents(self) -> int:
        has_document = np.diff(self.network.links.indptr) > 0
        has_document[self.network.members] = True
        has_document[self.network.posts["account"].to_numpy()] = True
        return max(int(has_document.sum()), 1)

    def _own_products(self, pairs: Pairs) -> Array:
        return kernels.followee_and_own_products(*self._followee_terms, pairs.source, pairs.target)

    def _norms(self, accounts: Array) -> Array:
        """E·C and E·E of each account. Threads that race to fill in the same account write the same values."""
        known = self.once("norms", lambda: np.full((len(self.network), 2), np.nan))
        missing = np.unique(accounts[np.isnan(known[accounts]).any(axis=1)])
        known[missing] = self._own_products(Pairs(missing, missing))[:, :2]
        return np.asarray(known[accounts].T)


def column_sizes(rows: Matrix) -> Array:
    """In how many rows each column occurs."""
    return np.bincount(rows.indices, minlength=rows.shape[1])


def unit_rows(counts: Matrix, idf: Array) -> Matrix:
    """Counts as tf-idf rows of length 1. Columns that every row has carry no weight and are dropped."""
    weighted = counts.copy()
    weighted.data *= idf[weighted.indices]
    weighted.eliminate_zeros()
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    weighted.data /= np.repeat(lengths, np.diff(weighted.indptr))
    return weighted


def _rows(matrix: Matrix) -> kernels.Rows:
    return matrix.indptr.astype(np.int32, copy=False), matrix.indices.astype(np.int32, copy=False), matrix.data


def _cosine(dot: Array, first: Array, second: Array) -> Array:
    lengths = np.sqrt(np.maximum(first, 0) * second)
    return np.clip(np.divide(dot, lengths, out=np.zeros_like(dot), where=lengths > 0), 0, 1)


def _neighbours_together(pairs: Pairs) -> Array:
    """An order of the pairs by source, in which sources with the same targets tend to be adjacent (a MinHash)."""
    _, source = np.unique(pairs.source, return_inverse=True)
    smallest = np.full(source.max() + 1, np.iinfo(np.uint32).max, np.uint32)
    np.minimum.at(smallest, source, pairs.target.astype(np.uint32) * np.uint32(2654435761))
    return np.lexsort((source, smallest[source]))
