"""Small networks for the methods' tests."""

from functools import cache

import numpy as np
import polars as pl

from graphrec.arrays import Pairs
from graphrec.network import Network

GROUPS, GROUP_SIZE = 6, 20


def network_of(accounts, follows=(), posts=(), mentions=(), stubs=(), links=None):
    """Accounts are numbers, and become the rows of those numbers."""
    name = "a{:07}".format
    pair = {"source": pl.String, "target": pl.String}

    def pairs(rows):
        return pl.DataFrame([(name(u), name(v)) for u, v in rows], pair, orient="row")

    numbers = list(range(accounts)) if isinstance(accounts, int) else accounts
    return Network.of(
        pl.DataFrame({"id": pl.Series(map(name, numbers), dtype=pl.String), "stub": [u in stubs for u in numbers]}),
        links,
        follows=pairs(follows),
        posts=pl.DataFrame(
            [(name(u), text) for u, text in posts], {"account": pl.String, "text": pl.String}, orient="row"
        ),
        interactions=pairs(mentions).with_columns(kind=pl.lit("mention")),
    )


@cache
def planted():
    """The follows and posts of groups that mostly follow their own members and have their own words."""
    random = np.random.default_rng(0)
    group = np.arange(GROUPS * GROUP_SIZE) // GROUP_SIZE
    linked = random.random((len(group), len(group))) < np.where(group[:, None] == group, 0.4, 0.01)
    follows = [(u, v) for u, v in np.argwhere(linked).tolist() if u != v]
    posts = [
        (u, " ".join(f"g{g}w{word}" if word < 6 else f"any{word}" for word in random.integers(0, 8, 6)))
        for u, g in enumerate(group)
        for _ in range(6)
    ]
    return follows, posts


def planted_network():
    return network_of(GROUPS * GROUP_SIZE, *planted())


def all_pairs(network):
    source, target = np.nonzero(~np.eye(len(network), dtype=bool))
    return Pairs(source.astype(np.int32), target.astype(np.int32))


def pairs_of(*rows):
    return Pairs(*np.array(rows, np.int32).reshape(-1, 2).T.copy())


def tf_idf(documents):
    """Equation 8 on dense counts, as it is printed."""
    frequency = documents / np.maximum(documents.sum(axis=1, keepdims=True), 1)
    return frequency * np.log(len(documents) / np.maximum((documents > 0).sum(axis=0), 1))


def cosine(first, second):
    """Equation 9, row by row."""
    lengths = np.linalg.norm(first, axis=-1) * np.linalg.norm(second, axis=-1)
    return (first * second).sum(axis=-1) / np.where(lengths > 0, lengths, 1)
