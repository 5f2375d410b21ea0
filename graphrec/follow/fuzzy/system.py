"""The fuzzy system of section 4.2: three inputs of nine sets each, min for "and", and a weighted mean of centres."""

from itertools import product

import numpy as np

from graphrec.arrays import Array

SETS = 9
CENTRES = np.linspace(0, 1, SETS)
"""Of the output's sets: the paper's ym, for nine."""
SHAPE = (SETS, SETS, SETS)
"""A rule base holds the output's set for each three sets of the inputs, which come as in SIMILARITIES."""
_CORNERS = np.array(list(product((0, 1), repeat=3)))


def positions(cosines: Array, peaks: Array) -> Array:
    """Ours: each input on a scale from 0 to 8, on which set n peaks at n. `peaks` has those cosines for each input.

    With peaks at .1, .2 ... .9 these are the sets of equation 17, the outer ones being shoulders.
    """
    return np.stack([np.interp(x, at, np.arange(SETS)) for x, at in zip(cosines.T, peaks, strict=True)], axis=1)


def fire(position: Array) -> tuple[Array, Array]:
    """The eight rules that can fire for each row, as flat indices, and their strengths (equation 14)."""
    lower = np.minimum(position.astype(np.intp), SETS - 2)
    membership = (1 - (position - lower)).T, (position - lower).T
    strength = [np.minimum(np.minimum(membership[a][0], membership[b][1]), membership[c][2]) for a, b, c in _CORNERS]
    steps = np.array([SETS**2, SETS, 1])
    return (lower @ steps)[:, None] + _CORNERS @ steps, np.stack(strength, axis=1)


def infer(position: Array, rules: Array) -> Array:
    """The degree of friendship (equation 15)."""
    fired, strength = fire(position)
    return np.asarray((strength * CENTRES[rules.ravel()][fired]).sum(axis=1) / strength.sum(axis=1))
