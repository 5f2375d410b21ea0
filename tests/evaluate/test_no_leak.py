"""Hidden links that are random can be found only by chance. A method that does better has been shown them."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binom

from graphrec.evaluate import split
from graphrec.evaluate.hidden_links import score_methods
from graphrec.follow.methods import METHODS
from graphrec.network import Network
from tests.evaluate.networks import network, random_pairs, topical_posts

ACCOUNTS, K, SHARE = 300, 10, 0.3
IDS = [f"a{u:03}" for u in range(ACCOUNTS)]
RANDOM = random_pairs(ACCOUNTS, 2_800, seed=1)


def later_follows(half=0):
    """Old follows and text that have structure to learn, and the latest follows at random."""
    old = random_pairs(ACCOUNTS, 3_000, seed=2, group=30)
    new = sorted(set(RANDOM) - set(old))[half::2][: round(len(old) * SHARE / (1 - SHARE))]
    follows = [(*pair, 1) for pair in old] + [(*pair, 2) for pair in new]
    return network(follows, IDS, posts=topical_posts(ACCOUNTS, 30, 2))


def undirected():
    return network(RANDOM + [pair[::-1] for pair in RANDOM], IDS)


def interacting(kind, own, post):
    """No follows. Each link leaves a post, and a like too."""
    posts = [{"account": u, "text": own(u), "retweet": False} for u in IDS]
    posts += [{"account": u, "text": post(v), "retweet": kind == "retweet"} for u, v in RANDOM]
    interactions = [{"source": u, "target": v, "kind": each} for u, v in RANDOM for each in (kind, "like")]
    return network(ids=IDS, posts=posts, interactions=interactions)


def retweets():
    def tweet(u):
        return " ".join(f"{u}{word}" for word in ("red", "green", "blue"))

    return interacting("retweet", tweet, tweet)


def mentions():
    return interacting("mention", lambda u: f"follow @{u} and again @{u}", lambda v: f"hello @{v.upper()}")


def beyond_chance(net, methods=tuple(METHODS)):
    """The methods with more hits than chance gives one time in 10,000."""
    net.terms  # noqa: B018 (counts from before the split must not survive it)
    parted = split.hide_links(net, SHARE, 0)
    chance = K / (ACCOUNTS - 1 - parted.known.links.nnz / ACCOUNTS)
    most = binom.isf(1e-4, len(parted.hidden), chance)
    rows = score_methods(parted, methods, K, threshold=0)
    assert all(row.filled == 1 for row in rows)
    return [row.method for row in rows if round(row.precision.mean * K * row.accounts) > most]


@pytest.mark.parametrize("graph", [later_follows, undirected, retweets, mentions])
def test_nothing_beats_chance(graph):
    assert beyond_chance(graph()) == []


@pytest.mark.parametrize("graph", [retweets, mentions])
def test_it_shows_when_the_text_keeps_the_links(graph, monkeypatch):
    monkeypatch.setattr(split, "_conceal", Network.without)
    assert beyond_chance(graph(), ["twittomender:tweets"]) == ["twittomender:tweets"]


def test_it_shows_when_the_way_back_stays(monkeypatch):
    monkeypatch.setattr(split, "_MOSTLY", 2)
    assert beyond_chance(undirected(), ["learned"]) == ["learned"]


def test_other_hidden_links_leave_the_same_lists():
    first, second = (split.hide_links(later_follows(half), SHARE, 0) for half in (0, 1))
    assert not np.isin(first.hidden.keys, second.hidden.keys).any()
    scores = [score_methods(replace(parted, hidden=first.hidden), list(METHODS), K) for parted in (first, second)]
    assert [replace(row, seconds=0) for row in scores[0]] == [replace(row, seconds=0) for row in scores[1]]
