"""Rule mining against a search of all sets."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from graphrec.errors import InputError
from graphrec.interests.rules import Thresholds, mine_rules


def by_search(baskets, support, confidence, longest):
    baskets = [basket for basket in baskets if basket]

    def share(items):
        return Fraction(sum(basket >= set(items) for basket in baskets), len(baskets) or 1)

    return {
        (antecedents, consequent): pytest.approx([float(x) for x in (both, sure, expected, sure / expected)])
        for size in range(1, (longest or 6) + 1)
        for antecedents in combinations(range(7), size)
        for consequent in set(range(7)) - set(antecedents)
        if (both := share([*antecedents, consequent])) >= support
        and (sure := both / share(antecedents)) >= confidence
        and (expected := share([consequent]))
    }


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sets(st.integers(0, 6)), min_size=1, max_size=80),
    st.integers(1, 6),
    st.integers(0, 10),
    st.sampled_from([None, 1, 2]),
)
def test_rules_are_exactly_those_of_a_full_search(baskets, support, confidence, longest):
    held = csr_array(np.array([[item in basket for item in range(7)] for basket in baskets], np.float32))
    rules, _ = mine_rules(held, Thresholds(support / 20, confidence / 10, antecedents=longest))
    expected = by_search(baskets, Fraction(support, 20), Fraction(confidence, 10), longest)
    assert {(tuple(left), right): measures for left, right, _, *measures in rules.iter_rows()} == expected
    assert rules.height == len(expected)
    assert rules["lift"].round(9).is_sorted(descending=True)


def test_too_low_a_support_is_refused():
    with pytest.raises(InputError, match="more rules than fit in memory"):
        mine_rules(csr_array(np.ones((3, 60), np.float32)), Thresholds(0.5))


def test_the_default_support_rises_until_the_rules_are_few():
    rules, support = mine_rules(csr_array(np.random.default_rng(0).random((500, 40)) < 0.4), Thresholds())
    assert 0 < rules.height <= 5000
    assert support > 0.004


@pytest.mark.parametrize(
    "given", [{"support": 0}, {"support": 5}, {"confidence": float("nan")}, {"lift": -1}, {"antecedents": 0}]
)
def test_thresholds_are_checked(given):
    with pytest.raises(InputError, match=next(iter(given))):
        Thresholds(**given)
