"""Similar accounts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from graphrec.errors import InputError
from graphrec.results.account import Account
from graphrec.results.rows import Rows
from graphrec.similar.weights import signal_weights, weighted_sum


@dataclass(frozen=True)
class Signals:
    relationship: float
    mention: float
    retweet: float
    favourite: float
    hashtag: float
    interests: float
    profile: float


@dataclass(frozen=True)
class SimilarAccount:
    user: Account
    weight: float
    """The weighted sum of `signals`."""
    signals: Signals
    """Each from 0 to 1, or the same as `raw` if raw scores were asked for."""
    raw: Signals
    """As the paper scores them."""


Candidate = tuple[Account, Sequence[float], Sequence[float]]
"""An account with its signals, scaled and raw."""


class SimilarAccounts(Rows[SimilarAccount]):
    """The most similar accounts. The list keeps all its candidates, so `reweight` needs no database."""

    def __init__(
        self, candidates: Sequence[Candidate], weights: dict[str, float], k: int, raw: bool, notes: Iterable[str]
    ) -> None:
        if k < 1:
            raise InputError(f"k must be 1 or more, not {k}.")
        self.weights, self._candidates, self._k, self._raw = weights, candidates, k, raw
        totals = [weighted_sum(scores if raw else scaled, weights.values()) for _, scaled, scores in candidates]
        best = sorted(zip(totals, candidates, strict=True), key=lambda pair: (-pair[0], pair[1][0].id))[:k]
        rows = (
            SimilarAccount(user, total, Signals(*(scores if raw else scaled)), Signals(*scores))
            for total, (user, scaled, scores) in best
            if total > 0
        )
        super().__init__(rows, notes)

    def reweight(
        self,
        weights: Mapping[str, float] | None = None,
        *,
        preset: str | None = None,
        k: int | None = None,
        raw: bool | None = None,
    ) -> SimilarAccounts:
        """The list that `similar` would give with these weights or this preset. With neither, the weights stay."""
        chosen = self.weights if weights is None and preset is None else signal_weights(preset, weights)
        k, raw = self._k if k is None else k, self._raw if raw is None else raw
        return SimilarAccounts(self._candidates, chosen, k, raw, self.notes)


@dataclass(frozen=True)
class SimilarSummary:
    """What `similar --all` stored."""

    accounts: int
    edges: int
    created: int
    updated: int
    deleted: int
    seconds: float
