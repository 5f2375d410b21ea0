"""The factorisation that the learned ranker adds for links with weights."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from graphrec.arrays import Pairs
from graphrec.follow.learned.ranker import Learned
from graphrec.follow.learned.tastes import Tastes
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import rank
from tests.methods.graphs import GROUP_SIZE, all_pairs, network_of, planted, planted_network


def weighted(network, weight=None):
    counts = np.random.default_rng(0).geometric(0.5, network.follows.height) if weight is None else weight
    return replace(network, follows=network.follows.with_columns(weight=pl.Series(counts, dtype=pl.Float32)))


def test_only_links_with_weights_get_them():
    assert Tastes.suit(weighted(planted_network()))
    assert not Tastes.suit(planted_network())
    assert not Tastes.suit(weighted(network_of(40_000, planted()[0])))


def test_strangers_of_one_group_suit_each_other():
    network = weighted(planted_network())
    pairs = all_pairs(network)
    pairs = pairs[pairs.values(network.links) == 0]
    fit, together = Tastes(network).inputs(pairs)[:, 0], pairs.source // GROUP_SIZE == pairs.target // GROUP_SIZE
    assert np.quantile(fit[together], 0.05) > np.quantile(fit[~together], 0.95)


def test_a_tie_gets_about_what_it_would_without_its_link(monkeypatch):
    network = weighted(planted_network())
    ties = Pairs.of_rows(network.links, network.members)[::25]
    tastes, absent = Tastes(network), Tastes(network.without(ties)).inputs(ties)
    corrected = np.abs(tastes.inputs(ties) - absent).mean()
    monkeypatch.setattr(tastes, "_links", 0 * network.links)
    assert corrected < min(0.05, np.abs(tastes.inputs(ties) - absent).mean() / 2)


def test_the_unit_of_the_weights_is_irrelevant():
    network = weighted(planted_network())
    pairs, in_cents = all_pairs(network), weighted(network, network.follows["weight"] * 100)
    assert Tastes(in_cents).inputs(pairs) ** 2 == pytest.approx(Tastes(network).inputs(pairs) ** 2, abs=1e-3)


@pytest.mark.parametrize("odd", [0, -3, 1e30, np.inf, np.nan])
def test_odd_weights_give_sound_lists(odd):
    network = weighted(planted_network())
    network = weighted(network, np.where(np.arange(network.follows.height) % 3, network.follows["weight"], odd))
    profiles = Profiles(network)
    ranked = rank(Learned(profiles, Learned.fit(profiles)), network.members, 5)
    assert ((ranked.weight > 0) & (ranked.weight <= 1)).all()
    assert (ranked.pairs.source // GROUP_SIZE == ranked.pairs.target // GROUP_SIZE).mean() > 0.9


def test_the_model_serves_a_network_that_has_lost_its_weights_or_links():
    model = Learned.fit(Profiles(weighted(planted_network())))
    for network in (planted_network(), network_of(120, posts=planted()[1])):
        ranked = rank(Learned(Profiles(network), model), network.members, 5)
        assert len(ranked.pairs) == 5 * len(network)
        assert np.isfinite(ranked.weight).all()
