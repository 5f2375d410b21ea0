"""The paper's section V, and ours: whether a hidden interest is suggested."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.interests.reranking import TOP, entries, places, rerank
from graphrec.interests.rules import STRONG, WEAK, Thresholds, mine_rules
from graphrec.interests.suggestions import Suggester
from graphrec.results.interests import MiningTest, SuggestionTest

_FOLDS = 5
_INFLUENCES = range(0, 43, 7)
_BATCH = 1_000


def mining_tests(declared: Matrix, mentions: Matrix, rng: np.random.Generator) -> Iterator[MiningTest]:
    """The paper's 14 tests, on the accounts that have mentions. Each fifth is tested with the rules of the others."""
    counts, sizes = entries(mentions), np.diff(declared.indptr)
    fold = rng.permutation(declared.shape[0]) % _FOLDS
    parts = [counts.filter(fold[counts["account"].to_numpy()] == n) for n in range(_FOLDS)]
    for support, confidence in (STRONG, WEAK):
        others = (declared[np.flatnonzero(fold != n)] for n in range(_FOLDS))
        rules = [mine_rules(baskets, Thresholds(support, confidence, 1, antecedents=1))[0] for baskets in others]
        for k in _INFLUENCES:
            lists = pl.concat(rerank(part, found, k) for part, found in zip(parts, rules, strict=True))
            lists = lists.with_columns(place=places("weight", "mentions")).filter(pl.col("place") < TOP)
            pairs, place = Pairs(lists["account"].to_numpy(), lists["interest"].to_numpy()), lists["place"].to_numpy()
            hit = pairs.values(declared)
            tested, account, listed = np.unique(pairs.source, return_inverse=True, return_counts=True)
            hits, real = np.bincount(account, hit), sizes[tested]
            yield MiningTest(
                support,
                confidence,
                round(sum(found.height for found in rules) / _FOLDS),
                k,
                tuple((np.bincount(place, hit) / np.bincount(place)).tolist()),
                *(float(np.mean(share)) for share in (hits / real, hits / listed, 2 * hits / (real + listed))),
            )


def suggestion_tests(known: Matrix, names: Sequence[str], hidden: Pairs, k: int) -> Iterator[SuggestionTest]:
    """graphrec's suggestions beside two plain ones. A hidden interest of -1, which nobody has, is a miss."""
    accounts, suggester = np.unique(hidden.source), Suggester(known, names)
    found = suggester.suggest(suggester.fit(), k, accounts)
    together = known.T @ known
    counts = together.diagonal()
    confidence = together.multiply(1 / np.maximum(counts, 1)[:, None]).tocsr()
    lists = {"graphrec": [Pairs(found["account"].to_numpy(), found["interest"].to_numpy())]}
    for batch in np.split(accounts, range(_BATCH, len(accounts), _BATCH)):
        held = known[batch]
        for method, scores in (("summed confidence", (held @ confidence).toarray()), ("most popular", counts)):
            lists.setdefault(method, []).append(_best(np.where(held.toarray() > 0, -1, scores), batch, k))
    for method, parts in lists.items():
        hit = np.isin(hidden.keys, Pairs.union(*parts).keys)
        yield SuggestionTest(method, float(hit.mean()), float(1.96 * hit.std() / np.sqrt(len(hit))))


def _best(scores: Array, accounts: Array, k: int) -> Pairs:
    best = np.argsort(-scores, axis=1, kind="stable")[:, :k]
    return Pairs(np.repeat(accounts, best.shape[1]), best.ravel())[np.take_along_axis(scores, best, 1).ravel() > 0]
