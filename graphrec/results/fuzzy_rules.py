"""Fuzzy rules, in words."""

from dataclasses import astuple, dataclass

LEVELS = (
    "Extremely low",
    "Very low",
    "Considerably low",
    "Low",
    "Medium",
    "High",
    "Considerably high",
    "Very high",
    "Extremely high",
)
"""The nine sets of each input and of the output."""
INPUTS = ("tweet similarity", "followee similarity", "followee tweet similarity")
OUTPUT = "friendship"


@dataclass(frozen=True)
class FuzzyRule:
    """The set of each input and of the output. `str` gives the rule as a line of a rules file."""

    tweet_sim: str
    followee_sim: str
    followee_tweet_sim: str
    friendship: str
    loaded: bool = False
    """True for the user's own rule, false for a fitted one."""

    def __str__(self) -> str:
        clauses = (f"{name} is {level}" for name, level in zip(INPUTS, astuple(self), strict=False))
        return f"IF {' AND '.join(clauses)} THEN {OUTPUT} is {self.friendship}" + "  # yours" * self.loaded
