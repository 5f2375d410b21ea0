"""Ours: the interests that an account has not named but probably has, judged from those that it has.

Nine clues score each interest. A conditional logit blends them, fitted to find interests hidden from accounts that the
clues have not seen.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from graphrec.arrays import Array, Matrix, Pairs, matrix

_MOST_INTERESTS = 1000
_CELLS = 1_500_000
"""Accounts times interests in one batch, and in the sample that fits the blend."""
_MOST_TRIALS = 8_000
_FOLDS = 5
_RIDGES = (30, 300)
_PRIOR = np.array([4, 0, 0, 0, -0.8, 1.8, 0, 0, 1.3], np.float32)
"""The blend for a graph with too few accounts to fit one."""


class Clues:
    """What some baskets say about which of their columns go together."""

    def __init__(self, baskets: Matrix, alike: Array) -> None:
        together = (baskets.T @ baskets).toarray()
        counts = together.diagonal().copy()
        self.alike, self.popularity = alike, np.log(counts + 0.5)
        self.mean = counts / max(baskets.shape[0], 1)
        scatter = together - np.outer(counts, self.mean)
        self.ridges = [_ridge(scatter, penalty) for penalty in _RIDGES]
        np.fill_diagonal(together, 0)
        self.confidence = together / (counts[:, None] + 3)
        self.two_steps, self.strongest = self.confidence @ self.confidence, np.square(np.square(self.confidence))

    def of(self, held: Matrix) -> Array:
        """Clues by accounts by interests."""
        size = np.maximum(np.diff(held.indptr), 1).astype(np.float32)[:, None]
        shares = [held @ ridge + (self.mean - self.mean @ ridge) for ridge in self.ridges]
        usual = np.clip(self.mean, 0.02, 0.98)
        return np.stack(
            [
                *shares,
                *((share - usual) / np.sqrt(usual * (1 - usual)) for share in shares),
                np.broadcast_to(self.popularity, held.shape),
                np.log(held @ self.confidence / size + 0.003),
                np.log(held @ self.strongest + 0.0001),
                np.log(held @ self.two_steps / size + 0.01),
                held @ self.alike / np.sqrt(size),
            ]
        )


class Suggester:
    def __init__(self, baskets: Matrix, names: Sequence[str]) -> None:
        counts = np.bincount(baskets.indices, minlength=baskets.shape[1])
        frequent = np.argsort(-counts, kind="stable")[:_MOST_INTERESTS]
        self.columns = np.sort(frequent[counts[frequent] >= 2])
        held = baskets[:, self.columns]
        self.accounts = np.flatnonzero(np.diff(held.indptr))
        self.baskets = held[self.accounts].sorted_indices()
        self.alike = _name_similarity([names[column] for column in self.columns])
        self.batch = max(1, _CELLS // max(len(self.columns), 1))

    def fit(self) -> Array:
        """The weight of each clue. Accounts are drawn by their place, so equal baskets give an equal blend."""
        rng = np.random.default_rng(0)
        able = np.flatnonzero(np.diff(self.baskets.indptr) >= 2)
        if len(able) < 10 * _FOLDS:
            return _PRIOR
        tried = rng.choice(able, min(self.batch, _MOST_TRIALS, 10 * len(able)))
        fold = rng.integers(_FOLDS, size=self.baskets.shape[0])
        tried = tried[np.argsort(fold[tried], kind="stable")]
        rest, hidden = hide_one(self.baskets[tried], rng)
        clues = [
            Clues(self.baskets[np.flatnonzero(fold != n)], self.alike).of(rest[np.flatnonzero(fold[tried] == n)])
            for n in range(_FOLDS)
        ]
        return _conditional_logit(np.concatenate(clues, axis=1), rest.toarray() > 0, hidden)

    def suggest(self, blend: Array, k: int, accounts: Array | None = None) -> pl.DataFrame:
        """Each account's k likeliest new interests: `weight`, the chance of being its next, and what implies it."""
        rows = np.arange(len(self.accounts)) if accounts is None else np.flatnonzero(np.isin(self.accounts, accounts))
        schema = {"account": pl.Int64(), "interest": pl.Int64(), "weight": pl.Float64(), "implied_by": pl.Int64()}
        return pl.concat([pl.DataFrame(schema=schema), *self._batches(blend, k, rows)], how="vertical_relaxed")

    def _batches(self, blend: Array, k: int, rows: Array) -> Iterator[pl.DataFrame]:
        if not len(rows):
            return
        clues, k = Clues(self.baskets, self.alike), min(k, len(self.columns))
        for start in range(0, len(rows), self.batch):
            part = rows[start : start + self.batch]
            held = self.baskets[part]
            named = held.toarray() > 0
            chance = _softmax(np.tensordot(blend, clues.of(held), 1), named)
            best = np.argpartition(-chance, k - 1, axis=1)[:, :k]
            pairs = Pairs(np.repeat(np.arange(len(part)), k), best.ravel())
            pairs = pairs[~named[pairs.source, pairs.target]]
            reasons = Pairs.of_rows(held[pairs.source], np.arange(len(pairs)))
            strength = clues.confidence[reasons.target, pairs.target[reasons.source]]
            top = reasons.best(strength, 1)
            yield pl.DataFrame(
                {
                    "account": self.accounts[part[pairs.source]],
                    "interest": self.columns[pairs.target],
                    "weight": chance[pairs.source, pairs.target],
                    "implied_by": self.columns[reasons.target[top]],
                }
            ).with_columns(pl.when(pl.Series(strength[top] > 0)).then("implied_by"))


def hide_one(baskets: Matrix, rng: np.random.Generator) -> tuple[Matrix, Array]:
    """The baskets, of which none is empty, each without one of its interests; and those interests."""
    chosen = baskets.indptr[:-1] + rng.integers(np.diff(baskets.indptr))
    rest = baskets.copy()
    rest.data[chosen] = 0
    rest.eliminate_zeros()
    return rest, baskets.indices[chosen]


def _ridge(scatter: Array, penalty: float) -> Array:
    """Each interest regressed on all others, in closed form (EASE; Steck 2019)."""
    inverse = np.linalg.inv(scatter + penalty * np.eye(len(scatter), dtype=np.float32))
    return np.asarray(np.eye(len(scatter), dtype=np.float32) - inverse / inverse.diagonal())


def _name_similarity(names: Sequence[str]) -> Array:
    """The cosine between names, as idf-weighted sets of the first five letters of their words."""
    words: dict[str, int] = {}
    cells = [(row, words.setdefault(word[:5], len(words))) for row, name in enumerate(names) for word in _words(name)]
    vectors = matrix(Pairs.union(Pairs(*np.array(cells, np.int32).reshape(-1, 2).T)), (len(names), len(words)))
    vectors.data = np.log(len(names) / np.bincount(vectors.indices)[vectors.indices], dtype=np.float32)
    products = (vectors @ vectors.T).toarray()
    lengths = np.sqrt(products.diagonal()) + 1e-9
    return np.asarray(products / np.outer(lengths, lengths))


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", name.lower())


def _softmax(scores: Array, named: Array) -> Array:
    scores = np.where(named, np.float32(-1e4), scores)
    odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -40))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _conditional_logit(clues: Array, named: Array, hidden: Array) -> Array:
    """Damped Newton steps on the likelihood of the hidden interests, with a unit Gaussian around the prior."""
    blend, flat = _PRIOR, clues.reshape(len(clues), -1)
    observed = clues[:, np.arange(len(hidden)), hidden]
    for _ in range(12):
        weighted = clues * _softmax((blend @ flat).reshape(named.shape), named)
        expected = weighted.sum(axis=2)
        gradient = (observed - expected).sum(axis=1) - (blend - _PRIOR)
        hessian = weighted.reshape(flat.shape) @ flat.T - expected @ expected.T + np.eye(len(clues))
        step = np.linalg.solve(hessian, gradient)
        gain = abs(float(step @ gradient))
        blend = (blend + step / max(1, 2 * np.sqrt(gain / len(hidden)))).astype(np.float32)
        if gain < 1:
            break
    return blend
