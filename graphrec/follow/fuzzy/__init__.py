"""Rodríguez, Torres and Garza: fuzzy rules turn three cosines into a degree of friendship."""

import numpy as np

from graphrec.arrays import Array, Model, Pairs
from graphrec.follow.candidates import shortlist
from graphrec.follow.examples import draw_examples
from graphrec.follow.fuzzy.fitting import FIXED_PEAKS, FIXED_RULES, fit_peaks, fit_rules
from graphrec.follow.fuzzy.system import SHAPE, fire, infer, positions
from graphrec.follow.fuzzy.wording import LEVELS, in_words
from graphrec.follow.method import Method
from graphrec.follow.profiles import Profiles


class Fuzzy(Method):
    """The model holds the sets' `peaks` and the `rules`.

    The paper's threshold of .5 is left to the caller, since it gives many accounts an empty list.
    """

    @classmethod
    def fit(cls, profiles: Profiles) -> Model:
        examples = draw_examples(profiles)
        if examples is None:
            return {"peaks": FIXED_PEAKS, "rules": FIXED_RULES}
        peaks = fit_peaks(examples.cosines[examples.linked])
        position = _with_stand_in(positions(examples.cosines, peaks), _lone(profiles, examples.pairs, True))
        return {"peaks": peaks, "rules": fit_rules(position, examples.linked, examples.offset)}

    def candidates(self, accounts: Array) -> Pairs:
        return shortlist(self.profiles, accounts)

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        return infer(self._positions(pairs, leave_out), self.model["rules"])

    def fired(self, pairs: Pairs) -> list[str]:
        """For each pair, in any order, the rule that fires most strongly, in words."""
        fired, strength = fire(self._positions(pairs, True))
        strongest = fired[np.arange(len(pairs)), strength.argmax(axis=1)]
        sentences = []
        for rule, lone in zip(strongest, _lone(self.profiles, pairs, True), strict=True):
            *conditions, last = (LEVELS[level] for level in np.unravel_index(rule, SHAPE))
            conditions.append(f"taken as {last}" if lone else last)
            sentences.append(in_words(conditions, LEVELS[self.model["rules"].flat[rule]]))
        return sentences

    def _positions(self, pairs: Pairs, leave_out: bool) -> Array:
        position = positions(self.profiles.cosines(pairs, leave_out), self.model["peaks"])
        return _with_stand_in(position, _lone(self.profiles, pairs, leave_out))


def _lone(profiles: Profiles, pairs: Pairs, leave_out: bool) -> Array:
    """Whether one of the two follows nobody, so that their followees' tweets cannot be compared."""
    links = profiles.network.links
    source, target = (links.indptr[end + 1] - links.indptr[end] for end in (pairs.source, pairs.target))
    return np.asarray((source == pairs.values(links) * leave_out) | (target == 0))


def _with_stand_in(position: Array, lone: Array) -> Array:
    """Ours: unknown is not the same as unlike. The accounts' own tweets stand in for their followees'."""
    position[lone, 2] = position[lone, 0]
    return position
