"""The fuzzy paper's supervised variant: a perceptron on three similarities."""

import numpy as np
from scipy.special import expit

from graphrec.arrays import Array, Model, Pairs
from graphrec.follow import perceptron
from graphrec.follow.candidates import Shortlisting
from graphrec.follow.examples import draw_examples
from graphrec.follow.profiles import Profiles
from graphrec.follow.topics import circle_cosines

_TWEETS, _FOLLOWEES, _FOLLOWEE_TWEETS, _CIRCLES, _FOLLOWERS = range(5)
_INPUTS = {
    "topics": [_TWEETS, _FOLLOWEES, _CIRCLES],
    "cosines": [_TWEETS, _FOLLOWEES, _FOLLOWEE_TWEETS],
    "followers": [_TWEETS, _FOLLOWEES, _FOLLOWEE_TWEETS, _FOLLOWERS],
}
"""The columns of `_inputs` that each variant sees. The last two are ours."""
_FIXED_WEIGHTS, _FIXED_BIAS = np.array([3, 3, 3, 3, 0.5], np.float32), np.float32(-3)
"""For graphs too small to learn from."""
_HIDDEN = (16, 8)
_MOST_STEPS, _PASSES, _BATCH = 1_500, 30, 512


class Neural(Shortlisting):
    version = 3
    variants = tuple(_INPUTS)

    @classmethod
    def fit(cls, profiles: Profiles) -> Model:
        examples = draw_examples(profiles)
        model: Model = {}
        for variant, columns in _INPUTS.items():
            if examples is None:
                weights = np.append(_FIXED_WEIGHTS[columns], _FIXED_BIAS)
                network = {"sizes": np.array([len(columns), 1]), "parameters": weights}
            else:
                x = _inputs(profiles, examples.pairs, examples.cosines, True, columns)
                steps = int(np.clip(_PASSES * len(x) // _BATCH, _MOST_STEPS // 5, _MOST_STEPS))
                offset = np.full(len(x), examples.offset, np.float32)
                network = perceptron.train(x, examples.linked, _HIDDEN, steps, offset=offset, batch=_BATCH)
            model |= {f"{variant}_{name}": array for name, array in network.items()}
        return model

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        network = {name: self.model[f"{self.variant}_{name}"] for name in ("sizes", "parameters")}
        cosines = self.profiles.cosines(pairs, leave_out)
        x = _inputs(self.profiles, pairs, cosines, leave_out, _INPUTS[str(self.variant)])
        return np.asarray(expit(perceptron.log_odds(network, x)))


def _inputs(profiles: Profiles, pairs: Pairs, cosines: Array, leave_out: bool, columns: list[int]) -> Array:
    """The paper's cosines are spread out by a root. The source never counts as one of the target's followers."""
    starts = profiles.network.backlinks.indptr
    followers = starts[pairs.target + 1] - starts[pairs.target] - pairs.values(profiles.network.links)
    circles = circle_cosines(profiles, pairs, leave_out) if _CIRCLES in columns else np.zeros(len(pairs))
    return np.column_stack([np.sqrt(cosines), circles, np.log1p(followers)])[:, columns].astype(np.float32, order="C")
