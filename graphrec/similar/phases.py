"""TSim's two phases. One account and a whole graph go through the same functions, so their scores agree."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.similar.profiles import profile_codes, profile_points
from graphrec.similar.stances import agreement, stance_values

_INTERACTIONS = ("mention", "retweet", "like")
_COUNTS = slice(1, 5)
_TOP_INTERESTS = 5


@dataclass(frozen=True)
class Numbering:
    """Accounts numbered in the order of their ids, which is also how ties are broken."""

    ids: pl.Series

    def rows(self, ids: pl.Series) -> pl.Series:
        """Null for an id that is not there."""
        return ids.replace_strict(
            self.ids, pl.int_range(len(self.ids), eager=True), default=None, return_dtype=pl.Int32
        )

    def square(self, table: pl.DataFrame, value: pl.Expr) -> Matrix:
        """Rows of `source` and `target` as a matrix."""
        return self._matrix(table.select(row="source", column=self.rows(table["target"]), value=value), len(self.ids))

    def by(self, table: pl.DataFrame, column: str, value: pl.Expr) -> Matrix:
        """Rows of `id` as a matrix, with a column for each of another column's values."""
        cells = table.select(row="id", column=pl.col(column).rank("dense") - 1, value=value)
        return self._matrix(cells, table.height + 1)

    def _matrix(self, cells: pl.DataFrame, width: int) -> Matrix:
        cells = cells.with_columns(self.rows(cells["row"])).drop_nulls().cast({"column": pl.Int32, "value": pl.Float64})
        row, column, value = (cells[name].to_numpy() for name in ("row", "column", "value"))
        return csr_array((value, (row, column)), shape=(len(self.ids), width))


def interaction_scores(numbering: Numbering, interactions: pl.DataFrame) -> list[Matrix]:
    """Signals 2 to 4: what the tweets give, and a point for each interaction of a `total` beyond the tweets `seen`."""
    pairs = interactions.group_by("source", "target", "kind").agg(pl.col("score", "seen").sum(), pl.col("total").max())
    score = pl.col("score") + (pl.col("total") - pl.col("seen")).clip(0)
    return [numbering.square(pairs.filter(kind=kind), score.round(9)) for kind in _INTERACTIONS]


def phase_one(signals: list[Matrix], accounts: Array, shown: Array, barred: Matrix, pool: int) -> tuple[Pairs, Array]:
    """The candidates of some accounts, and their first four signals. Matrices have a row for each of `accounts`.

    Ours: the best by each signal pass, not the best by the weighted sum, so other weights need no other candidates.
    """
    allowed, found = shown.copy(), []
    for row, account in enumerate(accounts):
        never = np.append(_row(barred, row)[0], account)
        allowed[never] = False
        rows = [_row(signal, row) for signal in signals]
        targets = np.unique(np.concatenate([_best(*entries, allowed, pool) for entries in rows]))
        found.append(targets)
        allowed[never] = shown[never]
    local = Pairs(np.repeat(np.arange(len(accounts)), [len(part) for part in found]), np.concatenate(found))
    values = np.column_stack([local.values(signal) for signal in signals])
    return Pairs(accounts[local.source], local.target), values


def _row(signal: Matrix, row: int) -> tuple[Array, Array]:
    start, end = signal.indptr[row], signal.indptr[row + 1]
    return signal.indices[start:end], signal.data[start:end]


def _best(targets: Array, values: Array, allowed: Array, pool: int) -> Array:
    if not len(targets):
        return targets
    kept = allowed[targets] & (values > 0)
    targets, values = targets[kept], values[kept]
    if len(targets) <= pool:
        return targets
    last = np.partition(values, -pool)[-pool]
    above = targets[values > last]
    return np.concatenate([above, np.sort(targets[values == last])[: pool - len(above)]])


@dataclass(frozen=True)
class Traits:
    """What phase two knows about each account."""

    stances: Matrix
    interests: Matrix
    profiles: Array

    @classmethod
    def of(
        cls, accounts: pl.DataFrame, stances: pl.DataFrame, interests: pl.DataFrame, first_names: Mapping[str, str]
    ) -> Self:
        """An account's five interests are its most mentioned; ours: those that it only declares fill what is left."""
        numbering = Numbering(accounts["id"])
        once = interests.group_by("id", "interest").agg(pl.col("mentions").max())
        ranked = once.sort("mentions", "interest", descending=[True, False])
        top = ranked.filter(pl.int_range(pl.len()).over("id") < _TOP_INTERESTS)
        return cls(
            numbering.by(stances, "hashtag", stance_values(pl.col("stance"))),
            numbering.by(top, "interest", pl.lit(1)),
            profile_codes(accounts, first_names),
        )

    def phase_two(self, pairs: Pairs) -> Array:
        """Signals 5 to 7."""
        shared = self.interests[pairs.source].multiply(self.interests[pairs.target]).sum(axis=1)
        return np.column_stack([agreement(self.stances, pairs).round(9), shared, profile_points(self.profiles, pairs)])


def on_one_scale(pairs: Pairs, raw: Array) -> Array:
    """Ours: each signal as a share of the account's best by it. Counts are logged, or one would take all."""
    values = raw.copy()
    values[:, _COUNTS] = np.log1p(values[:, _COUNTS])
    first = np.diff(pairs.source, prepend=-1) != 0
    best = np.maximum.reduceat(values, np.flatnonzero(first))[np.cumsum(first) - 1]
    return np.asarray(np.divide(values, best, out=np.zeros_like(values), where=best > 0))
