"""Hannon, Bennett and Smyth: a search engine over accounts, queried with an account's own best terms."""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.follow.candidates import SHORTLIST, Shortlisting, as_pairs, inverted, known
from graphrec.follow.method import Scored
from graphrec.follow.profile_kernels import followee_term_frequencies
from graphrec.follow.profiles import unit_rows
from graphrec.follow.walks import Rows, as_rows, best_products, scaled, strongest
from graphrec.kernel import kernel

QUERY_TERMS = 20
_DOCUMENT_TERMS, _AUTHOR_TERMS = 100, 1_000
"""Ours: a document keeps its heaviest terms, and one account adds at most so many to it."""
_OVERLAP = 3
"""The indexes find much the same accounts, so together they are asked for so many times the candidates needed."""


class Profile(NamedTuple):
    """Whose words or ids make up an account's document."""

    text: bool
    own: bool = False
    followees: bool = False
    followers: bool = False


PROFILES = {
    "tweets": Profile(text=True, own=True),
    "followee-tweets": Profile(text=True, followees=True),
    "follower-tweets": Profile(text=True, followers=True),
    "followees": Profile(text=False, followees=True),
    "followers": Profile(text=False, followers=True),
    "all-tweets": Profile(text=True, own=True, followees=True, followers=True),
    "all-ids": Profile(text=False, followees=True, followers=True),
}
"""Strategies 1 to 7."""
_ENSEMBLES = {"ensemble": tuple(PROFILES), "hybrid": ("tweets", "followers")}
"""Strategies 9 and 8."""


class Index(NamedTuple):
    """Rows of tf-idf."""

    documents: Matrix
    queries: Matrix
    parts: Matrix
    """What each account adds to the documents that include it."""
    postings: Matrix


class Twittomender(Shortlisting):
    """A profile's score is the cosine of query and document. `hybrid` takes the mean, and `ensemble` a Borda count."""

    variants = (*_ENSEMBLES, *PROFILES)

    def candidates(self, accounts: Array, k: int = SHORTLIST) -> Pairs:
        excluded, each = known(self.profiles, accounts), _OVERLAP * k // len(self._names)
        indexes = map(self._index, self._names)
        found = (best_products(index.queries[accounts], index.postings, each, excluded) for index in indexes)
        return Pairs.union(*(as_pairs(accounts, best) for best in found))

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        if self.variant != "ensemble":
            return np.asarray(self._scores(pairs, leave_out).mean(axis=0))
        return self._borda(pairs.source[:0], pairs, leave_out).weight

    def search(self, accounts: Array, also: Pairs, k: int = 10) -> Scored:
        if self.variant == "ensemble" and k <= SHORTLIST:  # the count needs the same candidates: find them once
            return self._borda(accounts, also, True)
        return super().search(accounts, also, k)

    @property
    def _names(self) -> tuple[str, ...]:
        return _ENSEMBLES.get(str(self.variant), (str(self.variant),))

    def _borda(self, accounts: Array, also: Pairs, leave_out: bool) -> Scored:
        """Ours: in each index, a point for every candidate of the source that a pair beats. Its score parts ties."""
        field = self.candidates(np.union1d(accounts, also.source))
        pairs = Pairs.union(field[np.isin(field.source, accounts)], also)
        rivals = Pairs.union(field, also)
        scores, running = self._scores(rivals, leave_out), np.isin(rivals.keys, field.keys)
        first, last = (np.searchsorted(field.source, rivals.source, side) for side in ("left", "right"))
        points = np.zeros(len(rivals))
        for score in scores:
            keys = Pairs(rivals.source, np.rint(score * 1e5)).keys  # so that rounding errors beat nobody
            points += np.searchsorted(np.sort(keys[running]), keys) - first + score
        weight = points / len(scores) / (last - first + 1)
        return Scored(pairs, weight[np.searchsorted(rivals.keys, pairs.keys)])

    def _scores(self, pairs: Pairs, leave_out: bool) -> Array:
        """A row of cosines for each index."""
        cut = (pairs.values(self.network.links) > 0) & leave_out
        source, target = pairs.source.astype(np.int32), pairs.target.astype(np.int32)
        scores = []
        for name in self._names:
            index, profile = self._index(name), PROFILES[name]
            documents, queries, parts = map(as_rows, index[:3])
            cuts = cut & profile.followees, cut & profile.followers
            scores.append(_match(queries, documents, parts, index.parts.shape[1], source, target, *cuts))
        return np.minimum(scores, 1)

    def _index(self, name: str) -> Index:
        return self.profiles.once(f"index {name}", lambda: self._build(PROFILES[name]))

    def _build(self, profile: Profile) -> Index:
        network, itself = self.network, self.profiles.identity
        members = (itself * profile.own + network.links * profile.followees) + network.backlinks * profile.followers
        counts = self.profiles.counts if profile.text else itself
        frequencies = followee_term_frequencies(as_rows(members), as_rows(counts), counts.shape[1])
        parts = strongest(scaled(counts, columns=self.profiles.idf(frequencies)), _AUTHOR_TERMS)
        documents = best_products(members, parts, _DOCUMENT_TERMS)
        postings = inverted(unit_rows(documents))
        return Index(documents, strongest(documents, QUERY_TERMS), parts, postings)


@kernel
def _match(
    queries: Rows,
    documents: Rows,
    parts: Rows,
    terms: int,
    source: Array,
    target: Array,
    without_target: Array,
    without_source: Array,
) -> Array:
    """The cosine of each source's query, less the target's part, and the target's document, less the source's part."""
    scores = np.zeros(len(source))
    query, theirs, own = np.zeros(terms, np.float32), np.zeros(terms, np.float32), np.zeros(terms, np.float32)
    for p in range(len(source)):
        u, v = source[p], target[p]
        if p == 0 or source[p - 1] != u:
            _spread(parts, u, own, 1)
        if without_target[p]:
            _spread(parts, v, theirs, 1)
        first = second = dot = 0.0
        for k in range(queries[0][u], queries[0][u + 1]):
            term = queries[1][k]
            query[term] = _less(queries[2][k], theirs[term])
            first += query[term] ** 2
        for k in range(documents[0][v], documents[0][v + 1]):
            term, value = documents[1][np.uint32(k)], documents[2][np.uint32(k)]
            if without_source[p]:
                value = _less(value, own[np.uint32(term)])
            dot += value * query[np.uint32(term)]
            second += value * value
        scores[p] = dot / np.sqrt(first * second) if dot > 0 else 0
        _spread(queries, u, query, 0)
        if without_target[p]:
            _spread(parts, v, theirs, 0)
        if p + 1 == len(source) or source[p + 1] != u:
            _spread(parts, u, own, 0)
    return scores


@kernel
def _spread(rows: Rows, row: int, dense: Array, factor: int) -> None:
    for k in range(rows[0][row], rows[0][row + 1]):
        dense[rows[1][k]] = rows[2][k] * factor


@kernel
def _less(whole: np.float32, part: np.float32) -> np.float32:
    """The difference, or 0 if it is mere rounding."""
    return whole - part if whole - part > 1e-5 * whole else np.float32(0)
