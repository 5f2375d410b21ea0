"""The linear multi-class SVM that the paper wanted (Crammer and Singer's), one for each level.

Ours: a leaf's score is the sum along its path, so the levels correct one another and never disagree.
"""

import warnings

import numpy as np
from scipy.sparse import csr_array, hstack
lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.svm import LinearSVC

from graphrec.arrays import Array, Matrix, Model
from graphrec.products.packing import pack_matrix, unpack_matrix
from graphrec.products.taxonomy import Level
from graphrec.products.tfidf import product

_COST = 1.5
_HANDICAP = 0.06
"""Times the log of a leaf's examples, off its score. A large leaf has met most words, and would win on weak ones."""
_NEGLIGIBLE = 0.015
_MOST_CLASSES = 256
"""Training holds a dense table of features by classes, so a wider level is trained in parts."""
_OUTSIDERS = 5_000


class Svm:
    @staticmethod
    def fit(features: Matrix, leaves: Array, levels: list[Level]) -> Model:
        parts = [
            _fit_part(features, level.of_leaf[leaves] - start, min(_MOST_CLASSES, len(level.paths) - start))
            for level in levels
            for start in range(0, len(level.paths), _MOST_CLASSES)
        ]
        handicap = _HANDICAP * np.log(np.bincount(leaves), dtype=np.float32)
        return {**pack_matrix("svm", hstack(parts, format="csr")), "svm_handicap": handicap}

    def __init__(self, model: Model, levels: list[Level]) -> None:
        self._weights, self._handicap = unpack_matrix("svm", model), model["svm_handicap"]
        self._paths = hstack([level.membership() for level in levels], format="csr")

    def scores(self, features: Matrix, level: Level) -> Array:
        by_leaf = (self._paths @ product(features, self._weights).T).T
        return level.best(by_leaf - by_leaf.clip(0, self._handicap))


def _fit_part(features: Matrix, labels: Array, classes: int) -> Matrix:
    """Features by classes for the labels from 0 up to `classes`. A sample of the others makes one class more."""
    inside = (labels >= 0) & (labels < classes)
    if classes == 1 and inside.all():
        return csr_array(np.zeros((features.shape[1], 1)), shape=(features.shape[1], 1))
    outside = np.flatnonzero(~inside)
    rows = np.concatenate([np.flatnonzero(inside), outside[:: len(outside) // _OUTSIDERS + 1]])
    sample = features[rows]
    used, columns = np.unique(sample.indices, return_inverse=True)
    sample = csr_array((sample.data, columns.astype(np.int32), sample.indptr), shape=(len(rows), len(used) + 1))
    machine = LinearSVC(C=_COST, multi_class="crammer_singer", fit_intercept=False, tol=0.1, random_state=0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        weights = machine.fit(sample, np.where(inside, labels, classes)[rows]).coef_
    if len(weights) == 1:  # two classes come as their difference
        weights = np.vstack([-weights, weights]) / 2
    label, column = np.nonzero(np.abs(weights[:classes]) > _NEGLIGIBLE)
    return csr_array((weights[label, column], (used[column], label)), shape=(features.shape[1], classes))
