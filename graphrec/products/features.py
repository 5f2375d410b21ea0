"""What the classifiers see: words, pairs of adjacent words, and for a product the words of its name."""

import numpy as np

from graphrec.arrays import Array, Matrix, Model, Pairs, matrix
from graphrec.products import tfidf
from graphrec.products.words import UNKNOWN, Bag

_WEIGHTS = np.array([1.0, 0.7, 0.4, 0.8])
"""Of words, adjacent pairs, words of the name, and pairs of the name's first word (often the maker) with another."""
_MOST_FEATURES = 150_000
_KIND_BITS, _TERM_BITS = 56, 28


def fit_features(texts: Bag, names: Bag) -> Model:
    """The most frequent features, after one that no text has, so that there is always a column."""
    rows, keys = _keys(texts, names)
    known, columns = np.unique(keys, return_inverse=True)
    idf = tfidf.idf(matrix(Pairs(rows, columns), (texts.size, len(known))))
    kept = np.sort(np.argsort(idf, kind="stable")[:_MOST_FEATURES])
    return {"feature_keys": np.r_[0, known[kept]], "feature_idf": np.r_[np.float32(1), idf[kept]]}


def features(model: Model, texts: Bag, names: Bag | None = None) -> Matrix:
    """A row of length 1 for each text, in which each kind of feature has its fixed weight."""
    known = model["feature_keys"]
    rows, keys = _keys(texts, names)
    columns = np.searchsorted(known, keys).clip(max=len(known) - 1)
    found = known[columns] == keys
    counts = matrix(Pairs(rows[found], columns[found]), (texts.size, len(known)))
    weighted = tfidf.vectors(counts, model["feature_idf"])
    kind = known[weighted.indices] >> _KIND_BITS
    part = tfidf.rows_of(weighted) * len(_WEIGHTS) + kind
    values = _WEIGHTS[kind] * weighted.data / np.sqrt(np.bincount(part, weighted.data**2))[part]
    return tfidf.scaled(tfidf.with_values(weighted, values), norm=2)


def _keys(texts: Bag, names: Bag | None) -> tuple[Array, Array]:
    texts, names = texts.content(), names and names.content()
    adjacent = np.flatnonzero(texts.row[1:] == texts.row[:-1])
    kinds: list[tuple[Array, Array, Array]] = [
        (texts.row, texts.term, texts.term),
        (texts.row[adjacent], texts.term[adjacent], texts.term[adjacent + 1]),
    ]
    if names is not None:
        maker = np.full(texts.size, UNKNOWN)
        named, first = np.unique(names.row, return_index=True)
        maker[named] = names.term[first]
        kinds += [(names.row, names.term, names.term), (texts.row, maker[texts.row], texts.term)]
    rows, keys = [], []
    for kind, (row, left, right) in enumerate(kinds):
        known = (left != UNKNOWN) & (right != UNKNOWN)
        rows.append(row[known])
        keys.append(kind << _KIND_BITS | left[known].astype(np.int64) << _TERM_BITS | right[known])
    return np.concatenate(rows), np.concatenate(keys)
