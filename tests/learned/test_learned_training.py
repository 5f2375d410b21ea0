"""The learned ranker on graphs of the kinds that it must hold up on."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from graphrec.arrays import Pairs
from graphrec.evaluate.metrics import Outcomes
from graphrec.follow import perceptron
from graphrec.follow.fof import FriendsOfFriends
from graphrec.follow.learned.hiding import Lots, folds
from graphrec.follow.learned.ranker import Learned
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import rank
from tests.methods.graphs import network_of, planted_network

N = 400


def ring(density, seed=0):
    """Accounts on a circle, who mostly follow those near them."""
    gap = np.abs(np.arange(N)[:, None] - np.arange(N))
    return np.random.default_rng(seed).random((N, N)) < density * np.exp(-np.minimum(gap, N - gap) / 10) * (gap > 0)


def ndcg(kind, network, hidden):
    profiles = Profiles(network)
    lists = rank(kind(profiles, kind.fit(profiles)), np.unique(hidden.source), 10)
    return Outcomes.of(lists.pairs, hidden, 10).ndcg.mean()


@pytest.mark.parametrize("kind", ["directed", "undirected", "sparse", "crawled", "mentions"])
def test_it_beats_friends_of_friends(kind):
    linked, hide = ring(0.2 if kind == "sparse" else 0.9), np.random.default_rng(1).random((N, N)) < 0.1
    if kind == "undirected":
        linked, hide = (np.triu(table) | np.triu(table).T for table in (linked, hide))
    if kind == "crawled":
        linked[1::2] = False
    mentions = np.argwhere(linked & (np.random.default_rng(2).random((N, N)) < 0.5)) if kind == "mentions" else ()
    network = network_of(N, np.argwhere(linked & ~hide).tolist(), mentions=mentions)
    hidden = Pairs(*np.nonzero(linked & hide))
    assert ndcg(Learned, network, hidden) > ndcg(FriendsOfFriends, network, hidden) + (0.2 if len(mentions) else 0)


def test_a_tie_weighs_about_what_it_would_without_its_link():
    network = network_of(N, np.argwhere(ring(0.9)).tolist())
    profiles = Profiles(network)
    model = Learned.fit(profiles)
    links = Pairs.of_rows(network.links, network.members)
    ties = links[:: len(links) // 25]
    absent = Learned(Profiles(network.without(ties)), model).weigh(ties)
    assert np.abs(Learned(profiles, model).weigh(ties) - absent).mean() < 0.05


def test_too_small_a_graph_gets_no_perceptron():
    assert "parameters" in Learned.fit(Profiles(planted_network()))
    assert "parameters" not in Learned.fit(Profiles(network_of(4, [(0, 1), (1, 2), (2, 3)])))


def test_scoring_uses_the_tables_that_were_made_during_training(monkeypatch):
    profiles = Profiles(planted_network())
    model = Learned.fit(profiles)
    monkeypatch.delattr("graphrec.follow.learned.signals.terrain")
    assert len(Learned(profiles, model).candidates(profiles.network.members))


def test_training_hides_the_latest_links_or_else_any():
    network = planted_network()
    order = pl.int_range(pl.len()).shuffle(seed=0).cast(pl.Float32)
    dated, weighted = (
        replace(network, follows=network.follows.with_columns(order.alias(name))) for name in ("created_at", "weight")
    )
    latest, random, plain = (next(folds(varied, Lots(varied), N)).hidden for varied in (dated, weighted, network))
    assert all(0.07 < len(hidden) / network.links.nnz < 0.13 for hidden in (latest, random))
    assert latest.values(dated.matrix(dated.follows.filter(pl.col("created_at") >= 0.9 * pl.len() - 1))).all()
    assert list(random.keys) == list(plain.keys)


def test_the_folds_hide_each_link_once_and_only_of_the_accounts_that_they_learn_from():
    network = network_of(N, np.argwhere(ring(0.9)).tolist())
    keys = np.concatenate([fold.hidden.keys for fold in folds(network, Lots(network), N)])
    assert sorted(keys) == sorted(Pairs.of_rows(network.links, network.members).keys)
    fold = next(folds(network, Lots(network), 30))
    assert len(set(fold.cut.source)) == 30


def test_weights_are_about_the_shares_of_such_pairs_that_are_linked():
    linked = ring(0.6)
    profiles = Profiles(network_of(N, np.argwhere(linked).tolist()))
    source = np.repeat(np.arange(N), 5)
    near = Pairs.union(Pairs(source, (source + np.tile([2, 3, 4, 5, 6], N)) % N))
    weight = Learned(profiles, Learned.fit(profiles)).weigh(near)
    assert weight.mean() == pytest.approx(linked[near.source, near.target].mean(), abs=0.1)


def test_an_undirected_link_is_hidden_in_both_directions():
    linked = ring(0.9)
    network = network_of(N, np.argwhere(linked | linked.T).tolist())
    hidden, cut, *_ = next(folds(network, Lots(network), N))
    assert not Pairs(hidden.target, hidden.source).values(network.without(cut).links).any()


def test_the_perceptron_learns_what_no_line_separates():
    x = np.random.default_rng(0).normal(size=(4000, 2)).astype(np.float32)
    y = x[:, 0] * x[:, 1] > 0
    model = perceptron.train(x[:3000] * 50 + 7, y[:3000], (16,), 600, rate=0.02)
    assert ((perceptron.log_odds(model, x[3000:] * 50 + 7) > 0) == y[3000:]).mean() > 0.95


def test_a_few_other_answers_give_nearly_the_same_perceptron():
    random = np.random.default_rng(0)
    x = random.normal(size=(30_000, 40)).astype(np.float32)
    y = x[:, 0] * x[:, 1] + np.abs(x[:, 2]) + random.normal(size=len(x)) > 2
    others = y ^ (np.arange(len(y)) < 3)
    first, second = (perceptron.log_odds(perceptron.train(x, it, (64, 32), 1000, decay=0.1), x) for it in (y, others))
    assert np.median(np.abs(first - second)) < 0.03
