import numpy as np
import pytest

from graphrec.arrays import Pairs
from graphrec.errors import NotReadyError
from graphrec.evaluate.hidden_links import score_methods
from graphrec.evaluate.plot import save_plot
from graphrec.evaluate.positive_shares import score_classifiers
from graphrec.evaluate.sample_networks import SIZE, recovered, sample_networks, score_sample_networks
from graphrec.evaluate.split import against_truth
from graphrec.follow.fuzzy import Fuzzy
from graphrec.results.evaluate import PaperTests
from tests.evaluate.networks import named, network, random_pairs, topical_posts, truth

GROUPS = network(random_pairs(300, 6_000, seed=0, group=30), posts=topical_posts(300, 30, 20))
STAR = network([*((fan, "star") for fan in "abcd"), ("a", "b"), ("b", "c"), ("c", "a"), ("e", "a"), ("star", "e")])


def test_the_spread_shows_when_everyone_gets_the_same_celebrity():
    net = network([(fan, "star") for fan in "ab"], ids=[*"abcdefg", "star"])
    (row,) = score_methods(against_truth(net, truth(*((fan, "star") for fan in "cdefg"))), ["fof"], 1)
    assert (row.ndcg.mean, row.filled, row.coverage, row.gini, row.median_followers) == (1, 1, 1 / 8, 7 / 8, 2)


def test_without_follow_backs_a_follower_takes_no_place_in_a_list():
    with_them, without = (
        score_methods(against_truth(STAR, truth(("a", "d")), follow_backs), ["fof"], 10)[0]
        for follow_backs in (True, False)
    )
    assert (with_them.position.mean, with_them.filled) == (3, 0.3)
    assert (without.position.mean, without.filled) == (1, 0.1)


def test_accounts_with_few_follows_are_reported_apart():
    net = network([*(("many", other) for other in "abcdef"), ("few", "a"), ("a", "g")])
    (row,) = score_methods(against_truth(net, truth(("many", "few"), ("few", "g"), ("absent", "g"))), ["fof"], 1)
    assert (row.accounts, row.ndcg.mean) == (3, pytest.approx(1 / 3))
    assert (row.few_follows.accounts, row.few_follows.ndcg.mean) == (2, 0.5)


def test_the_notes_name_a_draw_and_a_method_without_suggestions():
    rows = score_methods(against_truth(STAR, truth(("e", "c"), ("d", "e"))), ["osb", "fof"], 1)
    assert [row.method for row in rows] == ["fof", "osb"]
    assert rows[1].behind_best.mean == 0.5
    assert "fof cannot be told apart from osb" in rows.notes[1]
    assert "osb" in rows.notes[2]


def test_a_sample_network_is_the_followees_and_strangers():
    pairs = sample_networks(GROUPS, 1_000, np.random.default_rng(0))
    targets, sizes = np.unique(pairs.source, return_counts=True)
    followed = pairs.values(GROUPS.links) > 0
    assert (len(targets), set(sizes)) == (60, {SIZE})
    assert named(GROUPS, pairs[followed]) == named(GROUPS, Pairs.of_rows(GROUPS.links, targets))
    assert not pairs[~followed].values(GROUPS.backlinks).any()
    assert not (pairs.source == pairs.target).any()


def test_equal_scores_share_their_places():
    pairs = Pairs(np.repeat([0, 1], 4), np.tile(np.arange(4), 2))
    followed = np.array([1, 1, 0, 0, 1, 0, 0, 0], bool)
    assert recovered(pairs, followed, np.array([9, 5, 5, 5, 0, 0, 0, 0])) == pytest.approx([(1 + 1 / 3) / 2, 1 / 4])


def test_no_model_is_fitted_to_the_links_that_it_is_tested_on(monkeypatch):
    fit, seen = Fuzzy.fit, []
    monkeypatch.setattr(Fuzzy, "fit", lambda profiles: seen.append(profiles.network) or fit(profiles))
    (row,) = score_sample_networks(GROUPS, ["fuzzy"], 40, 0)
    assert np.count_nonzero(np.diff(seen[0].links.indptr) == 0) == row.networks == 40
    assert row.accuracy.low > 0.6
    assert min(row.tweet_sim, row.followee_sim, row.followee_tweet_sim) > 0.5


def test_a_graph_without_strangers_has_no_sample_networks():
    with pytest.raises(NotReadyError, match="non-contact"):
        score_sample_networks(network([("a", "b")]), ["fof"], None, 0)


def test_classifiers_pass_their_own_circle_and_no_strangers(tmp_path):
    shares, precision = score_classifiers(GROUPS, ["own", "followees"], None, 0)
    assert [row.group for row in shares] == ["own", "followees", "friends of friends", "strangers"] * 2
    assert all(row.positive.high < 0.3 if row.group == "strangers" else row.positive.low > 0.8 for row in shares)
    assert all(row.precision.low > 2 * row.chance for row in precision if row.k <= 20)
    assert [row.k for row in precision] == [5, 10, 20, 50, 100] * 2
    save_plot(PaperTests(score_sample_networks(GROUPS, ["fof"], 5, 0), shares, precision), tmp_path / "paper.svg")
    assert "osb:followees, strangers" in (tmp_path / "paper.svg").read_text(encoding="utf-8")


def test_held_out_tweets_are_not_learnt():
    unique = [{"account": u, "text": f"{u}x{i} {u}y{i}"} for u in "abc" for i in range(20)]
    shares, _ = score_classifiers(network([("a", "b"), ("b", "c")], posts=unique), ["own"], None, 0)
    assert (shares[0].group, shares[0].targets, shares[0].positive.mean) == ("own", 2, 0)


def test_a_graph_without_tweets_has_no_classifier_tests():
    shares, precision = score_classifiers(STAR, ["own"], None, 0)
    assert shares == precision == []
    assert "need accounts with tweets" in shares.notes[0]
