"""The profiles of Rodríguez, Torres and Garza: tf-idf of an account's tweets, followees and followees' tweets."""

from collections.abc import Callable
from threading import RLock
from typing import Any, cast

import numpy as np
from scipy.sparse import eye_array

from graphrec.arrays import Array, Matrix, Model, Pairs
from graphrec.follow.profile_kernels import followee_term_frequencies, followee_term_products
from graphrec.follow.walks import as_rows, dots, row_sizes, scaled
from graphrec.network import Network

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

    def once[T](self, name: str, compute: Callable[[], T]) -> T:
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

    @property
    def identity(self) -> Matrix:
        """Accounts by accounts: each row holds its own account."""
        return self.once("identity", lambda: eye_array(len(self.network), dtype=np.float32, format="csr"))

    def statistics(self) -> Model:
        """The idfs of the three corpora, and the terms' topics if those have been found."""
        return {name: self._known[name] for name in self._known.keys() & {"topics"}} | {
            "tweet_idf": self._tweet_idf,
            "followee_idf": self._followee_idf,
            "followee_tweet_idf": self._followee_tweet_idf,
        }

    def idf(self, frequencies: Array) -> Array:
        """Equation 8, log N/n. A stub that has neither text nor followees is no document."""
        documents = self.once("documents", self._count_documents)
        return np.asarray(np.log(documents / np.clip(frequencies, 1, documents)), np.float32)

    def cosines(self, pairs: Pairs, leave_out: bool = False) -> Array:
        """A row of the three SIMILARITIES for each pair.

        With `leave_out`, the source's profile is built without its link to the target. The idfs stay as they are.
        """
        cosines = np.zeros((len(pairs), 3), np.float32)
        order = _neighbours_together(pairs)
        pairs = Pairs(pairs.source.astype(np.int32), pairs.target.astype(np.int32))[order]
        cut = np.flatnonzero(pairs.values(self.network.links)) if leave_out else np.empty(0, np.intp)
        cosines[order, 1] = self._followee_cosines(pairs, cut)
        if self.counts.nnz and len(pairs):
            cosines[order, 0] = dots(self.tweets, self.tweets, pairs)
            cosines[order, 2] = self._followee_tweet_cosines(pairs, cut)
        return cosines.clip(0, 1)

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
            links, counts = as_rows(self.network.links), as_rows(self.counts)
            return self.idf(followee_term_frequencies(links, counts, self.counts.shape[1]))

        return self.once("followee_tweet_idf", compute)

    @property
    def _term_weights(self) -> Array:
        return self.once("term_weights", lambda: self._followee_tweet_idf**2)

    def _count_documents(self) -> int:
        has_document = row_sizes(self.network.links) > 0
        has_document[self.network.members] = True
        has_document[self.network.posts["account"].to_numpy()] = True
        return max(int(has_document.sum()), 1)

    def _followee_cosines(self, pairs: Pairs, cut: Array) -> Array:
        """Nobody follows themselves, so cutting a link only shortens the source's vector."""
        cosines = dots(self.followees, self.followees, pairs)
        if len(cut):
            weight = self.once("followee_weights", lambda: self._followee_idf.astype(np.float64) ** 2)
            whole = self.once("followee_squares", lambda: self.network.links @ weight)[pairs.source[cut]]
            cosines[cut] = _ratio(cosines[cut] * np.sqrt(whole), whole - weight[pairs.target[cut]])
        return cosines

    def _followee_tweet_cosines(self, pairs: Pairs, cut: Array) -> Array:
        links = self.network.links
        source_size, target_size = (links.indptr[end + 1] - links.indptr[end] for end in (pairs.source, pairs.target))
        turned = np.flatnonzero(target_size > np.maximum(source_size, _HEAVY))
        turned = turned[np.argsort(pairs.target[turned], kind="stable")]
        plain = np.delete(np.arange(len(pairs)), turned)
        dot, source = np.empty((2, len(pairs)))
        dot[plain], source[plain] = self._products(pairs[plain], links)
        if len(turned):
            dot[turned], _ = self._products(Pairs(pairs.target[turned], pairs.source[turned]), links)
            _, source[turned] = self._norms(pairs.source[turned])
        own, target = self._norms(pairs.target)
        if len(cut):
            # Without the link, E_u becomes E_u - C_v. What is left of its square may be mere rounding.
            shared, whole = self._products(pairs[cut], self.identity)
            lost: Array = self.once("own_squares", lambda: self.counts.astype("f8").power(2) @ self._term_weights)
            rest = whole - 2 * shared + lost[pairs.target[cut]]
            source[cut] = np.where(rest > 1e-5 * whole, rest, 0)
            dot[cut] -= own[cut]
        return _ratio(dot, source * target)

    def _products(self, pairs: Pairs, members: Matrix) -> Array:
        rows = as_rows(self.network.links), as_rows(members), as_rows(self.counts)
        return followee_term_products(*rows, self._term_weights, pairs.source, pairs.target).T

    def _norms(self, accounts: Array) -> Array:
        """E·C and E·E of each account. Threads that race to fill in the same account write the same values."""
        known = self.once("norms", lambda: np.full((2, len(self.network)), np.nan))
        missing = np.unique(accounts[np.isnan(known[0, accounts] + known[1, accounts])])
        known[:, missing] = self._products(Pairs(missing, missing), self.identity)
        return np.asarray(known[:, accounts])


def column_sizes(rows: Matrix) -> Array:
    """In how many rows each column occurs."""
    return np.bincount(rows.indices, minlength=rows.shape[1])


def unit_rows(counts: Matrix, idf: Array | None = None) -> Matrix:
    """Counts as tf-idf rows of length 1. Columns that every row has carry no weight and are dropped."""
    weighted = scaled(counts, columns=idf).copy()
    weighted.eliminate_zeros()
    return scaled(weighted, _ratio(np.ones(counts.shape[0]), weighted.power(2) @ np.ones(counts.shape[1])))


def _ratio(dot: Array, square: Array) -> Array:
    """`dot / sqrt(square)`, or 0 where a vector is empty."""
    return np.asarray(dot / np.sqrt(np.where(square > 0, square, np.inf)))


def _neighbours_together(pairs: Pairs) -> Array:
    """An order of the pairs by source, in which sources with the same targets tend to be adjacent (a MinHash)."""
    accounts, source = np.unique(pairs.source, return_inverse=True)
    smallest = np.full(len(accounts), np.iinfo(np.uint32).max, np.uint32)
    np.minimum.at(smallest, source, pairs.target.astype(np.uint32) * np.uint32(2654435761))
    return np.lexsort((source, smallest[source]))
