"""Ours: the log odds that a text is about something in the catalogue, against its being everyday talk.

A classifier cannot tell, since it only compares categories. There are two ways to be about a product: a person's talk
mentions one among everyday words, or the whole text reads like the catalogue's own copy, as an advertisement does.
"""

from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Array, Matrix, Model, Pairs, matrix, rows_of, with_values
from graphrec.products.packing import pack_matrix, unpack_matrix
from graphrec.products.tfidf import product, scaled
from graphrec.products.words import UNKNOWN, Bag

_MENTION_SHARE = 0.25
"""The share of its content words that talk about a category takes from that category."""
_SOURCES = {"texts": 0.3, "names": 0.2, "kinds": 0.5}
"""Where those words come from: the products' texts, their names, and the words for their kind."""
_MENTION_PRIOR = -0.5
_CONTENT = 0.5
"""The share of everyday words that are not stop words."""
_DISCOUNT = 0.8
"""Taken off each count, since a word that one product uses says little about its category."""
_UNSEEN = 50
"""Added to a category's words, or any word of a very short text would seem typical of it."""
_ENOUGH = 1_000
"""With fewer words than this, a root category says little about how its copy reads."""
_SLIGHT = 0.5


def fit_mentions(texts: Matrix, names: Matrix, kinds: Matrix, leaves: Array, everyday: Array) -> Model:
    """From products by content terms (`texts`, `names`), leaves by terms (`kinds`), and the everyday shares."""
    said = _products_using(texts, leaves)
    shares = (
        _SOURCES["texts"] * _discounted(said, _UNSEEN)
        + _SOURCES["names"] * scaled(_products_using(names, leaves), norm=1)
        + _SOURCES["kinds"] * scaled(kinds, norm=1)
    )
    ratio = shares.data / everyday[shares.indices] * _CONTENT
    gain = np.log1p(_MENTION_SHARE / (1 - _MENTION_SHARE) * ratio)
    topics = kinds.shape[0]
    in_shop = np.bincount(said.indices, said.data, len(everyday)) / max(said.data.sum(), 1)
    return {
        **pack_matrix("mention", with_values(shares, np.where(gain > _SLIGHT, gain, 0)).T.tocsr()),
        "mention_cost": np.full(topics, np.log1p(-_MENTION_SHARE)),
        "mention_prior": np.full(topics, _MENTION_PRIOR - np.log(topics)),
        "shop_words": in_shop * _CONTENT > everyday,
    }


def fit_copy(texts: Matrix, roots: Array, everyday: Array) -> Model:
    """A model of all words for each root category. What the discount takes off goes to everyday language."""
    said = _products_using(texts, roots)
    shares = _discounted(said)
    rest = 1 - shares.sum(axis=1)
    gain = np.log1p(shares.data / everyday[shares.indices] / rest[rows_of(shares)])
    return {
        **pack_matrix("copy", with_values(shares, gain).T.tocsr()),
        "copy_cost": np.log(rest),
        "copy_prior": np.log(np.bincount(roots) / len(roots)) - np.log1p(_ENOUGH / said.sum(axis=1).clip(min=1)),
    }


@dataclass(frozen=True)
class Mixture:
    """Topics that each take a share of a text's words and leave the rest to everyday language.

    Each word costs log(1 - share), and gains log(1 + share / (1 - share) * P(word | topic) / P(word | everyday)).
    """

    gains: Matrix
    """Terms by topics."""
    cost: Array
    prior: Array

    @classmethod
    def of(cls, name: str, model: Model) -> Mixture:
        cost, prior = (model[f"{name}_{part}"].astype(np.float32) for part in ("cost", "prior"))
        return cls(unpack_matrix(name, model), cost, prior)

    def odds(self, words: Bag) -> Array:
        """Texts by topics: the log odds, with each topic's prior. A repeated word counts once."""
        counts = words.counts(self.gains.shape[0])
        length = np.diff(counts.indptr) + np.bincount(words.row[words.term == UNKNOWN], minlength=words.size)
        odds = product(counts.sign(), self.gains)
        odds += np.outer(length.astype(np.float32), self.cost)
        odds += self.prior
        return odds


def overall(odds: Array) -> Array:
    """Each text's log odds of being about any topic."""
    best = odds.max(axis=1)
    return np.asarray(best + np.log(np.exp(odds - best[:, None]).sum(axis=1)))


def _products_using(counts: Matrix, topics: Array) -> Matrix:
    """Topics by terms."""
    return matrix(Pairs(topics, np.arange(len(topics))), (topics.max() + 1, len(topics))) @ counts.sign()


def _discounted(counts: Matrix, unseen: int = 0) -> Matrix:
    return with_values(counts, (counts.data - _DISCOUNT) / (counts.sum(axis=1) + unseen)[rows_of(counts)])
