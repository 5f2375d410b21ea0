"""From votes to a list: categories by classrank (equations 4 and 5), and the products in each by cosine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array, Matrix
from graphrec.products.catalogue import Catalogue
from graphrec.products.postings import ranges
from graphrec.products.taxonomy import Level
from graphrec.products.votes import Vote
from graphrec.products.words import split

SMALLEST_COSINE = 0.02
LARGEST_COSINE = 0.7
"""The largest that the paper saw. Ours: it is fixed, or a lone visitor's weak match would rate 5."""
_TWINS = 0.75
"""Two products with a higher cosine are near-identical."""
_VARIANT = 2, 5
"""So is one with at most 2 new terms and 5 shared for each. Cosines overrate colours and sizes, as rare words."""
_VOICES = 10
"""Products are compared with this many of their category's heaviest votes."""
_LOOK = 64
_WORDS = 5


class Pick(NamedTuple):
    product: int
    cosine: float
    vote: Vote
    classrank: float


def rating(cosine: float) -> int:
    """Equation 6, rounded up."""
    return min(max(ceil(5 * cosine / LARGEST_COSINE), 1), 5)


def classranks(votes: Sequence[Vote]) -> dict[int, float]:
    """Each category's share of the votes' weight, best first."""
    totals: dict[int, float] = defaultdict(float)
    for vote in votes:
        totals[vote.category] += vote.weight
    whole = sum(totals.values())
    return {category: totals[category] / whole for category in sorted(totals, key=lambda key: (-totals[key], key))}


def pick(catalogue: Catalogue, level: Level, votes: Sequence[Vote], allowed: Array, k: int) -> list[Pick]:
    """Up to k allowed products. Ours: categories share the places as parties share seats (D'Hondt's rule)."""
    ranks = classranks(votes)
    shelves = {category: _shelf(catalogue, level, votes, category, allowed) for category in ranks}
    picked: dict[int, list[Pick]] = {category: [] for category in ranks}
    while shelves and sum(map(len, picked.values())) < k:
        category = max(shelves, key=lambda key: ranks[key] / (len(picked[key]) + 1))
        if found := next(shelves[category], None):
            picked[category].append(Pick(*found, ranks[category]))
        else:
            del shelves[category]
    return [one for picks in picked.values() for one in picks]


def cosines(catalogue: Catalogue, votes: Sequence[Vote], products: range) -> Array:
    """The votes by a range of products."""
    return catalogue.postings.dots([vote.terms for vote in votes], [vote.values for vote in votes], products)


def cosine_of(catalogue: Catalogue, level: Level, votes: Sequence[Vote], product: int) -> float:
    """The cosine that a product would be listed with; 0 if its category has no vote."""
    heard = _voices(votes, level.of_leaf[catalogue.leaf_of(product)])
    return float(cosines(catalogue, heard, range(product, product + 1)).max()) if heard else 0.0


def shared_words(catalogue: Catalogue, one: Pick, text: str) -> list[str]:
    """The words that add most to a pick's cosine, as the vote's text spells them."""
    spelled = {catalogue.vocabulary.term(word): word for word in reversed(split(text))}
    held = dict(zip(*(column.tolist() for column in _vector(catalogue, one.product)), strict=True))
    parts = zip(one.vote.terms.tolist(), one.vote.values.tolist(), strict=True)
    shared = sorted((-value * held[term], spelled[term]) for term, value in parts if term in held and term in spelled)
    return [word for _, word in shared[:_WORDS]]


def _voices(votes: Sequence[Vote], category: int) -> list[Vote]:
    return sorted((vote for vote in votes if vote.category == category), key=lambda vote: -vote.weight)[:_VOICES]


def _shelf(
    catalogue: Catalogue, level: Level, votes: Sequence[Vote], category: int, allowed: Array
) -> Iterator[tuple[int, float, Vote]]:
    """A category's matching products, best first, without those that are near-identical to an earlier one."""
    products, heard = catalogue.products_in(level, category), _voices(votes, category)
    by_vote = cosines(catalogue, heard, products)
    cosine = by_vote.max(axis=0)
    left = np.flatnonzero((cosine >= SMALLEST_COSINE) & allowed[products.start : products.stop])
    shown: list[Array] = []
    look = _LOOK
    while len(left):
        # Most lists end within the first few, so the rest is neither sorted nor compared until it is needed.
        near = cosine[left] >= np.partition(cosine[left], -min(look, len(left)))[-min(look, len(left))]
        best, left, look = left[near], left[~near], look * 8
        best = best[np.argsort(-cosine[best], kind="stable")]
        vectors = _Vectors(catalogue.vectors, best + products.start)
        fresh = np.ones(len(best), bool)
        for other in shown:
            fresh &= ~vectors.near_identical(other)
        while fresh.any():
            place = fresh.argmax()
            row = int(best[place])
            yield products[row], float(cosine[row]), heard[by_vote[:, row].argmax()]
            terms, values = _vector(catalogue, products[row])
            shown.append(np.zeros(len(catalogue.idf), np.float32))
            shown[-1][terms] = values
            fresh &= ~vectors.near_identical(shown[-1])


class _Vectors:
    """Some products' vectors. For so few, scipy's indexing takes longer than the sums."""

    def __init__(self, vectors: Matrix, products: Array) -> None:
        self._sizes = vectors.indptr[products + 1] - vectors.indptr[products]
        at = ranges(vectors.indptr[products], self._sizes)
        self._row = np.repeat(np.arange(len(products)), self._sizes)
        self._terms, self._values = vectors.indices[at], vectors.data[at]

    def near_identical(self, other: Array) -> Array:
        theirs = other[self._terms]
        cosine, shared = (np.bincount(self._row, part) for part in (self._values * theirs, theirs > 0))
        new, (most_new, shared_for_each) = self._sizes - shared, _VARIANT
        return np.asarray((cosine >= _TWINS) | ((new <= most_new) & (shared >= shared_for_each * np.maximum(new, 1))))


def _vector(catalogue: Catalogue, product: int) -> tuple[Array, Array]:
    span = slice(*catalogue.vectors.indptr[product : product + 2])
    return catalogue.vectors.indices[span], catalogue.vectors.data[span]
