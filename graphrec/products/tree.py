"""The paper's decision tree, one for each level."""

import warnings

import numpy as np
lazy from sklearn.tree import DecisionTreeClassifier

from graphrec.arrays import Array, Matrix, Model, Pairs
from graphrec.products.taxonomy import Level

_MOST_LEAVES = 2_000
"""Training holds a table of nodes by classes."""
_MOST_FEATURES = 5_000
"""Only the most frequent ones. Every split tries every feature, and rare ones split off next to nothing."""
_END = -1


class Tree:
    @staticmethod
    def fit(features: Matrix, leaves: Array, levels: list[Level]) -> Model:
        uses = np.bincount(features.indices, minlength=features.shape[1])
        columns = np.sort(np.argsort(-uses, kind="stable")[:_MOST_FEATURES])
        features, model = features[:, columns], {}
        for level in levels:
            grown = DecisionTreeClassifier(max_leaf_nodes=_MOST_LEAVES, random_state=0)
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "The number of unique classes")
                tree = grown.fit(features, level.of_leaf[leaves]).tree_
            label = tree.value[:, 0].argmax(axis=1)
            feature = columns[tree.feature.clip(min=0)]
            model[f"tree_{level.number}"] = np.array([tree.children_left, tree.children_right, feature, label])
            model[f"tree_{level.number}_threshold"] = np.array(tree.threshold)
        return model

    def __init__(self, model: Model, levels: list[Level]) -> None:
        self._levels = [(model[f"tree_{level.number}"], model[f"tree_{level.number}_threshold"]) for level in levels]

    def scores(self, features: Matrix, level: Level) -> Array:
        """1 for the class at which each row ends."""
        (left, right, feature, label), threshold = self._levels[level.number - 1]
        node = np.zeros(features.shape[0], np.int64)
        while len(rows := np.flatnonzero(left[node] != _END)):
            at = node[rows]
            node[rows] = np.where(Pairs(rows, feature[at]).values(features) <= threshold[at], left[at], right[at])
        return np.asarray(label[node][:, None] == np.arange(len(level.paths)), np.float32)
