"""Training: hide some links, gather the signals from the rest, and learn which candidates were the hidden ones."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from itertools import islice

import numpy as np
from threadpoolctl import threadpool_limits

from graphrec.arrays import Array, Matrix, Model, Pairs, matrix, scrambled
from graphrec.blocks import map_blocks
from graphrec.follow import perceptron
from graphrec.follow.learned.hiding import Fold, Lots, folds
from graphrec.follow.learned.signals import Found, Layout, Signals
from graphrec.follow.learned.walk import Evidence
from graphrec.follow.learned.words import Words
from graphrec.follow.ranking import BLOCK
from graphrec.follow.regions import regional_blocks
from graphrec.network import Network

_HIDDEN, _HIDDEN_SMALL = (64, 32), (24,)
"""A small graph has few examples, and the ridge inputs leave little to learn."""
_ACCOUNTS = 20_000
"""Accounts to learn from in one fold."""
_LINKS = 700_000
"""A graph with fewer links than this gets more folds, each with other links hidden."""
_ENOUGH = 20_000
"""Hidden links among the candidates. With fewer, training is shorter and the weights decay faster."""
_FEWEST_ACCOUNTS, _FEWEST_LINKS = 20, 150
"""With fewer there is nothing to learn from."""
_PLENTY, _SCARCE = (1200, 0.15), (600, 0.8)
"""The steps, and the decay of the weights."""
_PASSES, _BATCH, _RATE = 8, 2048, 0.008
"""At most so many passes over the examples, and rows to a step."""
_WIDE = 100
"""A graph small enough for more candidates than this can afford two perceptrons as well."""
_PROMISING = 3.0
_KEPT = 16
"""About as many of an account's wrong candidates below that promise are looked at."""
_LASTING = 3
"""Tastes last longer than the other signals, which links hidden at random cannot show. They get so much more weight."""


@dataclass(frozen=True)
class _Lesson:
    signals: Signals
    hidden: Matrix
    fold: Fold
    lots: Lots
    width: int


def train(network: Network, words: Words, meanwhile: Callable[[], None]) -> Model:
    """The layout and, unless the graph is too small, the perceptrons' parameters.

    A perceptron is fitted on one core, so `meanwhile` gets another.
    """
    layout, lots = Layout.of(network), Lots(network)
    model = {"layout": np.array(astuple(layout))}
    if np.count_nonzero(np.diff(network.links.indptr)) < _FEWEST_ACCOUNTS:
        return model

    def examples(_: None, fold: Fold) -> list[tuple[Array, ...]]:
        signals = Signals(network.without(fold.cut), words, layout)
        lesson = _Lesson(signals, matrix(fold.hidden, network.links.shape), fold, lots, layout.width)
        return list(map_blocks(_examples, lesson, regional_blocks(network, np.unique(fold.hidden.source), BLOCK)))

    chosen = islice(folds(network, lots, _ACCOUNTS), 1 + _LINKS // network.links.nnz)
    parts = [part for fold in map_blocks(examples, None, chosen) for part in fold]
    if (found := sum(part[1].sum() for part in parts)) < _FEWEST_LINKS:
        return model
    x, y, offset, keys = map(np.concatenate, zip(*parts, strict=True))
    parts.clear()
    steps, decay = _SCARCE if layout.ridge or found < _ENOUGH else _PLENTY
    batch = min(_BATCH, _PASSES * len(x) // steps)
    hidden_sizes = _HIDDEN_SMALL if layout.ridge else _HIDDEN

    def fit(seed: int) -> Model:
        return perceptron.train(
            x, y, hidden_sizes, steps, offset=offset, keys=keys, batch=batch, rate=_RATE, decay=decay, seed=seed
        )

    with threadpool_limits(1, "blas"), ThreadPoolExecutor() as pool:
        fits = pool.map(fit, range(2 if layout.width > _WIDE and not layout.ridge else 1))
        meanwhile()
        fitted = list(fits)
    return model | {"sizes": fitted[0]["sizes"], "parameters": np.stack([one["parameters"] for one in fitted])}


def _examples(lesson: _Lesson, accounts: Array) -> tuple[Array, ...]:
    """Inputs, answers, the offsets that undo the sampling of links and other pairs, and a random key for each row."""
    found = lesson.signals.find(accounts, Pairs.union(), lesson.width)
    y, keys = found.pairs.values(lesson.hidden) > 0, scrambled(lesson.lots.of_pairs(found.pairs))
    share = np.where(lesson.signals.promise(found) > _PROMISING, 1, _KEPT / lesson.width)
    kept = np.flatnonzero(y | (keys / 2.0**64 < share))
    evidence = Evidence._make([*(column[kept] for column in found.evidence[:-1]), found.evidence.best])
    x = next(lesson.signals.inputs(Found(found.accounts, found.pairs[kept], evidence), chunk=len(kept) + 1))
    offset = np.log(lesson.fold.share / share[kept], dtype=np.float32)
    if lesson.signals.tastes and not lesson.fold.latest:
        offset -= _LASTING * (lesson.signals.tastes.inputs(found.pairs[kept])[:, 0] - 0.5)
    return x, y[kept], offset, scrambled(keys[kept])
