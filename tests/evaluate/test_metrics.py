from math import log2

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from graphrec.arrays import Pairs
from graphrec.evaluate.metrics import Outcomes, estimate, gini

quick = settings(derandomize=True, deadline=None, max_examples=100)
ACCOUNT = st.integers(0, 7)


def pairs(targets):
    rows = [(source, target) for source in sorted(targets) for target in targets[source]]
    return Pairs(*np.array(rows, np.int32).reshape(-1, 2).T)


def test_a_worked_example():
    lists, hidden = {0: [5, 6, 7, 8], 1: [2], 3: [1]}, {0: [5, 7, 8, 9], 1: [3], 2: [0]}
    found = Outcomes.of(pairs(lists), pairs(hidden), 3).accuracy()
    assert found.accounts == 3
    assert found.ndcg.mean == pytest.approx(1.5 / (1.5 + 1 / log2(3)) / 3)
    assert (found.precision.mean, found.recall.mean, found.position.mean) == pytest.approx((2 / 9, 1 / 6, 2))


@quick
@given(
    st.dictionaries(ACCOUNT, st.lists(ACCOUNT, unique=True)),
    st.dictionaries(ACCOUNT, st.lists(ACCOUNT, unique=True, min_size=1), min_size=1),
    st.integers(1, 9),
)
def test_the_measures_follow_their_definitions(lists, hidden, k):
    places = {u: [i + 1 for i, v in enumerate(lists.get(u, [])[:k]) if v in hidden[u]] for u in hidden}
    ideal = {u: sum(1 / log2(i + 2) for i in range(min(k, len(hidden[u])))) for u in hidden}
    found = Outcomes.of(pairs(lists), pairs(hidden), k).accuracy()
    assert found.ndcg.mean == pytest.approx(
        np.mean([sum(1 / log2(p + 1) for p in places[u]) / ideal[u] for u in hidden])
    )
    assert found.precision.mean == pytest.approx(np.mean([len(places[u]) / k for u in hidden]))
    assert found.recall.mean == pytest.approx(np.mean([len(places[u]) / len(hidden[u]) for u in hidden]))
    every = [place for own in places.values() for place in own]
    assert (found.position and found.position.mean) == (pytest.approx(np.mean(every)) if every else None)


def test_the_interval_of_a_mean_is_students():
    values = np.random.default_rng(0).random(12)
    found = estimate(values)
    assert (found.low, found.high) == pytest.approx(tuple(stats.ttest_1samp(values, 0).confidence_interval()))


def test_the_interval_of_clustered_items_holds_the_truth_19_times_in_20():
    rng, held = np.random.default_rng(0), 0
    for _ in range(2_000):
        counts = rng.integers(0, 6, 150)
        found = estimate(counts * rng.random(150), counts)  # an account's items are all alike
        held += found.low <= 0.5 <= found.high
    assert 0.93 < held / 2_000 < 0.965


def test_one_account_gives_no_confidence():
    found = estimate(np.array([0.4]))
    assert (found.mean, found.low, found.high) == (0.4, 0, 1)


@quick
@given(st.lists(st.integers(0, 50), min_size=1).filter(any))
def test_gini_is_half_the_relative_mean_difference(counts):
    counts = np.array(counts)
    assert gini(counts) == pytest.approx(np.abs(counts[:, None] - counts).mean() / counts.mean() / 2)
