"""The paper's multinomial naive Bayes on tf-idf weights, with the chosen level's categories as classes."""

import numpy as np

from graphrec.arrays import Array, Matrix, Model, Pairs, matrix, with_values
from graphrec.products.packing import pack_matrix, unpack_matrix
from graphrec.products.taxonomy import Level
from graphrec.products.tfidf import product

SMOOTHING = 0.003
"""Weights are far below 1, so the usual smoothing of 1 would drown them."""


class Bayes:
    @staticmethod
    def fit(features: Matrix, leaves: Array, levels: list[Level]) -> Model:
        held = matrix(Pairs(np.arange(len(leaves)), leaves), (len(leaves), len(levels[0].of_leaf)))
        return {**pack_matrix("bayes", (features.T @ held).tocsr()), "bayes_products": np.bincount(leaves)}

    def __init__(self, model: Model, levels: list[Level]) -> None:
        by_leaf = unpack_matrix("bayes", model)
        self._levels = []
        for level in levels:
            totals = by_leaf @ level.membership()
            # A feature's log probability is that of an unseen one, plus a gain that is 0 for most and so stays sparse.
            unseen = -np.log(totals.sum(axis=0) / SMOOTHING + totals.shape[0])
            gain = with_values(totals, np.log1p(totals.data / SMOOTHING))
            self._levels.append((gain, unseen, np.log(np.bincount(level.of_leaf, model["bayes_products"]))))

    def scores(self, features: Matrix, level: Level) -> Array:
        gain, unseen, prior = self._levels[level.number - 1]
        return np.asarray(product(features, gain) + np.outer(features.sum(axis=1), unseen) + prior)
