"""The learned ranker as a method."""

import numpy as np
from scipy.special import expit

from graphrec.arrays import Array, Model, Pairs
from graphrec.follow.learned.signals import Found, Signals
from graphrec.follow.learned.training import FOLDS, train, width
from graphrec.follow.learned.words import key_terms
from graphrec.follow.method import Method, Scored
from graphrec.follow.perceptron import log_odds
from graphrec.follow.profiles import Profiles


class Learned(Method):
    """A weight is the chance that a pair like this one is linked."""

    def __init__(self, profiles: Profiles, model: Model, variant: str | None = None) -> None:
        super().__init__(profiles, model, variant)
        self._signals = Signals(self.network, _terms(profiles))

    @classmethod
    def fit(cls, profiles: Profiles) -> Model:
        return train(profiles.network, _terms(profiles))

    def candidates(self, accounts: Array) -> Pairs:
        return self._signals.find(accounts, Pairs.union(), width(self.network)).pairs

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        """A pair's own link is always left out: the model has only ever seen pairs without one."""
        return self._weights(self._signals.find(np.unique(pairs.source), pairs, 0))

    def search(self, accounts: Array, also: Pairs, k: int = 10) -> Scored:
        found = self._signals.find(accounts, also, max(width(self.network), 2 * k))
        return Scored(found.pairs, self._weights(found))

    def _weights(self, found: Found) -> Array:
        if not self.model:
            return np.asarray(1 - np.exp(-found.evidence.promise / 8))
        odds = np.concatenate([log_odds(self.model, inputs) for inputs in self._signals.inputs(found)])
        # Training sees a tenth of the links against all of the other pairs.
        return np.asarray(expit(odds + np.float32(np.log(FOLDS))))


def _terms(profiles: Profiles):
    return profiles.once("key_terms", lambda: key_terms(profiles.tweets))
