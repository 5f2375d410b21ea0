"""What a who-to-follow method is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from graphrec.arrays import Array, Model, Pairs
from graphrec.network import Network
lazy from graphrec.follow.profiles import Profiles


@dataclass(frozen=True)
class Scored:
    """Pairs with their predicted degrees of friendship, from 0 to 1."""

    pairs: Pairs
    weight: Array


class Method(ABC):
    """A model applied to a network. Scoring is pure: threads and workers may call it on any blocks of accounts."""

    version: ClassVar[int] = 1
    """Raise it when stored models no longer fit the code."""
    threshold: ClassVar[float] = 0.0
    """The weight below which the method's paper recommends nobody."""
    variants: ClassVar[tuple[str, ...]] = ()
    """Names for `method:variant`. The first is the default."""

    def __init__(self, profiles: Profiles, model: Model, variant: str | None = None) -> None:
        self.profiles, self.model = profiles, model
        self.network: Network = profiles.network
        self.variant = variant or next(iter(self.variants), None)

    @classmethod
    def fit(cls, profiles: Profiles) -> Model:
        """Learn from a network. The model holds nothing about single accounts, so it also serves a changed one."""
        return {}

    @abstractmethod
    def candidates(self, accounts: Array) -> Pairs:
        """A bounded number of promising targets for each of these accounts, eligible or not."""

    @abstractmethod
    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        """The weights of distinct pairs, sorted by source and target.

        A pair that is linked is scored as if that one link were absent, unless `leave_out` is false.
        """

    def search(self, accounts: Array, also: Pairs, k: int = 10) -> Scored:
        """Candidates for the lists of k of these ascending accounts, and the pairs in `also`: weighed and sorted."""
        pairs = Pairs.union(self.candidates(accounts), also)
        return Scored(pairs, self.weigh(pairs))
