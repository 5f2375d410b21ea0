"""What every method in the table must do."""

import io
import pickle
from functools import cache

import numpy as np
import pytest

from graphrec.arrays import Pairs
from graphrec.follow.methods import METHODS, find_method
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import Ranker, rank
from tests.methods.graphs import GROUP_SIZE, GROUPS, all_pairs, network_of, planted, planted_network

SPECS = [f"{name}:{variant}".rstrip(":") for name in METHODS for variant in find_method(name)[0].variants or [""]]
SIZE = GROUPS * GROUP_SIZE
FOLLOWS, POSTS = planted()
ODD_NETWORKS = {
    "no accounts": lambda: network_of(0),
    "one account": lambda: network_of(1, posts=[(0, "all alone here")]),
    "one follow": lambda: network_of(2, [(0, 1)]),
    "three accounts": lambda: network_of(3, [(0, 1), (1, 2)], [(0, "red kite"), (2, "red kite flying")]),
    "nothing known": lambda: network_of(30),
    "no text": lambda: network_of(SIZE, FOLLOWS),
    "no words": lambda: network_of(SIZE, FOLLOWS, [(0, ""), (1, "https://example.org"), (2, "the")]),
    "no follows": lambda: network_of(SIZE, posts=POSTS),
    "mentions and stubs": lambda: network_of(SIZE, posts=POSTS[:60], mentions=FOLLOWS, stubs=range(100, SIZE)),
    "one follows everyone": lambda: network_of(SIZE, [*FOLLOWS, *((0, v) for v in range(SIZE))], POSTS),
    "all follow all": lambda: network_of(20, np.ndindex(20, 20), [(u, "same words") for u in range(20)]),
}
every_method = pytest.mark.parametrize("name", METHODS)
every_variant = pytest.mark.parametrize("spec", SPECS)


def fitted(spec, network):
    kind, variant = find_method(spec)
    profiles = Profiles(network)
    return kind(profiles, kind.fit(profiles), variant)


@cache
def planted_model(kind):
    return kind.fit(Profiles(planted_network()))


def on_planted(spec):
    kind, variant = find_method(spec)
    return kind(Profiles(planted_network()), planted_model(kind), variant)


def lists(method):
    ranked = Ranker(method, 10, ties=10, threshold=0).block(method.network.members)
    return ranked.pairs.keys.tolist(), ranked.weight.tolist(), ranked.tie.tolist()


@every_variant
@pytest.mark.parametrize("leave_out", [True, False])
def test_weights_run_from_0_to_1(spec, leave_out):
    method = on_planted(spec)
    pairs = all_pairs(method.network)
    weight = method.weigh(pairs, leave_out)
    assert weight.shape == (len(pairs),)
    assert 0 <= weight.min() < weight.max() <= 1


@every_method
def test_a_second_fit_gives_the_same_model(name):
    first, second = on_planted(name).model, fitted(name, planted_network()).model
    np.testing.assert_equal(first, second)


@every_method
def test_the_order_of_the_input_is_irrelevant(name):
    random = np.random.default_rng(1)
    tables = ([rows[i] for i in random.permutation(len(rows))] for rows in (range(SIZE), FOLLOWS, POSTS))
    assert lists(fitted(name, network_of(*tables))) == lists(on_planted(name))


@every_variant
def test_one_account_equals_the_batch(spec):
    method = on_planted(spec)
    members, links = method.network.members, method.network.links
    batch = method.search(members, Pairs.of_rows(links, members))
    for account in members[::29]:
        alone = on_planted(spec).search(members[[account]], Pairs.of_rows(links, members[[account]]))
        part = batch.pairs.source == account
        assert alone.pairs.target.tolist() == batch.pairs.target[part].tolist()
        assert alone.weight == pytest.approx(batch.weight[part], abs=1e-5)


@every_variant
def test_search_gives_the_candidates_and_the_pairs_asked_for_their_weights(spec):
    method = on_planted(spec)
    accounts = method.network.members[::7]
    asked = Pairs.of_rows(method.network.links, accounts)
    found = method.search(accounts, asked)
    assert found.pairs.keys.tolist() == Pairs.union(method.candidates(accounts), asked).keys.tolist()
    assert found.weight == pytest.approx(method.weigh(found.pairs), abs=1e-5)
    assert len(method.weigh(asked[:0])) == len(method.search(accounts[:0], asked[:0]).pairs) == 0


@every_method
@pytest.mark.parametrize("case", ODD_NETWORKS)
def test_odd_networks_get_sound_lists(name, case):
    network = ODD_NETWORKS[case]()
    ranked = Ranker(fitted(name, network), 5, ties=5, threshold=0).block(network.members)
    assert ((ranked.weight >= 0) & (ranked.weight <= 1)).all()
    assert (ranked.pairs.source != ranked.pairs.target).all()
    assert (ranked.pairs.values(network.links) > 0).tolist() == ranked.tie.tolist()
    lengths = np.bincount(ranked.pairs.source[~ranked.tie], minlength=len(network))
    assert (
        lengths[network.members].tolist()
        == np.minimum(5, len(network) - 1 - np.diff(network.links.indptr))[network.members].tolist()
    )


@every_method
def test_a_method_pickles_before_and_after_use(name):
    method = on_planted(name)
    unused = pickle.loads(pickle.dumps(method))
    assert lists(method) == lists(unused) == lists(pickle.loads(pickle.dumps(method)))


@every_method
def test_the_model_survives_as_plain_arrays(name):
    method, file = on_planted(name), io.BytesIO()
    np.savez(file, allow_pickle=False, **method.model)
    model = dict(np.load(io.BytesIO(file.getvalue()), allow_pickle=False))
    assert lists(type(method)(Profiles(planted_network()), model)) == lists(method)


@every_method
def test_the_model_serves_a_changed_network(name):
    kind, _ = find_method(name)
    grown = network_of(SIZE + 1, [*FOLLOWS, (SIZE, 1), (SIZE, 2), (SIZE, 3)], [*POSTS, *[(SIZE, POSTS[0][1])] * 3])
    ranked = rank(kind(Profiles(grown), planted_model(kind)), np.array([SIZE]), 5, threshold=0)
    assert (ranked.pairs.target < GROUP_SIZE).sum() >= 4


@every_variant
def test_hidden_links_are_found_more_often_than_by_chance(spec):
    whole = planted_network()
    hidden = Pairs.of_rows(whole.links, whole.members)[::10]
    ranked = rank(fitted(spec, whole.without(hidden)), whole.members, 10, threshold=0)
    chance = 10 / (SIZE - len(FOLLOWS) / SIZE)
    assert np.isin(hidden.keys, ranked.pairs.keys).mean() > 3 * chance
