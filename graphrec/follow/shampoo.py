"""After Shampoo (Gupta, Koren and Singer): gradient descent that evens out how a table's rows and columns covary.

A perceptron's inputs here are near copies of one another, and Adam learns little from how they differ.
"""

import numpy as np

from graphrec.arrays import Array

_MOMENTUM, _MEMORY = 0.9, 0.98
_FLOOR = 1e-3
"""Added to each eigenvalue, as a share of their mean."""
_STALE = 20
"""Steps between two decompositions."""


class Shampoo:
    """For one table of parameters."""

    def __init__(self, rows: int, columns: int) -> None:
        self._moments = [np.zeros((size, size), np.float32) for size in (rows, columns)]
        self._roots: list[Array] = []
        self._velocity = np.zeros((rows, columns), np.float32)
        self._square, self._steps = 0.0, 0

    def direction(self, gradient: Array) -> Array:
        """The next step, with entries of about 1 at most."""
        for moment, side in zip(self._moments, (gradient, gradient.T), strict=True):
            moment += (1 - _MEMORY) * (side @ side.T - moment)
        if self._steps < _STALE // 2 or self._steps % _STALE == 0:
            self._roots = [_inverse_fourth_root(moment) for moment in self._moments]
        self._steps += 1
        even = self._roots[0] @ gradient @ self._roots[1]
        self._velocity += (1 - _MOMENTUM) * (even - self._velocity)
        self._square += (1 - _MEMORY) * (float(np.vdot(even, even)) / even.size + 1e-22 - self._square)
        return self._velocity * np.float32(self._square**-0.5)


def _inverse_fourth_root(moment: Array) -> Array:
    values, vectors = np.linalg.eigh(moment)
    values = values.clip(0)
    return np.asarray(vectors * (values / (values.mean() + np.float32(1e-30)) + _FLOOR) ** -0.25 @ vectors.T)
