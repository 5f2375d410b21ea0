"""From friendships to communities that keep their identity from one refresh to the next.

Communities are an array with a number for each account, or -1 for an account that has none yet.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components

from graphrec.arrays import Array, Matrix, Pairs, matrix, places_in_runs
from graphrec.communities.hierarchy import first_division, reunite, settle, subdivide, within
from graphrec.communities.leiden import leiden, membership, numbered

CENTRAL = 3
"""How many accounts of each community are marked as central."""
_FAINTEST = 1e-5
"""What an edge of weight 0 counts for."""
_MOST_MOVED = 0.2
"""Where a larger share of the accounts is new or moves, the search starts afresh."""
_MARGIN = 0.15
"""The nats a step that dividing a standing community must save. A near thing would flip from refresh to refresh."""
_LOYALTY = 2.0
"""Between full refreshes, an account moves only to a community that pulls this many times as hard as its own."""


def friendship_graph(pairs: Pairs, weight: Array, size: int) -> Matrix:
    """The symmetric graph, in which the two directions add up. Pairs with a negative end are left out."""
    keep = (pairs.source >= 0) & (pairs.target >= 0) & (pairs.source != pairs.target)
    directed = matrix(pairs[keep], (size, size), np.fmax(weight[keep], _FAINTEST))
    graph: Matrix = (directed + directed.T).tocsr()
    return graph


def discover(graph: Matrix, links: Matrix, before: Array | None = None) -> Array:
    """Communities of the sizes that the links bear out.

    The search goes on from the communities `before` unless much has changed. Leiden has many equally good answers,
    and a new search would give another for the slightest change.
    """
    links = links if links.nnz else graph
    # An account on a border is placed on all the evidence: it has many more links than stored friendships.
    both = (graph + (links + links.T) * np.float32(graph.sum() / (2 * links.sum() or 1))).tocsr()
    community = None if before is None else _continued(both, before)
    if community is None:
        community = subdivide(graph, links, first_division(graph, links))
    else:
        community = subdivide(graph, links, reunite(links, community), _MARGIN)
    community = connected_components(within(both, settle(both, community)), directed=False)[1]
    alone = np.bincount(community)[community] == 1  # mostly those whose friends moved in the last round
    return place(both, np.where(alone, -1, community), np.flatnonzero(alone))


def _continued(graph: Matrix, before: Array) -> Array | None:
    if (before < 0).mean() > _MOST_MOVED:
        return None
    community = settle(graph, place(graph, before, np.flatnonzero(before < 0)))
    return community if (inherit(community, before, before.max() + 1) != before).mean() <= _MOST_MOVED else None


def at_resolution(graph: Matrix, resolution: float, before: Array | None) -> Array:
    """Plain Leiden, going on from the communities `before` if they have the same resolution."""
    if before is None:
        return leiden(graph, resolution)
    return leiden(graph, resolution, np.where(before >= 0, before, -1 - np.arange(len(before))), rounds=1)


def place(graph: Matrix, before: Array, accounts: Array) -> Array:
    """The communities with only `accounts` placed anew, each by the weight of its friendships."""
    after = before.copy()
    while len(accounts) and after.max() >= 0:
        pull = graph[accounts] @ membership(after).T
        most = pull.max(axis=1).toarray()
        own = np.where(after[accounts] >= 0, pull[np.arange(len(accounts)), np.maximum(after[accounts], 0)], 0)
        moves = most > _LOYALTY * own
        after[accounts[moves]] = pull.argmax(axis=1)[moves]
        accounts = accounts[after[accounts] < 0]
        if not moves.any():
            break
    after[accounts] = before.max() + 1 + connected_components(graph[accounts][:, accounts], directed=False)[1]
    return after


def inherit(found: Array, before: Array, unused: int) -> Array:
    """The communities `found`, each under the number of the one `before` with which it shares most accounts.

    Each old number passes to one heir. The rest are numbered from `unused` on, the largest first.
    """
    new = numbered(found)
    keys, shared = np.unique(Pairs(new, before)[before >= 0].keys, return_counts=True)
    overlaps = Pairs.of_keys(keys[np.argsort(-shared, kind="stable")])
    sizes = np.bincount(new)
    number, taken = np.full(len(sizes), -1), set()
    for heir, ancestor in zip(overlaps.source.tolist(), overlaps.target.tolist(), strict=True):
        if number[heir] < 0 and ancestor not in taken:
            number[heir] = ancestor
            taken.add(ancestor)
    by_size = np.lexsort((np.unique(new, return_index=True)[1], -sizes))
    fresh = by_size[number[by_size] < 0]
    number[fresh] = unused + np.arange(len(fresh))
    return number[new]


def inner_weight(graph: Matrix, community: Array) -> Array:
    """The weight of each account's friendships within its own community."""
    return np.asarray(within(graph, community).sum(axis=1))


def central_ranks(graph: Matrix, community: Array, public: Array) -> Array:
    """1, 2 and so on for the `public` accounts of each community with the most inner weight, and 0 for the rest."""
    accounts = np.flatnonzero(public)
    best = accounts[Pairs(community[accounts], accounts).best(inner_weight(graph, community)[accounts], CENTRAL)]
    ranks = np.zeros(len(community), np.int64)
    ranks[best] = 1 + places_in_runs(community[best])
    return ranks
