"""Association rules with one consequent, and the paper's four measures (section III)."""

import math
from dataclasses import dataclass, replace
from itertools import islice, pairwise

import numpy as np
import polars as pl

from graphrec.arrays import Matrix
from graphrec.errors import InputError
from graphrec.interests.itemsets import TooManyError, frequent_itemsets

STRONG, WEAK = (0.004, 0.2), (0.002, 0.1)
"""The support and confidence of the paper's experiments 1 and 2."""
MOST_RULES = 500_000
_ENOUGH_RULES = 5_000
_SLACK = 1e-9
"""A share that equals a threshold on paper passes it in floating point too."""
_SCHEMA = {
    "antecedents": pl.List(pl.Int64()),
    "consequent": pl.Int64(),
    "accounts": pl.Int64(),
    **dict.fromkeys(("support", "confidence", "expectation", "lift"), pl.Float64()),
}


@dataclass(frozen=True)
class Thresholds:
    support: float | None = None
    """None starts from the paper's, and doubles it until the rules are few; they then have two antecedents at most."""
    confidence: float = STRONG[1]
    lift: float = 0.0
    antecedents: int | None = None

    def __post_init__(self) -> None:
        if self.support is not None and not 0 < self.support <= 1:
            raise InputError(f"support is a share above 0 and up to 1, such as 0.01 for 1%, not {self.support}.")
        if not 0 <= self.confidence <= 1:
            raise InputError(f"confidence is a share from 0 to 1, such as 0.25 for 25%, not {self.confidence}.")
        if not self.lift >= 0:
            raise InputError(f"lift must be 0 or more, not {self.lift}.")
        if self.antecedents is not None and self.antecedents < 1:
            raise InputError(f"antecedents must be 1 or more, not {self.antecedents}.")


def mine_rules(baskets: Matrix, thresholds: Thresholds) -> tuple[pl.DataFrame, float]:
    """The rules among the columns, highest lift first, and the support that was used. Empty baskets do not count."""
    total = int(np.count_nonzero(np.diff(baskets.indptr)))
    if thresholds.support is not None:
        try:
            return _mine(baskets, total, thresholds, MOST_RULES), thresholds.support
        except TooManyError:
            raise InputError(
                f"Support {thresholds.support:g} ({_least(thresholds.support, total):,} of {total:,} accounts) with "
                f"confidence {thresholds.confidence:g} gives more rules than fit in memory. "
                "Raise --support, or limit --antecedents."
            ) from None
    support = max(STRONG[0], 2 / max(total, 2))
    thresholds = replace(thresholds, antecedents=thresholds.antecedents or 2)
    while support <= 1:
        try:
            return _mine(baskets, total, replace(thresholds, support=support), _ENOUGH_RULES), support
        except TooManyError:
            support *= 2
    return pl.DataFrame(schema=_SCHEMA), 1.0  # everyone has the same many interests


def _least(support: float, total: int) -> int:
    return max(1, math.ceil(support * total - _SLACK))


def _mine(baskets: Matrix, total: int, thresholds: Thresholds, most: int) -> pl.DataFrame:
    levels = frequent_itemsets(baskets, _least(thresholds.support or 0, total), min(2 * MOST_RULES, 25 * most))
    expectation = np.bincount(baskets.indices, minlength=baskets.shape[1]) / max(total, 1)
    parts = [pl.DataFrame(schema=_SCHEMA)]
    for below, level in pairwise(islice(levels, thresholds.antecedents and thresholds.antecedents + 1)):
        confidence = level.counts[:, None] / below.counts[level.subsets]
        lift = confidence / expectation[level.items]
        row, column = np.nonzero((confidence >= thresholds.confidence - _SLACK) & (lift >= thresholds.lift - _SLACK))
        if (most := most - len(row)) < 0:
            raise TooManyError
        if len(row):
            consequent, counts = level.items[row, column], level.counts[row]
            antecedents = pl.Series(np.sort(below.items[level.subsets[row, column]], axis=1)).arr.to_list()
            measures = [counts / total, confidence[row, column], expectation[consequent], lift[row, column]]
            columns = dict(zip(_SCHEMA, [antecedents, consequent, counts, *measures], strict=True))
            parts.append(pl.DataFrame(columns, schema=_SCHEMA))
    order = pl.col("lift").round(9), pl.col("accounts"), pl.col("antecedents").list.len(), "antecedents", "consequent"
    return pl.concat(parts).sort(order, descending=[True, True, False, False, False])
