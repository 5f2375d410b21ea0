"""Each kernel of the learned ranker against its plain formula."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.arrays import Pairs
from graphrec.follow.learned import portraits, terrain
from graphrec.follow.learned.emblems import Emblems
from graphrec.follow.learned.ridge import left_out
from graphrec.follow.learned.signals import Layout, Signals
from graphrec.follow.learned.voting import ELECTORATE, VOTERS
from graphrec.follow.learned.walk import TEXT
from graphrec.follow.learned.words import words
from graphrec.follow.profiles import Profiles
from graphrec.selection import best_places, place_among
from tests.methods.graphs import all_pairs, network_of, pairs_of, planted_network


def signals_of(network):
    return Signals(network, words(Profiles(network)), Layout(80, contacts=False, ridge=False, tastes=False))


def steps_of(network):
    out = network.links.toarray()
    return {terrain.OUT: out, terrain.IN: out.T, terrain.BOTH: out * out.T, terrain.ANY: np.maximum(out, out.T)}


@pytest.fixture(scope="module")
def network():
    return planted_network()


@pytest.fixture(scope="module")
def found(network):
    return signals_of(network).find(network.members, all_pairs(network), 0)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([0, -1, 0.5, 1]) | st.floats(-9, 1e9, width=32), max_size=60), st.integers(1, 20))
def test_best_places_are_the_largest_positive_scores(scores, k):
    scores, places = np.array(scores, np.float32), np.empty(k + 1, np.uint32)
    chosen = places[: best_places(scores, k, places)]
    assert [place_among(scores, i) for i in np.argsort(-scores, kind="stable")] == list(range(len(scores)))
    assert len(set(chosen)) == len(chosen)
    assert sorted(scores[chosen]) == sorted(scores[scores > 0])[-k:]


def test_paths_are_weighted_products_of_two_steps(network, found):
    steps = steps_of(network)
    for lane, (first, second, power) in enumerate(terrain.PATHS):
        plain = steps[first] * (1 + steps[second].sum(axis=1)) ** -power @ steps[second]
        assert found.evidence.paths[:, lane] == pytest.approx(plain[found.pairs.source, found.pairs.target], rel=1e-4)


def test_the_text_lane_is_the_cosine_of_the_tweets(network, found):
    tweets = Profiles(network).tweets.toarray()
    plain = (tweets @ tweets.T)[found.pairs.source, found.pairs.target]
    assert found.evidence.paths[:, TEXT] == pytest.approx(plain, abs=1e-5)


def test_votes_are_the_links_of_the_most_alike():
    random = np.random.default_rng(0)
    network = network_of(VOTERS, np.argwhere(random.random((VOTERS, VOTERS)) < 0.15).tolist())
    out = network.links.toarray()
    weighted = out * (1 + out.sum(axis=0)) ** -0.125
    weighted /= np.sqrt((weighted**2).sum(axis=1, keepdims=True) + terrain.SMOOTHING)
    alike = (weighted @ weighted.T * (1 - np.eye(VOTERS))) ** 2
    pairs = all_pairs(network)
    pairs = pairs[pairs.values(network.links) == 0]
    found = signals_of(network).find(network.members, pairs, 0)
    pairs, votes = found.pairs, found.evidence.votes
    assert votes[:, 0] == pytest.approx((alike @ out)[pairs.source, pairs.target], abs=1e-5)
    assert votes[:, 10] == pytest.approx((alike @ out.T)[pairs.source, pairs.target], abs=1e-5)


def test_peers_are_the_closest_by_shared_neighbours(network):
    land, steps = terrain.terrain(network), steps_of(network)
    drawn = portraits.portraits(land)
    portraits.paint(land, drawn, network.members)
    shares = portraits.SHARES[(steps[terrain.OUT] + 2 * steps[terrain.IN]).astype(int)]
    plain = shares * land.middle[:, 2] @ shares.T * np.outer(drawn.norms, drawn.norms) * (1 - np.eye(len(network)))
    assert np.sort(drawn.likeness) == pytest.approx(np.sort(plain)[:, -portraits.PEERS :], abs=1e-5)
    assert drawn.likeness.max(axis=1) == pytest.approx(np.take_along_axis(plain, drawn.peers, 1).max(axis=1), abs=1e-5)


def portraits_agree():
    network = network_of(500, np.argwhere(np.random.default_rng(0).random((500, 500)) < 0.02).tolist())

    def inputs(portrayed):
        signals = signals_of(network)
        if portrayed:
            signals.portray(network.members)
        return np.vstack([*signals.inputs(signals.find(network.members, Pairs.union(), 20))])

    return (inputs(False) == inputs(True)).all()


def test_a_portrait_has_the_same_bits_whether_a_walk_paints_it_or_not():
    # The walk uses its own copy of the painter only in a process that loads it first, from the cache.
    assert portraits_agree()
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        assert fresh.submit(portraits_agree).result()


def test_the_votes_around_a_target_are_the_mean_of_its_peers(network):
    pairs = Pairs(*np.divmod(np.arange(len(network) ** 2, dtype=np.int32), len(network)))
    found = signals_of(network).find(network.members, pairs, 0)
    land = terrain.terrain(network)
    portraits.paint(land, drawn := portraits.portraits(land), network.members)
    (source, target), votes = vars(found.pairs).values(), np.zeros((len(network), len(network)))
    for side, lane in enumerate(ELECTORATE):
        votes[source, target] = found.evidence.votes[:, lane]
        plain = np.average(votes[source[:, None], drawn.peers[target]], 1, drawn.likeness[target] ** 2)
        assert plain.max() > 0
        assert found.evidence.around[:, side] == pytest.approx(plain, abs=1e-5)


def test_a_term_points_to_the_account_that_its_writers_follow_and_a_tie_does_not_count_itself():
    telescope, star, newcomer, stranger = 20, 21, 4, 10
    follows = [*((u, telescope) for u in range(4)), *((u, star) for u in range(20))]
    network = network_of(22, follows, [(u, "#jwst") for u in range(5)])
    pairs = pairs_of((0, telescope), (newcomer, telescope), (newcomer, stranger), (stranger, telescope))
    x = Emblems(network, words(Profiles(network))).inputs(pairs, pairs.values(network.links)) ** 2
    assert x[:2] == pytest.approx(np.array([[3 / 6, np.log(4), 3 / 4], [4 / 6, np.log(5), 4 / 5]]))
    assert not x[2:].any()


def test_candidates_are_the_most_promising_of_those_not_followed(network, found):
    few = signals_of(network).find(network.members, Pairs.union(), 5)
    free = found.pairs.values(network.links) == 0
    promise = found.evidence.promise[free]
    assert np.sort(few.evidence.promise) == pytest.approx(np.sort(promise[found.pairs[free].best(promise, 5)]))


def test_a_hub_is_walked_in_part_and_still_leads_to_its_followees():
    fans = range(3, 5003)
    network = network_of(5003, [(0, 1), (0, 2), *((fan, 0) for fan in fans)])
    found = signals_of(network).find(np.array([3]), Pairs.union(), 5000)
    assert {1, 2} <= set(found.pairs.target)
    assert len(found.pairs) < 1100


def test_the_ridge_shortcut_equals_one_regression_a_cell():
    random = np.random.default_rng(0)
    table, other = (random.random((2, 12, 12)) < 0.3).astype(float)
    side = other @ other.T
    for row, column in [(0, 0), (3, 7), (11, 2)]:
        rest, others = np.delete(table, column, axis=1), np.arange(12) != row
        kernel = rest @ rest.T + side + 10
        dual = np.linalg.solve(kernel[others][:, others] + 2 * np.eye(11), table[others, column])
        assert left_out(table, side, 2)[row, column] == pytest.approx(kernel[row, others] @ dual)
