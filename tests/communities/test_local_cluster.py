"""Personalised PageRank and the sweep, against NetworkX and planted groups."""

import networkx as nx
import numpy as np
import pytest

from graphrec.communities.local import RESTART, conductances, first_dip, local_cluster, pagerank
from tests.communities.planted import graph_of, planted


def around(seed, pairs, size):
    graph, asked = graph_of(pairs, size), []

    def read(ids):
        asked.extend(ids)
        rows = {account: graph[[int(account)]] for account in ids}
        return {account: list(zip(map(str, row.indices), row.data, strict=True)) for account, row in rows.items()}

    cluster = local_cluster(str(seed), read, graph.nnz // 2)
    assert len(asked) == len(set(asked)) == cluster.read
    return cluster


def test_pagerank_and_conductance_agree_with_networkx():
    pairs, group = planted([15, 25], degree=4)
    graph = graph_of(pairs, len(group))
    other, order = nx.from_scipy_sparse_array(graph), np.random.default_rng(0).permutation(len(group))
    expected = nx.pagerank(other, 1 - RESTART, {0: 1}, tol=1e-7, max_iter=500)
    assert pagerank(graph) == pytest.approx([expected[node] for node in other], abs=1e-4)
    expected = [nx.conductance(other, order[:size].tolist(), weight="weight") for size in range(1, len(order))]
    assert conductances(graph, order, graph.sum())[:-1] == pytest.approx(expected)


@pytest.mark.parametrize("size", [10, 40, 150])
def test_it_finds_the_planted_group_and_reads_a_small_part_of_the_graph(size):
    pairs, group = planted([size] * (9_000 // size), degree=10, mixing=0.1)
    cluster = around(3, pairs, len(group))
    assert cluster.accounts[0] == "3"
    assert len(set(map(int, cluster.accounts)) ^ set(range(size))) <= size // 20
    assert cluster.read <= max(8 * size, 400)
    assert cluster.pagerank[1:] == sorted(cluster.pagerank[1:], reverse=True)


def test_a_group_without_outside_friends_has_conductance_zero():
    pairs, group = planted([6, 30], mixing=0)
    cluster = around(0, pairs, len(group))
    assert (len(cluster.accounts), cluster.conductance, cluster.read) == (6, 0, 6)


def test_the_first_clear_dip_wins_over_a_later_deeper_one_but_a_ripple_does_not():
    assert first_dip(np.array([1, 0.9, 0.8, 0.6, 0.62, 0.3, 0.4, 0.1, 0.5])) == 5
