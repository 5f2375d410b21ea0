import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.arrays import Pairs
from graphrec.errors import InputError, NotReadyError
from graphrec.evaluate.split import against_truth, hide_links
from tests.evaluate.networks import named, network, random_pairs, truth

FOLLOWS = random_pairs(40, 200, seed=0)


def links(net):
    return named(net, Pairs.of_rows(net.links, np.arange(len(net))))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.sets(st.sampled_from(FOLLOWS), min_size=8), st.floats(0.01, 0.99), st.integers(0, 9))
def test_each_link_is_either_known_or_hidden(follows, share, seed):
    net = network(follows)
    split = hide_links(net, share, seed)
    known, hidden = links(split.known), named(net, split.hidden)
    assert (known | hidden, known & hidden) == (follows, set())
    assert known
    assert hidden
    assert abs(len(hidden) - share * len(follows)) <= 1


def test_the_seed_alone_chooses_among_undated_links():
    net = network(FOLLOWS)
    first, again, other = (named(net, hide_links(net, 0.1, seed).hidden) for seed in (1, 1, 2))
    assert first == again != other


def test_the_latest_links_are_hidden_and_an_undated_one_counts_as_old():
    net = network([(*pair, 1_000 + i) for i, pair in enumerate(FOLLOWS[:99])] + [FOLLOWS[99]])
    split = hide_links(net, 0.1, 0)
    assert named(net, split.hidden) == set(FOLLOWS[89:99])
    assert split.notes == ("Hid the latest 10 of 100 links.",)


@pytest.mark.parametrize("dates", [[5] * 100, [*range(1, 21)] + [None] * 80])
def test_dates_that_are_all_equal_or_mostly_missing_do_not_count(dates):
    net = network((*pair, date) for pair, date in zip(FOLLOWS, dates, strict=False))
    assert hide_links(net, 0.1, 0).notes == ("Hid a random 10 of 100 links.",)


def test_an_undirected_link_is_hidden_both_ways():
    net = network(FOLLOWS + [pair[::-1] for pair in FOLLOWS])
    hidden = named(net, hide_links(net, 0.1, 0).hidden)
    assert hidden == {pair[::-1] for pair in hidden}
    assert len(hidden) == pytest.approx(0.1 * net.links.nnz, abs=1)


def test_links_to_stubs_stay_known():
    net = network([*FOLLOWS[:10], *((source, "@stub") for source, _ in FOLLOWS)])
    assert named(net, hide_links(net, 0.9, 0).hidden) < set(FOLLOWS[:10])


def test_a_graph_without_links_says_so():
    with pytest.raises(NotReadyError, match=r"too few links \(retweets, mentions, replies\)"):
        hide_links(network(ids=["a", "b"]), 0.1, 0)


def test_the_posts_that_make_a_hidden_interaction_go_with_it():
    def post(account, text, retweet=False):
        return {"account": account, "text": text, "retweet": retweet}

    ids, ada, bob = ["ada@x.org", "bob@x.org", "cy"], "ada@x.org", "bob@x.org"
    gone = [post(ada, "hi @Bob@x.org"), post(ada, "@bob hi"), post(ada, "news", True), post("cy", "@bob hi", True)]
    kept = [post(ada, "hi @bobby"), post(ada, "mail bob@x.org"), post(bob, "news"), post("cy", "news", True)]
    kept += [post("cy", "hi @bob"), post(bob, "hi @ada")]
    interactions = [{"source": ada, "target": bob, "kind": kind} for kind in ("mention", "retweet", "like")]
    interactions.append({"source": "cy", "target": bob, "kind": "mention"})
    net = network(ids=ids, links=["mentions"], posts=gone + kept, interactions=interactions)
    splits = (hide_links(net, 0.5, seed) for seed in range(20))
    known = next(split.known for split in splits if named(net, split.hidden) == {(ada, bob)})
    assert known.posts.equals(network(ids=ids, posts=kept).posts)
    assert known.interactions["source"].to_list() == [2]


def test_truth_may_name_handles_repeat_itself_and_hold_known_links():
    net = network([("a", "b"), ("b", "c")])
    split = against_truth(net, truth(("a", "c"), ("@a", "@C"), ("a", "b"), ("c", "b")))
    assert named(net, split.hidden) == {("a", "c"), ("c", "b")}
    assert split.notes[-1] == "Left out 1 of them that are already known."
    assert named(net, against_truth(net, truth(("a", "c"), ("c", "b")), follow_backs=False).hidden) == {("a", "c")}


def test_truth_about_absent_accounts_counts_as_misses():
    split = against_truth(network([("a", "b"), ("b", "c")]), truth(("a", "c"), ("a", "x"), ("a", "y"), ("y", "a")))
    assert (split.hidden.source.tolist(), split.hidden.target.tolist()) == ([0, 0, 0, 4], [2, 3, 4, 0])
    assert "3 of them name an account that the database lacks" in split.notes[1]


@pytest.mark.parametrize(("rows", "message"), [([("1", "2")], "such as '1'"), ([("a", "b")], "already known")])
def test_truth_that_nothing_could_find_is_refused(rows, message):
    with pytest.raises(InputError, match=message):
        against_truth(network([("a", "b")]), truth(*rows))


def test_a_sample_keeps_all_hidden_links_of_its_accounts_and_reveals_no_others():
    whole = hide_links(network(FOLLOWS), 0.5, 0)
    part = whole.sample(5, 0)
    accounts = np.unique(part.hidden.source)
    assert (len(accounts), part.known) == (5, whole.known)
    assert len(part.hidden) == np.isin(whole.hidden.source, accounts).sum()
