"""Communities of any size without a setting: divide the graph, then each part, for as long as that pays.

One resolution makes communities of one size, but real groups have ten members or thousands. So every
community is searched as a graph of its own, at a resolution of its own.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.csgraph import connected_components

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.communities.judge import Verdict
from graphrec.communities.leiden import contracted, leiden, membership, numbered

_SMALLEST_GROUP = 16
"""The finest resolution tried on the whole graph makes communities of about this many accounts."""
_INNER_RESOLUTIONS = 2.0, 1.0, 0.5
_LUMP = 0.75
"""One community with this share of the links means that the map equation has seen no groups."""
_SETTLING_ROUNDS = 3
_ALIKE = 0.5
"""Two communities are one when the odds of a link between them reach this share of the odds within them."""


def first_division(graph: Matrix, links: Matrix) -> Array:
    """The communities of the whole graph, at the resolution whose communities describe its links best."""
    whole = np.zeros(graph.shape[0], np.int32)
    resolutions = 2.0 ** np.arange(np.ceil(np.log2(max(len(whole) / _SMALLEST_GROUP, 2))), -5, -1)
    rough, verdicts = zip(*_ladder(graph, links, whole, resolutions), strict=True)
    best = _best(verdicts)
    near = range(max(best - 1, 0), min(best + 2, len(rough)))
    fine = [leiden(graph, resolutions[step], rough[step], rounds=1) for step in near]
    return fine[_best([Verdict.of(contracted(links, it), np.bincount(it), whole[: it.max() + 1]) for it in fine])]


def _best(verdicts: Sequence[Verdict]) -> int:
    """The map equation judges groups of unequal size well. Where many links leave them it is blind, unlike evidence."""
    best = int(np.argmax([verdict.saving for verdict in verdicts]))
    return int(np.argmax([verdict.evidence for verdict in verdicts])) if verdicts[best].largest[0] > _LUMP else best


def subdivide(graph: Matrix, links: Matrix, community: Array, margin: float = 0.0) -> Array:
    """Divide each community, and its parts in turn, where the evidence suffices and more than `margin` is saved."""
    community, accounts = numbered(community), np.arange(len(community))
    while len(accounts):
        whole = numbered(community[accounts])
        graph, links = within(graph, whole), within(links, whole)
        # With every community weighing 1, resolution r times their number is resolution r in each.
        graph = (diags_array(1 / np.maximum(np.bincount(whole, graph.sum(axis=1)), 1e-12)[whole]) @ graph).tocsr()
        resolutions = np.array(_INNER_RESOLUTIONS) * graph.sum()
        part, most = np.full(len(whole), -1), np.full(whole.max() + 1, margin + 1e-6)
        for found, verdict in _ladder(graph.astype(np.float32), links, whole, resolutions):
            better = (verdict.saving > most) & (verdict.evidence > 0)
            part, most = np.where(better[whole], part.max() + 1 + found, part), np.where(better, verdict.saving, most)
        divided = np.flatnonzero(part >= 0)
        accounts, graph, links = accounts[divided], graph[divided][:, divided], links[divided][:, divided]
        community[accounts] = community.max() + 1 + part[divided]
    return community


def reunite(links: Matrix, community: Array) -> Array:
    """Join each community to the one that its links no longer set it apart from, if there is one."""
    community = numbered(community)
    between = contracted(links, community)
    inside, across = between.diagonal(), (between + between.T).tocoo()
    odds = across.data / (2 * np.sqrt((inside[across.row] + 1) * (inside[across.col] + 1)))
    alike = np.flatnonzero((odds**2 > _ALIKE) & (across.row != across.col))
    pairs = Pairs(across.row, across.col)[alike]
    joined = matrix(pairs[pairs.best(odds[alike], 1)], between.shape)
    return np.asarray(connected_components(joined, directed=False)[1][community])


def settle(graph: Matrix, community: Array) -> Array:
    """Move each account to the community that explains its edges best, in a planted partition of unequal densities.

    Modularity would let large communities swallow small ones, or at a high resolution shed their own members.
    """
    degree = graph.sum(axis=1).astype(np.float64)
    total = degree.sum() or 1.0
    for _ in range(_SETTLING_ROUNDS):
        community = numbered(community)
        pull = (graph @ membership(community).T).tocoo()
        account, option, at_home = pull.row, pull.col, pull.col == community[pull.row]
        volume, inside = np.bincount(community, degree), np.bincount(option, pull.data * at_home, pull.shape[1])
        between = max((total - inside.sum()) * total / max(total**2 - (volume**2).sum(), 1e-12), 1e-3)
        # Each community is measured without the account itself, or a small one would vouch for its own members.
        others = np.maximum(volume[option] - degree[account] * at_home, 1e-12)
        density = np.maximum((inside[option] - 2 * pull.data * at_home) * total / others**2, between)
        score = pull.data * np.log(density / between) - degree[account] * others * (density - between) / total
        score += 1e-9 * at_home
        best = np.full(len(community), -np.inf)
        np.maximum.at(best, account, score)
        wins = score == best[account]
        community[account[wins]] = option[wins]
    return community


def within(graph: Matrix, community: Array) -> Matrix:
    """The graph without its edges between communities."""
    keep = np.repeat(community, np.diff(graph.indptr)) == community[graph.indices]
    starts = np.append(0, np.cumsum(keep, dtype=np.int32))[graph.indptr].astype(np.int32)
    return csr_array((graph.data[keep], graph.indices[keep], starts), graph.shape)


def _ladder(
    graph: Matrix, links: Matrix, whole: Array, resolutions: Iterable[float]
) -> Iterator[tuple[Array, Verdict]]:
    """The communities at falling resolutions, each step merging those of the step before, and the verdict on them."""
    community = np.arange(len(whole))
    for resolution in resolutions:
        merged = leiden(graph, resolution, rounds=1)
        graph, links, community = contracted(graph, merged), contracted(links, merged), merged[community]
        parent = np.empty(graph.shape[0], np.int32)
        parent[community] = whole
        yield community, Verdict.of(links, np.bincount(community), parent)
