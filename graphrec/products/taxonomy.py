"""The category tree, seen from one level at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs, matrix

SEPARATOR = " > "


def steps(path: str) -> list[str]:
    """A path's names from the root down. Paths that are sorted by this keep each subtree together."""
    return path.split(SEPARATOR)


def cut(path: str, level: int) -> str:
    return SEPARATOR.join(steps(path)[:level])


@dataclass(frozen=True, eq=False)
class Level:
    """The classes at one depth. A leaf is a path that holds products; one that ends higher up is its own class."""

    number: int
    paths: list[str]
    of_leaf: Array
    first_leaf: Array
    """Where each class's leaves start, and last the number of leaves."""

    def best(self, by_leaf: Array) -> Array:
        """Each row's highest score in each class."""
        return np.maximum.reduceat(by_leaf, self.first_leaf[:-1], axis=1)

    def membership(self) -> Matrix:
        """Leaves by classes."""
        leaves = len(self.of_leaf)
        return matrix(Pairs(np.arange(leaves), self.of_leaf), (leaves, len(self.paths)))


def levels(leaves: Sequence[str]) -> list[Level]:
    """The levels, root first, of leaves that are sorted by their steps. The path '' holds what has no category."""
    found = []
    for number in range(1, max(len(steps(leaf)) for leaf in leaves) + 1):
        classes: dict[str, int] = {}
        of_leaf = np.array([classes.setdefault(cut(leaf, number), len(classes)) for leaf in leaves])
        found.append(Level(number, list(classes), of_leaf, np.searchsorted(of_leaf, np.arange(len(classes) + 1))))
    return found
