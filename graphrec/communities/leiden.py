"""The Leiden algorithm (Traag, Waltman and van Eck 2019) for modularity, with greedy refinement."""

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.kernel import kernel

_SEED = 0


def leiden(graph: Matrix, resolution: float, start: Array | None = None, rounds: int = 2) -> Array:
    """The community of each node of a symmetric graph, numbered from 0. Each community is connected.

    The search begins from the communities in `start`, or from single nodes.
    """
    random = np.random.default_rng(_SEED)
    community = np.arange(graph.shape[0]) if start is None else start
    for _ in range(rounds):
        community = _climb(graph, resolution, numbered(community), random)
    return community


def numbered(labels: Array) -> Array:
    """The same groups, numbered from 0 without gaps."""
    return np.unique(labels, return_inverse=True)[1].astype(np.int32)


def membership(community: Array) -> Matrix:
    """A row for each community, with 1 at its members. A node with a negative number is in none."""
    members = np.flatnonzero(community >= 0)
    return matrix(Pairs(community[members], members), (community.max(initial=-1) + 1, len(community)))


def contracted(graph: Matrix, community: Array) -> Matrix:
    """The graph of the communities. The weight inside each is on the diagonal."""
    members = membership(community)
    between: Matrix = members @ graph @ members.T.tocsr()
    return between


def _climb(graph: Matrix, resolution: float, community: Array, random: np.random.Generator) -> Array:
    """Move nodes, split each community into well-knit parts, make those the nodes, and repeat until none merge."""
    node = np.arange(len(community), dtype=np.int32)
    while True:
        size = graph.shape[0]
        degree = graph.sum(axis=1).astype(np.float64)
        penalty = resolution / (degree.sum() or 1.0)
        order = random.permutation(size).astype(np.int32)
        edges = graph.indptr.astype(np.int64), graph.indices.astype(np.int32, copy=False), graph.data
        part = np.arange(size, dtype=np.int32)
        move_nodes(*edges, degree, penalty, order.copy(), community, np.zeros(size, np.int32), False)
        move_nodes(*edges, degree, penalty, order, part, community, True)
        part = numbered(part)
        if part.max(initial=-1) + 1 == size:
            return node
        coarse = np.empty(part.max() + 1, np.int32)
        coarse[part] = community
        graph, community, node = contracted(graph, part), numbered(coarse), part[node]


@kernel
def move_nodes(
    starts: Array,
    neighbours: Array,
    weights: Array,
    degree: Array,
    penalty: float,
    queue: Array,
    group: Array,
    bound: Array,
    refine: bool,
) -> None:
    """Move each queued node to the group, within its `bound`, that raises modularity most, until none gains.

    To `refine` is to visit each node once, and to move only those still alone, which keeps groups connected.
    """
    size = len(group)
    volume, pull = np.zeros(size), np.zeros(size)
    count, near, spare = np.zeros(size, np.int32), np.zeros(size, np.int32), np.zeros(size, np.int32)
    queued = np.zeros(size, np.int32)
    for node in range(size):
        volume[group[node]] += degree[node]
        count[group[node]] += 1
        queued[node] = 1
    spares = 0
    for empty in range(size):
        if count[empty] == 0:
            spare[spares] = empty
            spares += 1
    head, tail = 0, size
    while head < tail:
        node = queue[head % size]
        head += 1
        queued[node] = 0
        own = group[node]
        if refine and count[own] > 1:
            continue
        found = 0
        for edge in range(starts[node], starts[node + 1]):
            other = neighbours[edge]
            if other != node and weights[edge] > 0 and (not refine or bound[other] == bound[node]):
                if pull[group[other]] == 0:
                    near[found] = group[other]
                    found += 1
                pull[group[other]] += weights[edge]
        volume[own] -= degree[node]
        # Staying gets a small bonus, so that rounding cannot send a node back and forth for ever.
        best, most = own, pull[own] - penalty * degree[node] * volume[own] + 1e-9 * degree[node]
        if most < 0 and count[own] > 1:
            best, most = spare[spares - 1], 0.0
        for i in range(found):
            gain = pull[near[i]] - penalty * degree[node] * volume[near[i]]
            pull[near[i]] = 0
            if gain > most:
                best, most = near[i], gain
        volume[best] += degree[node]
        if best == own:
            continue
        if count[best] == 0:
            spares -= 1
        group[node] = best
        count[best] += 1
        count[own] -= 1
        if count[own] == 0:
            spare[spares] = own
            spares += 1
        if not refine:
            for edge in range(starts[node], starts[node + 1]):
                other = neighbours[edge]
                if group[other] != best and queued[other] == 0:
                    queued[other] = 1
                    queue[tail % size] = other
                    tail += 1
