import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.arrays import Pairs
from graphrec.follow.osb import MOST_TWEETS, Osb, usable_posts
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import rank
from graphrec.network import Network

CAT, STOCK, RAIN = "my cat sat on a mat", "buy cheap stocks right now", "more rain is due tomorrow"


def network(tweets, follows=()):
    posts = [(account, text) for account, texts in tweets.items() for text in texts]
    return Network.of(
        pl.DataFrame({"id": list(tweets)}),
        follows=pl.DataFrame(list(follows), {"source": pl.String, "target": pl.String}, orient="row"),
        posts=pl.DataFrame(posts, {"account": pl.String, "text": pl.String}, orient="row"),
    )


def numbered(text, count):
    return [f"{text} {number}" for number in range(count)]


def suggested(net, variant, **options):
    found = rank(Osb(Profiles(net), {}, variant), net.rows(["me"]), 10, **options)
    return dict(zip(net.ids.gather(found.pairs.target), found.weight, strict=True))


def circle(own, friends, **others):
    tweets = {"me": own, "friend": friends, "crowd": numbered(STOCK, 400), **others}
    return network(tweets, [("me", "friend"), *(("friend", other) for other in others)])


def test_only_more_than_three_quarters_of_positive_tweets_pass():
    mixes = {f"cats{share}": numbered(CAT, share) + numbered(STOCK, 8 - share) for share in (8, 7, 6, 2)}
    net = circle(numbered(CAT, 40), [], **mixes)
    assert list(suggested(net, "own")) == ["cats8", "cats7"]
    weights = suggested(net, "own", threshold=0)
    assert [weights[name] for name in mixes] == pytest.approx([1, 7 / 8, 6 / 8, 2 / 8], abs=1 / 32)


def test_the_second_strategy_also_learns_the_followees_tweets():
    net = circle(numbered(CAT, 30), numbered(RAIN, 30), cats=numbered(CAT, 4), rain=numbered(RAIN, 4))
    assert set(suggested(net, "own")) == {"cats"}
    assert set(suggested(net, "followees")) == {"cats", "rain"}


def test_an_account_without_tweets_has_a_profile_only_through_its_followees():
    net = circle([], numbered(RAIN, 30), rain=numbered(RAIN, 4))
    assert (set(suggested(net, "own")), set(suggested(net, "followees"))) == (set(), {"rain"})


def test_a_graph_without_text_gets_no_suggestions():
    net = network({"me": [], "a": [], "b": []}, [("me", "a"), ("a", "b")])
    assert suggested(net, "own") == suggested(net, "followees") == {}


def test_replies_and_urls_go_and_retweets_and_hashtags_stay():
    rows = [
        ("@ada hello", False, False),
        ("hello ada", False, True),
        ("https://example.org/a", False, False),
        ("see HTTP://example.org/b #cats", False, False),
        ("@ada said so", True, True),
    ]
    kept = usable_posts(pl.DataFrame(rows, ["text", "retweet", "reply"], orient="row"))
    assert [text.split() for text in kept["text"]] == [["see", "#cats"], ["@ada", "said", "so"]]


def test_a_prolific_account_is_sampled():
    osb = Osb(Profiles(network({"a": numbered(CAT, MOST_TWEETS + 50), "b": [CAT]})), {})
    assert osb.tweets.tolist() == [MOST_TWEETS, 1]


NAMES = st.sampled_from("abcde")
TWEETS = st.lists(st.lists(st.sampled_from("vwxyz"), min_size=1, max_size=5).map(" ".join), max_size=4)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.fixed_dictionaries(dict.fromkeys("abcde", TWEETS)), st.sets(st.tuples(NAMES, NAMES), min_size=3))
def test_each_pair_is_judged_as_if_alone_and_unlinked(tweets, follows):
    net = network(tweets, follows)
    pairs = Pairs(*np.nonzero(1 - np.eye(5)))
    together = Osb(Profiles(net), {}, "followees").weigh(pairs)
    profiles = Profiles(net)
    for i in range(len(pairs)):
        pair = pairs[i : i + 1]
        profiles.network = net.without(pair)  # the corpus does not depend on the links, so it is kept
        assert Osb(profiles, {}, "followees").weigh(pair) == pytest.approx([together[i]])
