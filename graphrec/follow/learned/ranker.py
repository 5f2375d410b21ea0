"""The learned ranker as a method."""

import numpy as np
from scipy.special import expit

from graphrec.arrays import Array, Model, Pairs
from graphrec.follow.learned.signals import Found, Layout, Signals
from graphrec.follow.learned.training import train
from graphrec.follow.learned.words import words
from graphrec.follow.method import Method, Scored
from graphrec.follow.perceptron import log_odds
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import BLOCK
from graphrec.follow.regions import regional_blocks

_EVEN_PROMISE = 6.0
"""Without a model, this promise weighs one half."""
_GRAIN = 1 / 32
"""Log odds are rounded to this. Finer ones are the noise of a fit, for which each refresh would rewrite every edge."""


class Learned(Method):
    """A weight is the chance that a pair like this one is linked."""

    version = 5

    def __init__(self, profiles: Profiles, model: Model, variant: str | None = None) -> None:
        super().__init__(profiles, model, variant)
        self._layout = Layout.stored(model["layout"])
        self._signals = _signals(profiles, self._layout)
        self._perceptrons = [{"sizes": model["sizes"], "parameters": one} for one in model.get("parameters", ())]

    @classmethod
    def fit(cls, profiles: Profiles) -> Model:
        network = profiles.network

        def meanwhile() -> None:
            for accounts in regional_blocks(network, network.members, BLOCK):
                _signals(profiles, Layout.of(network)).portray(accounts)
            profiles.cosines(Pairs(network.members[:1], network.members[:1]))  # which makes the tables that all need

        return train(network, words(profiles), meanwhile)

    def candidates(self, accounts: Array) -> Pairs:
        return Pairs.union(self._signals.find(accounts, Pairs.union(), self._layout.width).pairs)

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        """A pair's own link is always left out: the model has only ever seen pairs without one."""
        return self._scored(self._signals.find(np.unique(pairs.source), pairs, 0)).weight

    def search(self, accounts: Array, also: Pairs, k: int = 10) -> Scored:
        return self._scored(self._signals.find(accounts, also, max(self._layout.width, k + k // 2)))

    def _scored(self, found: Found) -> Scored:
        order = np.argsort(found.pairs.keys)
        return Scored(found.pairs[order], self._weights(found)[order])

    def _weights(self, found: Found) -> Array:
        if not self._perceptrons:
            promise = self._signals.promise(found)
            return np.asarray(promise / (promise + _EVEN_PROMISE))
        odds = [sum(log_odds(one, inputs) for one in self._perceptrons) for inputs in self._signals.inputs(found)]
        return np.asarray(expit(np.round(np.concatenate(odds) / len(self._perceptrons) / _GRAIN) * _GRAIN))


def _signals(profiles: Profiles, layout: Layout) -> Signals:
    return profiles.once(str(layout), lambda: Signals(profiles.network, words(profiles), layout))
