"""Graphs with known groups."""

from itertools import permutations

import numpy as np
import polars as pl

from graphrec.arrays import Pairs, matrix
from graphrec.communities.partition import friendship_graph
from graphrec.follow.ranking import Ranked
from graphrec.network import Network


def planted(sizes, degree=12, mixing=0.15, seed=0):
    """Follows that leave their group with the chance `mixing`, and the group of each account."""
    random = np.random.default_rng(seed)
    group = np.repeat(np.arange(len(sizes)), sizes)
    source = np.repeat(np.arange(len(group)), degree)
    home = (np.cumsum(sizes) - sizes)[group[source]] + random.integers(np.array(sizes)[group[source]])
    target = np.where(random.random(len(source)) < mixing, random.integers(len(group), size=len(source)), home)
    return Pairs.union(Pairs(source, target)[source != target]), group


def graph_of(pairs, size):
    return friendship_graph(pairs, np.ones(len(pairs)), size)


def links_of(pairs, size):
    return matrix(pairs, (size, size))


def groups(community):
    return {frozenset(np.flatnonzero(community == number).tolist()) for number in np.unique(community)}


def cliques(*circles, posts=(), stubs=(), private=()):
    """A network in which the letters of each circle follow each other, and friendships to match."""
    ids = sorted({*"".join(circles), *stubs})
    accounts = pl.DataFrame({"id": ids}).with_columns(
        handle="user_" + pl.col("id"),
        stub=pl.col("id").is_in(list(stubs)),
        discoverable=~pl.col("id").is_in(list(private)),
    )
    pairs = [pair for circle in circles for pair in permutations(circle, 2)]
    network = Network.of(
        accounts,
        follows=pl.DataFrame(pairs, ["source", "target"], orient="row"),
        posts=pl.DataFrame(list(posts), {"account": pl.String, "text": pl.String}, orient="row"),
    )
    edges = Pairs.of_rows(network.links, np.arange(len(network)))
    return network, Ranked(edges, np.full(len(edges), 0.5), np.ones(len(edges), bool))
