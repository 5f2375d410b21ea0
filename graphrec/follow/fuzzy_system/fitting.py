"""Ours: the paper does not publish its rules, so their consequents are fitted to the graph's own links."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from graphrec.arrays import Array, Matrix
from graphrec.follow.examples import Examples
from graphrec.follow.fuzzy_system.inference import SETS, SHAPE, fire

FIXED_PEAKS = np.tile(np.linspace(0, 1, SETS) ** 2, (3, 1))
FIXED_RULES = np.rint((np.indices(SHAPE).mean(axis=0) + np.indices(SHAPE).max(axis=0)) / 2).astype(np.uint8)
"""For graphs too small to fit: friendship is halfway between the mean of the inputs and the highest."""
_QUANTILES = (0.03, 0.08, 0.16, 0.3, 0.5, 0.7, 0.9, 0.999)
_ROUNDS = 150
_SMOOTHING = 0.3
_LEAST_SPAN = 0.5
"""Log odds this far from even are needed for the outermost consequents."""


def fit_peaks(cosines: Array) -> Array:
    """Where the sets peak: the lowest at 0, the others at quantiles of these links' positive cosines."""
    peaks = FIXED_PEAKS.copy()
    for row, values in zip(peaks, cosines.T, strict=True):
        if (values > 0).any():
            row[1:] = np.quantile(values[values > 0], _QUANTILES)
    return peaks + np.arange(SETS) * 1e-6  # equal quantiles must still ascend


def fit_rules(examples: Examples, peaks: Array) -> Array:
    """Each rule's log odds of a link by logistic regression, made monotone and rounded to the output's sets."""
    fired, strength = fire(examples.cosines, peaks)
    shares = (strength / strength.sum(axis=1, keepdims=True)).ravel()
    design: Matrix = csr_array((shares, fired.ravel(), np.arange(0, fired.size + 1, 8)), shape=(len(fired), SETS**3))
    odds = np.zeros(SHAPE)
    for _ in range(_ROUNDS):
        chance = expit(design @ odds.ravel() + examples.offset)
        slope = ((chance - examples.linked) @ design).reshape(SHAPE)
        curvature = (chance * (1 - chance) @ design).reshape(SHAPE)
        odds -= (slope + _SMOOTHING * _roughness(odds)) / (curvature + 9 * _SMOOTHING)
    odds = _monotone(odds)
    span = min(odds.min(), -_LEAST_SPAN), 0, max(odds.max(), _LEAST_SPAN)
    return np.asarray(np.rint(np.interp(odds, span, (0, SETS // 2, SETS - 1))), np.uint8)


def _roughness(odds: Array) -> Array:
    """The slope of a penalty on differences between neighbouring rules. It also settles rules that never fire."""
    steps = (np.diff(np.diff(odds, axis=axis), axis=axis, prepend=0, append=0) for axis in range(odds.ndim))
    return -np.asarray(sum(steps))


def _monotone(odds: Array) -> Array:
    """Halfway between the nearest monotone tables above and below."""
    above, below = odds, np.flip(odds)
    for axis in range(odds.ndim):
        above, below = np.maximum.accumulate(above, axis), np.minimum.accumulate(below, axis)
    return np.asarray((above + np.flip(below)) / 2)
