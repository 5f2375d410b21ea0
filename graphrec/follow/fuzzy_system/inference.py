"""The fuzzy system of section 4.2: three inputs of nine sets each, min for "and", and a weighted mean of centres.

A model holds the sets' `peaks` and the `rules`. Only numpy is loaded, since stored lists name their rules too.
"""

from itertools import product

import numpy as np

from graphrec.results.fuzzy_rules import LEVELS, FuzzyRule
lazy from graphrec.arrays import Array, Model

SETS = len(LEVELS)
SHAPE = (SETS, SETS, SETS)
"""`rules` holds the output's set for each three sets of the inputs, which come as in SIMILARITIES."""
UNSET = -1
"""In the user's rules: the fitted one applies."""
_CENTRES = np.linspace(0, 1, SETS)
_CORNERS = np.array(list(product((0, 1), repeat=3)))
_STAND_IN = 0.85
"""What stands in for an input counts for a little less than the input would."""


def infer(model: Model, cosines: Array) -> Array:
    """The degree of friendship for each row of three cosines (equation 15)."""
    rules, strength = fire(cosines, model["peaks"])
    return np.asarray((strength * _CENTRES[model["rules"].ravel()][rules]).sum(axis=1) / strength.sum(axis=1))


def fired(model: Model, cosines: Array) -> list[str]:
    """For each row of three cosines, the rule that fires most strongly, in words."""
    cosines = np.reshape(cosines, (-1, 3))
    rules, strength = fire(cosines, model["peaks"])
    sentences = []
    for rule, unknown in zip(rules[np.arange(len(rules)), strength.argmax(axis=1)], _unknown(cosines), strict=True):
        first, second, third = (LEVELS[level] for level in np.unravel_index(rule, SHAPE))
        result = LEVELS[model["rules"].flat[rule]]
        sentences.append(str(FuzzyRule(first, second, f"taken as {third}" if unknown else third, result)))
    return sentences


def fire(cosines: Array, peaks: Array) -> tuple[Array, Array]:
    """The eight rules that can fire for each row, as flat indices, and their strengths (equation 14).

    `peaks` has the cosine at which each set of each input is 1. At .1, .2 ... .9 they give equation 17.
    """
    position = np.array([np.interp(x, at, np.arange(SETS)) for x, at in zip(cosines.T, peaks, strict=True)])
    position[2] = np.where(_unknown(cosines), _STAND_IN * position[0], position[2])
    lower = np.minimum(position.astype(np.intp), SETS - 2)
    membership = 1 - (position - lower), position - lower
    strength = [np.minimum(np.minimum(membership[a][0], membership[b][1]), membership[c][2]) for a, b, c in _CORNERS]
    steps = np.array([SETS**2, SETS, 1])
    return (steps @ lower)[:, None] + _CORNERS @ steps, np.stack(strength, axis=1)


def _unknown(cosines: Array) -> Array:
    """Ours: where followees give nothing to compare, as when one of the two has none, their own tweets stand in."""
    return np.asarray((cosines[:, 1:] < 0.0005).all(axis=1))  # 0 as stored, to three digits
