"""What the classifiers see: words and pairs of adjacent words, and for a product also its name and its phrasing."""

import numpy as np

from graphrec.arrays import Array, Matrix, Model, rows_of, with_values
from graphrec.products import tfidf
from graphrec.products.words import UNKNOWN, Bag

_WEIGHTS = np.array([1.0, 0.7, 0.4, 0.8, 0.3, 0.42])
"""Of words; adjacent pairs; words of the name; pairs of the name's first word (often the maker) with another;
the description's opening words; and its stop words with their neighbours, which tell a slogan from a list of parts."""
_OPENING = 3
_RARE = 11.0
"""A word whose everyday share is e to minus this has its full weight. Common words have less."""
_MOST_FEATURES = 150_000
_KIND_BITS, _TERM_BITS = 56, 28
_EDGE = (1 << _TERM_BITS) - 1
"""Stands for the start or the end of a description."""

_Kind = tuple[Array, Array, Array]
"""Each occurrence's text, and its two terms."""


def fit_features(texts: Bag, names: Bag, everyday: Array) -> Model:
    """The most frequent features, after one that no text has, so that there is always a column."""
    rows, keys = _keys(texts, names)
    known, columns = np.unique(keys, return_inverse=True)
    idf = tfidf.idf(tfidf.counted(rows, columns, (texts.size, len(known))))
    kept = np.sort(np.argsort(idf, kind="stable")[:_MOST_FEATURES])
    known = np.r_[0, known[kept]]
    weights, words = _WEIGHTS[known >> _KIND_BITS], known >> _KIND_BITS == 0
    weights[words] *= -np.log(everyday[known[words] & _EDGE]) / _RARE
    return {"feature_keys": known, "feature_idf": np.r_[np.float32(1), idf[kept]], "feature_weights": weights}


def features(model: Model, texts: Bag, names: Bag | None = None) -> Matrix:
    """A row of length 1 for each text, in which each kind of feature has its fixed weight.

    With `names`, the texts are products, and each begins with its name.
    """
    known = model["feature_keys"]
    rows, keys = _keys(texts, names)
    columns = np.searchsorted(known, keys).clip(max=len(known) - 1)
    found = known[columns] == keys
    counts = tfidf.counted(rows[found], columns[found], (texts.size, len(known)))
    values = tfidf.weights(counts, model["feature_idf"])
    part = rows_of(counts) * len(_WEIGHTS) + (known[counts.indices] >> _KIND_BITS)
    values *= model["feature_weights"][counts.indices] / np.sqrt(np.bincount(part, values**2))[part]
    return tfidf.scaled(with_values(counts, values), norm=2)


def _keys(texts: Bag, names: Bag | None) -> tuple[Array, Array]:
    words = texts.content()
    adjacent = np.flatnonzero(words.row[1:] == words.row[:-1])
    kinds = [(words.row, words.term, words.term), (words.row[adjacent], words.term[adjacent], words.term[adjacent + 1])]
    if names is not None:
        description = texts.where(texts.places() >= np.bincount(names.row, minlength=texts.size)[texts.row])
        kinds += [*_naming(words, names.content()), *_phrasing(description)]
    rows, keys = [], []
    for kind, (row, left, right) in enumerate(kinds):
        known = (left != UNKNOWN) & (right != UNKNOWN)
        rows.append(row[known])
        keys.append(kind << _KIND_BITS | left[known].astype(np.int64) << _TERM_BITS | right[known])
    return np.concatenate(rows), np.concatenate(keys)


def _naming(words: Bag, names: Bag) -> list[_Kind]:
    maker, first = np.full(words.size, UNKNOWN), names.where(names.places() == 0)
    maker[first.row] = first.term
    return [(names.row, names.term, names.term), (words.row, maker[words.row], words.term)]


def _phrasing(words: Bag) -> list[_Kind]:
    content = words.content()
    opening = content.where(content.places() < _OPENING)
    first = words.places() == 0
    last = np.roll(first, -1)
    before = np.where(first, _EDGE, np.roll(words.term, 1))
    joint = first | words.stop | np.roll(words.stop, 1)
    rows = np.r_[words.row[joint], words.row[last], words.row[words.stop]]
    lefts = np.r_[before[joint], words.term[last], words.term[words.stop]]
    rights = np.r_[words.term[joint], np.full(last.sum(), _EDGE), words.term[words.stop]]
    return [(opening.row, opening.term, opening.term), (rows, lefts, rights)]
