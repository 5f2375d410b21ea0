"""fof, cofollowers, twittomender and neural against their formulas."""

import numpy as np
import pytest

from graphrec.arrays import Pairs
from graphrec.follow.candidates import FAN_OUT, SHORTLIST, friends_of_friends, shortlist
from graphrec.follow.cofollowers import Cofollowers
from graphrec.follow.fof import FriendsOfFriends
from graphrec.follow.neural import Neural
from graphrec.follow.profiles import Profiles
from graphrec.follow.topics import circle_cosines
from graphrec.follow.twittomender import PROFILES, Twittomender
from tests.methods.graphs import (
    GROUP_SIZE,
    GROUPS,
    all_pairs,
    cosine,
    network_of,
    pairs_of,
    planted,
    planted_network,
    tf_idf,
)

FIRST = np.array([0], np.int32)


def small_network(**options):
    """Few enough accounts and terms for no limit to apply."""
    random = np.random.default_rng(2)
    follows, mentions = random.integers(0, 16, (2, 60, 2)).tolist()
    posts = [(u, " ".join(f"word{w}" for w in random.integers(0, 20, 2))) for u in range(16)]
    return network_of(16, follows, posts, mentions, **options)


def test_fof_counts_the_followees_in_between():
    network = planted_network()
    pairs = all_pairs(network)
    paths = pairs.values(network.links @ network.links)
    assert FriendsOfFriends(Profiles(network), {}).weigh(pairs) == pytest.approx(paths / (paths + 10))


def test_cofollowers_multiplies_three_shares():
    network = small_network()
    links, pairs = network.links.toarray(), all_pairs(network)
    occurrences = (links @ links.T * (1 - np.eye(16))) @ links
    share = occurrences / np.maximum(occurrences.sum(axis=1, keepdims=True), 1)
    mentions = network.matrix(network.interactions, "count").sum(axis=0) + 1
    score = share * (links.sum(axis=0) + 1) / (links.sum(axis=1) + 1) * mentions / mentions.mean()
    weight = Cofollowers(Profiles(network), {}).weigh(pairs, leave_out=False)
    assert (weight / (1 - weight)) ** 2 == pytest.approx(score[pairs.source, pairs.target], rel=1e-4)


@pytest.mark.parametrize("links", [["follows"], ["mentions"]])
def test_cofollowers_scores_a_link_as_if_it_were_absent(links):
    network = small_network(links=links)
    linked = Pairs.of_rows(network.links, network.members)
    absent = [Cofollowers(Profiles(network.without(linked[[i]])), {}).weigh(linked[[i]])[0] for i in range(len(linked))]
    assert Cofollowers(Profiles(network), {}).weigh(linked) == pytest.approx(absent, abs=0.01)


@pytest.mark.parametrize("leave_out", [False, True])
@pytest.mark.parametrize("name", PROFILES)
def test_twittomender_matches_a_query_with_each_document(name, leave_out):
    network = small_network()
    links, pairs, ids = network.links.toarray().astype(float), all_pairs(network), np.eye(16)
    words = network.terms.counts.toarray()

    def documents(links):
        return {
            "tweets": words,
            "followee-tweets": links @ words,
            "follower-tweets": links.T @ words,
            "followees": links,
            "followers": links.T,
            "all-tweets": (ids + links + links.T) @ words,
            "all-ids": links + links.T,
        }[name]

    idf = np.log(16 / np.maximum((documents(links) > 0).sum(axis=0), 1))
    expected = [
        cosine(*(documents(links * (1 - leave_out * np.outer(ids[u], ids[v]))) * idf)[[u, v]])
        for u, v in zip(pairs.source, pairs.target, strict=True)
    ]
    assert Twittomender(Profiles(network), {}, name).weigh(pairs, leave_out) == pytest.approx(expected, abs=1e-5)


def test_twittomender_asks_with_the_best_20_terms():
    text = " ".join(f"word{rank} " * (30 - rank) for rank in range(25))
    network = network_of(4, posts=[(0, text), (1, "word5"), (2, "word24")])
    weights = tf_idf(network.terms.counts.toarray())
    query = weights[0] * (weights[0] >= np.sort(weights[0])[-20])
    scores = Twittomender(Profiles(network), {}, "tweets").weigh(pairs_of((0, 1), (0, 2)))
    assert scores == pytest.approx([cosine(query, weights[1]), 0])
    assert scores[0] > 0


def test_the_ensemble_is_a_borda_count_and_the_hybrid_a_mean():
    profiles = Profiles(small_network())
    found = Twittomender(profiles, {}).search(FIRST, pairs_of())
    scores = {name: Twittomender(profiles, {}, name).weigh(found.pairs) for name in PROFILES}
    points = [(score.round(5)[:, None] > score.round(5)).sum(axis=1) + score for score in scores.values()]
    assert len(found.pairs) > 5
    assert found.weight == pytest.approx(np.mean(points, axis=0) / (len(found.pairs) + 1))
    hybrid = Twittomender(profiles, {}, "hybrid").weigh(found.pairs)
    assert hybrid == pytest.approx((scores["tweets"] + scores["followers"]) / 2)


def test_neural_sees_followers_only_in_that_variant():
    follows, posts = planted()
    twins = [(u, v) for u in (120, 121) for v in range(5)]
    network = network_of(122, [*follows, *twins, *((u, 120) for u in range(1, 9))], posts)
    profiles = Profiles(network)
    model, pairs = Neural.fit(profiles), pairs_of((0, 120), (0, 121))
    assert np.ptp(Neural(profiles, model).weigh(pairs)) == pytest.approx(0, abs=1e-6)
    assert np.ptp(Neural(profiles, model, "followers").weigh(pairs)) > 1e-4


def test_circles_match_by_topic_where_they_share_no_word(monkeypatch):
    monkeypatch.setattr("graphrec.follow.topics._TOPICS", GROUPS)
    follows, posts = planted()
    network = network_of(123, follows, [*posts, (120, "g0w0 g0w1"), (121, "g0w2 g0w3"), (122, "g1w2 g1w3")])
    profiles, pairs = Profiles(network), pairs_of((120, 121), (120, 122))
    assert not profiles.cosines(pairs).any()
    same, other = circle_cosines(profiles, pairs, leave_out=False)
    assert same > 0.9
    assert other < 0.1


def test_a_link_that_is_left_out_of_a_circle_counts_as_absent():
    network = small_network()
    links = Pairs.of_rows(network.links, network.members)
    left_out, kept = (circle_cosines(Profiles(network), links, leave_out) for leave_out in (True, False))
    absent = [circle_cosines(Profiles(network.without(links[[i]])), links[[i]], False)[0] for i in range(len(links))]
    assert left_out == pytest.approx(absent, abs=1e-4)
    assert kept.mean() > left_out.mean() + 0.1


def test_an_account_without_followees_gets_candidates_from_its_text_or_followers():
    follows, posts = planted()
    for network in (network_of(120, [(u, v) for u, v in follows if u], posts), network_of(120, posts=posts)):
        found = shortlist(Profiles(network), FIRST, 10)
        assert len(found) == 10
        assert (found.target < GROUP_SIZE).all()
    assert shortlist(Profiles(network_of(3, [(2, 0)])), FIRST, 10).target.tolist() == [2]


def test_a_long_list_gets_more_candidates():
    method = FriendsOfFriends(Profiles(network_of(100, [(0, 1), *((1, v) for v in range(100))])), {})
    assert [len(method.search(FIRST, pairs_of(), k).pairs) for k in (10, 60)] == [SHORTLIST, 60]


def test_a_search_leaves_a_hub_for_its_most_followed_followees():
    size = FAN_OUT + 50
    network = network_of(size, [(0, 1), *((1, v) for v in range(2, size)), (2, size - 1)])
    found = friends_of_friends(Profiles(network), FIRST, size)
    assert len(found) == FAN_OUT
    assert size - 1 in found.target


def test_stubs_do_not_crowd_out_accounts():
    network = network_of(5, [(0, 1), (0, 2), (1, 3), (2, 3), (1, 4)], stubs=[3])
    assert friends_of_friends(Profiles(network), FIRST, 1).target.tolist() == [4]
