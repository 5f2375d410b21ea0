"""Rodríguez, Torres and Garza: fuzzy rules turn three cosines into a degree of friendship."""

from graphrec.arrays import Array, Model, Pairs
from graphrec.follow.candidates import Shortlisting
from graphrec.follow.examples import draw_examples
from graphrec.follow.fuzzy_system.fitting import FIXED_PEAKS, FIXED_RULES, fit_peaks, fit_rules
from graphrec.follow.fuzzy_system.inference import infer
from graphrec.follow.profiles import Profiles


class Fuzzy(Shortlisting):
    """The paper's threshold of .5 is left to the caller, since it would give many accounts an empty list."""

    @classmethod
    def fit(cls, profiles: Profiles) -> Model:
        examples = draw_examples(profiles)
        if examples is None:
            return {"peaks": FIXED_PEAKS, "rules": FIXED_RULES}
        peaks = fit_peaks(examples.cosines[examples.linked])
        return {"peaks": peaks, "rules": fit_rules(examples, peaks)}

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        return infer(self.model, self.profiles.cosines(pairs, leave_out))
