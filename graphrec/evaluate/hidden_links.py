"""The test by hidden links: each method ranks the whole known network, and should put the hidden links first."""

import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from graphrec.arrays import Pairs
from graphrec.evaluate.metrics import Outcomes, estimate, gini
from graphrec.evaluate.split import Split
from graphrec.follow.eligibility import Eligibility
from graphrec.follow.methods import find_method
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import rank
from graphrec.network import Network
from graphrec.results.evaluate import MethodScore
from graphrec.results.rows import Rows

FEW_FOLLOWS = 5
"""An account with at most this many known links has few."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Trial:
    method: str
    popularity: float
    lists: Pairs
    outcomes: Outcomes
    seconds: float


def score_methods(
    split: Split, methods: Sequence[str], k: int, popularity: Sequence[float] = (1.0,), threshold: float | None = None
) -> Rows[MethodScore]:
    """A row for each method and setting of the dial, by falling nDCG."""
    trials = sorted(_trials(split, methods, k, popularity, threshold), key=lambda trial: -trial.outcomes.ndcg.mean())
    rows = [_score(trial, trials[0].outcomes, split.known) for trial in trials]
    notes = list(split.notes)
    if close := [_name(row, popularity) for row in rows[1:] if row.behind_best.low <= 0]:
        notes.append(f"On these accounts {_name(rows[0], popularity)} cannot be told apart from {', '.join(close)}.")
    if silent := dict.fromkeys(row.method for row in rows if not row.filled):
        notes.append(f"Nobody reached the threshold of {', '.join(silent)}, or the graph lacks the text that it needs.")
    return Rows(rows, notes)


def _trials(
    split: Split, methods: Sequence[str], k: int, popularity: Sequence[float], threshold: float | None
) -> Iterator[_Trial]:
    """Only `split.known` reaches a method; of the hidden links it learns whose lists are wanted, after fitting."""
    known = split.known
    offering = known if split.follow_backs else _barring_followers(known)
    accounts = np.intersect1d(split.hidden.source, known.members)
    _ = known.terms, offering.terms  # the methods share the word counts, so none is charged for them
    for name in methods:
        log.info("Evaluating %s on %s accounts", name, f"{len(accounts):,}")
        kind, variant = find_method(name)
        start, profiles = time.perf_counter(), Profiles(known)
        model = kind.fit(profiles)
        method = kind(profiles if offering is known else Profiles(offering), model, variant)
        fitting = time.perf_counter() - start
        for dial in popularity:
            start = time.perf_counter()
            lists = rank(method, accounts, k, dial, threshold).pairs
            seconds = fitting + time.perf_counter() - start
            yield _Trial(name, dial, lists, Outcomes.of(lists, split.hidden, k), seconds)


def _barring_followers(network: Network) -> Network:
    followers = network.link_table.select(source="target", target="source", reason=pl.lit("follower"))
    return replace(network, exclusions=pl.concat([network.exclusions, followers]).sort(pl.all()))


def _score(trial: _Trial, best: Outcomes, network: Network) -> MethodScore:
    outcomes, suggested = trial.outcomes, trial.lists.target
    follows = np.append(np.diff(network.links.indptr), 0)[np.minimum(outcomes.accounts, len(network))]
    few = follows <= FEW_FOLLOWS
    offered = network.members[Eligibility(network).offered[network.members]]
    times = np.bincount(suggested, minlength=len(network))[offered]
    return MethodScore(
        **vars(outcomes.accuracy()),
        method=trial.method,
        popularity=float(trial.popularity),
        k=outcomes.k,
        behind_best=estimate(best.ndcg - outcomes.ndcg, bounds=(-1, 1)),
        few_follows=outcomes.accuracy(few) if few.any() else None,
        filled=len(suggested) / (outcomes.k * len(outcomes.accounts)),
        coverage=int(np.count_nonzero(times)) / max(len(times), 1),
        gini=gini(times),
        median_followers=float(np.median(np.diff(network.backlinks.indptr)[suggested])) if len(suggested) else 0.0,
        seconds=trial.seconds,
    )


def _name(row: MethodScore, popularity: Sequence[float]) -> str:
    return row.method if len(popularity) == 1 else f"{row.method} at {row.popularity:g}"
