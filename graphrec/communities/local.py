"""The community around one account, by personalised PageRank and a conductance sweep (Andersen, Chung and Lang 2006).

The graph is read outwards from the account, only where the walk is likely to go.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs, matrix

Reader = Callable[[Sequence[str]], dict[str, list[tuple[str, float]]]]
"""Gives the friendships of some accounts, in both directions, as the other account and the weight."""

RESTART = 0.15
_STEPS = 60
_NEGLIGIBLE = 3e-5
"""An account is read only when at least this share of the walk reaches it."""
_FEWEST_READ, _MOST_READ = 200, 2_000
_MARGIN = 4
"""Reading stops at this many times the size of the community found."""
_SMALLEST = 4
_RISE = 1.2
"""A dip in conductance counts once the sweep has risen above it by this factor (Yang and Leskovec 2012)."""


@dataclass(frozen=True)
class Cluster:
    accounts: list[str]
    pagerank: list[float]
    conductance: float
    read: int


def local_cluster(seed: str, read: Reader, edges: int) -> Cluster:
    """The seed and its community, by falling PageRank. `edges` is the number of friendships in the whole graph."""
    known = {seed: read([seed]).get(seed, [])}
    if not known[seed]:
        return Cluster([seed], [1.0], 0.0, 1)
    while True:
        ids, graph = _graph(known)
        rank, degree = pagerank(graph), graph.sum(axis=1, dtype=np.float64)[: len(known)]
        total = degree.sum() * max(2 * edges / sum(map(len, known.values())), 1)
        order = np.append(0, 1 + np.argsort(-rank[1 : len(known)] / np.maximum(degree[1:], 1e-12), kind="stable"))
        members = order[: first_dip(conductances(graph, order, total)) + 1]
        beyond = len(known) + np.argsort(-rank[len(known) :], kind="stable")
        room = min(max(len(known), 30), _MOST_READ - len(known))
        wanted = [ids[i] for i in beyond[rank[beyond] >= _NEGLIGIBLE][:room]]
        if not wanted or len(known) >= max(_MARGIN * len(members), _FEWEST_READ):
            break
        known |= {account: [] for account in wanted} | read(wanted)
    others = _trimmed(graph, members, total)
    members = np.append(0, others[np.argsort(-rank[others], kind="stable")])
    conductance = float(conductances(graph, members, total)[-1])
    return Cluster([ids[i] for i in members], rank[members].tolist(), conductance, len(known))


def _trimmed(graph: Matrix, members: Array, total: float) -> Array:
    """The members but the seed and those that raise the conductance: the seed's own friends elsewhere rank high."""
    rows = graph[members]
    belongs = rows[:, members].sum(axis=1) >= rows.sum(axis=1) * (1 - conductances(graph, members, total)[-1]) / 2
    return np.asarray(members[1:][belongs[1:]])


def pagerank(graph: Matrix) -> Array:
    """The share of its time that a walk restarting at node 0 spends at each node. It ends at a node without a row."""
    degree = np.maximum(graph.sum(axis=1, dtype=np.float64), 1e-12)
    rank, step = np.zeros(len(degree)), graph.T.tocsr()
    for _ in range(_STEPS):
        rank = (1 - RESTART) * (step @ (rank / degree))
        rank[0] += RESTART
    return rank


def conductances(graph: Matrix, order: Array, total: float) -> Array:
    """The conductance of each beginning of `order`, in a graph whose degrees add up to `total`."""
    rows = graph[order].astype(np.float64)
    volume, among = np.cumsum(rows.sum(axis=1)), rows[:, order].tocoo()
    inside = np.cumsum(np.bincount(np.maximum(among.row, among.col), among.data, len(order)))
    smaller = np.minimum(volume, total - volume)
    return np.asarray(np.where(smaller > 1e-9 * total, np.maximum(volume - inside, 0) / np.maximum(smaller, 1e-12), 1))


def first_dip(curve: Array) -> int:
    """The position of the first clear minimum. The lowest of all is mostly a union of many communities."""
    skipped = min(_SMALLEST, len(curve)) - 1
    rest = curve[skipped:]
    risen = np.flatnonzero(rest > _RISE * np.minimum.accumulate(rest))
    return skipped + int(np.argmin(rest[: risen[0] if len(risen) else None]))


def _graph(known: dict[str, list[tuple[str, float]]]) -> tuple[list[str], Matrix]:
    """The accounts read, then their other friends, and a matrix with rows for the former."""
    row = {account: i for i, account in enumerate(known)}
    target = np.array([row.setdefault(other, len(row)) for friends in known.values() for other, _ in friends])
    source = np.repeat(np.arange(len(known)), [len(friends) for friends in known.values()])
    weight = np.array([weight for friends in known.values() for _, weight in friends])
    return list(row), matrix(Pairs(source, target), (len(row), len(row)), weight)
