import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.arrays import Pairs
from graphrec.follow import profiles as module
from graphrec.follow.profiles import Profiles
from tests.methods.graphs import all_pairs, cosine, network_of, pairs_of, planted, planted_network, tf_idf


def plain_cosines(network, pairs, leave_out=False):
    """The three documents of section 4.1.1, built whole."""
    links, counts = (matrix.toarray().astype(float) for matrix in (network.links, network.terms.counts))
    columns = []
    for documents, part in ((counts, 0 * counts), (links, np.eye(len(links))), (links @ counts, counts)):
        idf = np.log(len(documents) / np.maximum((documents > 0).sum(axis=0), 1))
        cut = links[pairs.source, pairs.target, None] * leave_out * part[pairs.target]
        columns.append(cosine((documents[pairs.source] - cut) * idf, tf_idf(documents)[pairs.target]))
    return np.stack(columns, axis=1)


def test_the_example_of_section_4_1_1():
    other, newton, archimedes, hooke, galileo = range(5)
    follows = [(newton, archimedes), (newton, galileo), (other, newton), (hooke, galileo)]
    posts = [(newton, "shoulders of giants"), (newton, "action and reaction"), (archimedes, "eureka")]
    profiles = Profiles(network_of(5, follows, [*posts, (galileo, "it moves"), (hooke, "giants")]))
    words = profiles.network.terms.vocabulary.gather(profiles.counts[[newton]].indices)
    assert words.to_list() == ["action", "giants", "reaction", "shoulders"]
    # Newton shares with Hooke one of four words, one of two followees, and "moves" of "eureka it moves".
    shared, own = np.log(5 / 2), np.log(5)
    expected = [shared / np.hypot(shared, own * np.sqrt(unshared)) for unshared in (3, 1, 1)]
    assert profiles.cosines(pairs_of((newton, hooke)))[0] == pytest.approx(expected)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    st.lists(st.tuples(st.integers(0, 19), st.integers(0, 19)), max_size=80),
    st.lists(st.tuples(st.integers(0, 19), st.sampled_from(["red", "red kite", "#kite @ada", "sky sky"])), max_size=40),
    st.booleans(),
    st.sampled_from([2, 2_000]),
)
def test_cosines_follow_the_plain_definition(follows, posts, leave_out, heavy):
    network = network_of(20, follows, posts)
    pairs = all_pairs(network)[np.random.default_rng(0).permutation(380)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "_HEAVY", heavy)
        cosines = Profiles(network).cosines(pairs, leave_out)
    assert cosines == pytest.approx(plain_cosines(network, pairs, leave_out), abs=1e-4)


@pytest.mark.parametrize("leave_out", [False, True])
def test_cosines_hold_across_batches(leave_out):
    network = planted_network()
    pairs = all_pairs(network)
    assert Profiles(network).cosines(pairs, leave_out) == pytest.approx(
        plain_cosines(network, pairs, leave_out), abs=1e-5
    )


def test_an_account_is_like_itself_and_no_pairs_have_no_cosines():
    profiles = Profiles(planted_network())
    assert profiles.cosines(pairs_of((3, 3), (3, 3))) == pytest.approx(np.ones((2, 3)))
    assert profiles.cosines(pairs_of()).shape == (0, 3)


def test_earlier_statistics_serve_a_grown_network():
    follows, posts = planted()
    before = Profiles(planted_network())
    twin = [(120, v) for u, v in follows if u == 0]
    grown = network_of(121, [*follows, *twin], [*posts, *((120, text) for u, text in posts if u == 0)])
    after = Profiles(grown, before.statistics())
    others = np.arange(1, 120)
    expected = before.cosines(Pairs(np.full(119, 0), others))
    assert after.cosines(Pairs(np.full(119, 120), others)) == pytest.approx(expected, abs=1e-6)
    assert Profiles(grown).cosines(Pairs(np.full(119, 120), others)) != pytest.approx(expected, abs=1e-6)


def test_stubs_are_no_documents():
    follows, posts = planted()
    pairs = all_pairs(planted_network())[::50]
    with_stubs = Profiles(network_of(500, follows, posts, stubs=range(120, 500)))
    assert with_stubs.cosines(pairs) == pytest.approx(Profiles(planted_network()).cosines(pairs))
