"""Training: hide some links, gather the signals from the rest, and learn which candidates were the hidden ones."""

from dataclasses import astuple, dataclass

import numpy as np

from graphrec.arrays import Array, Model, Pairs
from graphrec.blocks import map_blocks
from graphrec.follow import perceptron
from graphrec.follow.learned.hiding import Lots, folds, scrambled
from graphrec.follow.learned.signals import Found, Layout, Signals
from graphrec.follow.learned.walk import Evidence
from graphrec.follow.learned.words import Words
from graphrec.follow.ranking import BLOCK
from graphrec.follow.regions import regional_blocks
from graphrec.network import Network

HIDDEN = (64, 32)
_ACCOUNTS = 10_000
_ENOUGH = 20_000
"""Hidden links among the candidates. A small graph is hidden from several times to get them."""
_FEWEST_ACCOUNTS, _FEWEST_LINKS = 20, 150
"""With fewer there is nothing to learn from."""
_STEPS = 4000
_ENSEMBLE = 3
_PROMISING = 3.0
_KEPT = 0.2
"""The share of the wrong candidates below that promise that training looks at."""


@dataclass(frozen=True)
class _Fold:
    signals: Signals
    hidden: Array
    lots: Lots
    width: int


def train(network: Network, words: Words) -> Model:
    """The layout and, unless the graph is too small, the perceptrons' parameters."""
    layout, lots = Layout.of(network), Lots(network)
    model = {"layout": np.array(astuple(layout))}
    parts: list[tuple[Array, ...]] = []
    if np.count_nonzero(np.diff(network.links.indptr)) >= _FEWEST_ACCOUNTS:
        for hidden, cut in folds(network, lots):
            parts += _examples_of(network.without(cut), words, layout, lots, hidden)
            if sum(part[1].sum() for part in parts) >= _ENOUGH * 0.5:
                break
    if (found := sum(part[1].sum() for part in parts)) < _FEWEST_LINKS:
        return model
    x, y, offset, keys = map(np.concatenate, zip(*parts, strict=True))
    steps, decay = int(_STEPS * min(1, found / _ENOUGH) ** 0.5), DECAY * max(1, _ENOUGH / found) ** 0.5

    def fit(_: None, seed: int) -> Model:
        return perceptron.train(x, y, HIDDEN, steps, offset=offset, decay=decay, seed=seed)

    fitted = list(map_blocks(fit, None, range(_ENSEMBLE if layout.width > 100 else 1)))
    return model | {"sizes": fitted[0]["sizes"], "parameters": np.stack([one["parameters"] for one in fitted])}


DECAY = 0.2


def _examples_of(network: Network, words: Words, layout: Layout, lots: Lots, hidden: Pairs) -> list[tuple[Array, ...]]:
    accounts = np.unique(hidden.source)
    accounts = accounts[np.argsort(lots.of_accounts(accounts))[:_ACCOUNTS]]
    fold = _Fold(Signals(network, words, layout), hidden.keys, lots, layout.width)
    return list(map_blocks(_examples, fold, regional_blocks(network, accounts, BLOCK)))


def _examples(fold: _Fold, accounts: Array) -> tuple[Array, ...]:
    """Inputs, answers, the offsets that undo the sampling, and a random key for each row."""
    found = fold.signals.find(accounts, Pairs.union(), fold.width)
    y, keys = np.isin(found.pairs.keys, fold.hidden), scrambled(fold.lots.of_pairs(found.pairs))
    share = np.where(fold.signals.promise(found) > _PROMISING, 1, _KEPT)
    kept = np.flatnonzero(y | (keys / 2.0**64 < share))
    evidence = Evidence(*(column[kept] for column in found.evidence[:-1]), found.evidence.best)
    x = np.concatenate(list(fold.signals.inputs(Found(found.accounts, found.pairs[kept], evidence))))
    return x, y[kept], -np.log(share[kept], dtype=np.float32), keys[kept]
