"""Leiden, the resolution and the ids, without a database."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from graphrec.arrays import Pairs
from graphrec.communities.judge import Verdict
from graphrec.communities.leiden import contracted, leiden, move_nodes
from graphrec.communities.partition import central_ranks, discover, friendship_graph, inherit, place
from tests.communities.planted import graph_of, groups, links_of, planted

quick = settings(derandomize=True, deadline=None, max_examples=60)
resolutions = st.sampled_from([0.25, 1.0, 3.0])
SIZE = 14


@st.composite
def graphs(draw):
    node = st.integers(0, SIZE - 1)
    edges = draw(st.lists(st.tuples(node, node, st.floats(0, 1)), max_size=40))
    source, target, weight = np.array([(0, 1, 0.5), *edges]).T
    return friendship_graph(Pairs(source.astype(int), target.astype(int)), weight, SIZE)


def modularity(graph, community, resolution):
    weights = graph.toarray().astype(float)
    degree = weights.sum(axis=1)
    surplus = weights - resolution * np.outer(degree, degree) / degree.sum()
    return surplus[community[:, None] == community].sum() / degree.sum()


def found(pairs, size, before=None):
    return discover(graph_of(pairs, size), links_of(pairs, size), before)


@quick
@given(graphs(), resolutions)
def test_every_community_is_connected(graph, resolution):
    for members in map(sorted, groups(leiden(graph, resolution))):
        assert connected_components(graph[members][:, members])[0] == 1


@quick
@given(graphs(), resolutions, st.lists(st.integers(0, 3), min_size=SIZE, max_size=SIZE))
def test_moving_nodes_never_lowers_modularity(graph, resolution, start):
    community, degree = np.array(start, np.int32), graph.sum(axis=1).astype(float)
    edges = graph.indptr.astype(np.int64), graph.indices, graph.data
    order, anywhere = np.arange(SIZE, dtype=np.int32), np.zeros(SIZE, np.int32)
    move_nodes(*edges, degree, resolution / degree.sum(), order, community, anywhere, False)
    assert modularity(graph, community, resolution) >= modularity(graph, np.array(start), resolution) - 1e-6


def test_it_reaches_the_known_optimum_of_the_karate_club():
    club = nx.to_scipy_sparse_array(nx.karate_club_graph(), weight=None, dtype=np.float32)
    assert modularity(club, leiden(club, 1.0, rounds=5), 1.0) == pytest.approx(0.4198, abs=1e-4)


def test_it_is_as_good_as_networkx_louvain_on_a_noisy_graph():
    pairs, group = planted([40] * 15, degree=5, mixing=0.6)
    graph = graph_of(pairs, len(group))
    other = nx.from_scipy_sparse_array(graph)
    theirs = nx.community.modularity(other, nx.community.louvain_communities(other, seed=0))
    assert modularity(graph, leiden(graph, 1.0), 1.0) >= theirs


@pytest.mark.parametrize(
    ("sizes", "degree", "mixing"),
    [([300, 250], 30, 0.2), ([12] * 150, 8, 0.15), ([15] * 10 + [60] * 4 + [200], 15, 0.1), ([200, 200], 60, 0.6)],
    ids=["two large", "many small", "unequal", "too mixed for the map equation"],
)
def test_planted_groups_are_found_without_a_setting(sizes, degree, mixing):
    pairs, group = planted(sizes, degree, mixing)
    assert groups(found(pairs, len(group))) == groups(group)


def test_small_groups_inside_larger_ones_are_found_beside_a_large_one():
    sizes = [10, 15, 25] * 8 + [400]
    circles, group = planted(sizes, degree=9, mixing=0)
    topics, _ = planted([50] * 8 + [400], degree=4, mixing=0.2, seed=1)
    assert groups(found(Pairs.union(circles, topics), len(group))) == groups(group)


@pytest.mark.parametrize("degree", [4, 40])
def test_chance_divides_no_group(degree):
    pairs, group = planted([300, 300], degree, mixing=0)
    assert groups(found(pairs, len(group))) == groups(group)


def test_two_separate_halves_save_one_bit_a_step_and_an_undivided_whole_nothing():
    pairs, group = planted([20, 20, 20], degree=400, mixing=0)
    verdict = Verdict.of(contracted(links_of(pairs, 60), group), np.bincount(group), np.array([0, 0, 1]))
    assert verdict.saving == pytest.approx([np.log(2), 0], abs=1e-4)
    assert verdict.evidence == pytest.approx([(2 * 20 * 19 - 40) * np.log(2), 0], abs=1e-2)


def test_a_standing_community_divides_and_two_become_one_when_their_links_say_so():
    apart, group = planted([20] * 20, degree=15, mixing=0.05)
    joined, merged = planted([40] + [20] * 18, degree=15, mixing=0.05)
    assert groups(found(apart, 400, merged)) == groups(group)
    assert groups(found(joined, 400, group)) == groups(merged)


@quick
@given(graphs(), graphs(), st.lists(st.integers(0, 3), min_size=SIZE, max_size=SIZE), st.booleans())
def test_any_graph_gives_everyone_a_connected_community_and_the_same_twice(graph, links, before, afresh):
    start = None if afresh else np.array(before)
    community = discover(graph, links, start)
    assert community.min() >= 0
    assert (discover(graph, links, start) == community).all()
    for members in map(sorted, groups(community)):
        assert connected_components((graph + links)[members][:, members])[0] == 1


@pytest.mark.parametrize("size", [1, 5])
def test_accounts_without_any_friendship_are_each_alone(size):
    assert len(groups(found(Pairs.union(), size))) == size


def test_nine_in_ten_accounts_keep_their_id_when_a_hundredth_of_the_follows_change():
    pairs, group = planted([30] * 60, degree=6, mixing=0.55)
    first = found(pairs, len(group))
    random = np.random.default_rng(1)
    target = np.where(random.random(len(pairs)) < 0.01, random.integers(len(group), size=len(pairs)), pairs.target)
    second = found(Pairs(pairs.source, target), len(group), first)
    assert (inherit(second, first, first.max() + 1) == first).mean() >= 0.9


@quick
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-1, 5)), min_size=1, max_size=30))
def test_inheriting_only_renames(rows):
    community, before = np.array(rows).T
    named = inherit(community, before, 10)
    assert groups(named) == groups(community)
    assert all(number >= 10 or number in before[named == number] for number in named)
    assert (inherit(community, named, 99) == named).all()


def test_the_larger_part_of_a_split_keeps_the_id():
    assert inherit(np.array([0, 0, 1, 1, 1]), np.full(5, 7), 8).tolist() == [8, 8, 7, 7, 7]


def test_placing_reaches_newcomers_through_newcomers_and_needs_a_clear_pull_to_move():
    pairs = Pairs(np.array([2, 2, 3, 4]), np.array([0, 1, 1, 3]))
    graph = friendship_graph(pairs, np.array([0.4, 0.6, 0.5, 0.5]), 6)
    assert place(graph, np.array([0, 1, 0, -1, -1, -1]), np.arange(2, 6)).tolist() == [0, 1, 0, 1, 1, 2]


def test_central_accounts_have_the_most_weight_inside_their_community():
    pairs = Pairs(np.array([0, 1, 2, 3, 0]), np.array([1, 2, 3, 1, 4]))
    graph = friendship_graph(pairs, np.array([0.1, 0.5, 0.2, 0.3, 1.0]), 5)
    community = np.array([0, 0, 0, 0, 1])
    assert central_ranks(graph, community, np.ones(5, bool)).tolist() == [0, 1, 2, 3, 1]
    assert central_ranks(graph, community, np.arange(5) != 1).tolist() == [3, 0, 1, 2, 1]
