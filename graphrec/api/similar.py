"""Similar accounts."""

import os
from collections.abc import Mapping

from graphrec.api.client import Client
from graphrec.errors import InputError
from graphrec.results.similar import SimilarAccounts, SimilarSummary
from graphrec.similar.weights import signal_weights
lazy from graphrec.jobs.similar import similar
lazy from graphrec.jobs.similar_all import similar_all
lazy from graphrec.similar.first_names import read_first_names
lazy from graphrec.store.accounts import User

Names = str | os.PathLike[str] | None
CANDIDATES = 50


class SimilarCalls(Client):
    def similar(
        self,
        user: User,
        k: int = 10,
        *,
        preset: str | None = None,
        weights: Mapping[str, float] | None = None,
        raw: bool = False,
        candidates: int = CANDIDATES,
        names: Names = None,
    ) -> SimilarAccounts:
        """The accounts most like this one by TSim's seven signals, each with its score by signal.

        `preset` is content, interaction or personality; by default all signals weigh 1. `weights` changes single ones,
        as in `{"retweet": 3}`. `raw` sums the paper's own scores, not on one scale. Each of the first four signals
        brings so many `candidates`. `names` is a table of first names in the SSA's format, to guess missing genders.
        The result's `reweight` tries other weights without a query.
        """
        chosen = signal_weights(preset, weights)
        return similar(self._db, user, chosen, k, raw, _pool(k, candidates), _first_names(names))

    def similar_all(
        self,
        k: int = 10,
        *,
        preset: str | None = None,
        weights: Mapping[str, float] | None = None,
        raw: bool = False,
        candidates: int = CANDIDATES,
        names: Names = None,
        scheduler: str | None = None,
    ) -> SimilarSummary:
        """Store every account's `similar` list as SIMILAR_TO edges. A Dask `scheduler`'s workers can do the scoring."""
        chosen = signal_weights(preset, weights)
        return similar_all(self._db, chosen, k, raw, _pool(k, candidates), _first_names(names), scheduler)


def _pool(k: int, candidates: int) -> int:
    if min(k, candidates) < 1:
        raise InputError(f"k and candidates must be 1 or more, not {min(k, candidates)}.")
    return max(k, candidates)


def _first_names(names: Names) -> Mapping[str, str]:
    if names is None:
        return {}
    return read_first_names(names)
