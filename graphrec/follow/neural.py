"""The fuzzy paper's supervised variant: a perceptron on the three cosines."""

import numpy as np
from scipy.special import expit

from graphrec.arrays import Array, Model, Pairs
from graphrec.follow import perceptron
from graphrec.follow.candidates import Shortlisting
from graphrec.follow.examples import draw_examples
from graphrec.follow.profiles import Profiles

_INPUTS = {"cosines": 3, "followers": 4}
"""How many columns of `_inputs` each variant sees. The fourth is ours."""
_FIXED_WEIGHTS, _FIXED_BIAS = (3, 3, 3, 0.5), -3
"""For graphs too small to learn from."""
_HIDDEN = (16, 8)
_MOST_STEPS, _PASSES, _BATCH = 1_500, 30, 512


class Neural(Shortlisting):
    version = 2
    variants = tuple(_INPUTS)

    @classmethod
    def fit(cls, profiles: Profiles) -> Model:
        examples = draw_examples(profiles)
        model: Model = {}
        for variant, width in _INPUTS.items():
            if examples is None:
                weights = np.array([*_FIXED_WEIGHTS[:width], _FIXED_BIAS], np.float32)
                network = {"sizes": np.array([width, 1]), "parameters": weights}
            else:
                x = _inputs(profiles, examples.pairs, examples.cosines)[:, :width]
                steps = int(np.clip(_PASSES * len(x) // _BATCH, _MOST_STEPS // 5, _MOST_STEPS))
                offset = np.full(len(x), examples.offset, np.float32)
                network = perceptron.train(x, examples.linked, _HIDDEN, steps, offset=offset, batch=_BATCH)
            model |= {f"{variant}_{name}": array for name, array in network.items()}
        return model

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        network = {name: self.model[f"{self.variant}_{name}"] for name in ("sizes", "parameters")}
        x = _inputs(self.profiles, pairs, self.profiles.cosines(pairs, leave_out))
        return np.asarray(expit(perceptron.log_odds(network, x[:, : network["sizes"][0]])))


def _inputs(profiles: Profiles, pairs: Pairs, cosines: Array) -> Array:
    """The cosines, spread out by a root, and the target's followers. The source never counts as one of them."""
    starts = profiles.network.backlinks.indptr
    followers = starts[pairs.target + 1] - starts[pairs.target] - pairs.values(profiles.network.links)
    return np.column_stack([np.sqrt(cosines), np.log1p(followers)]).astype(np.float32)
