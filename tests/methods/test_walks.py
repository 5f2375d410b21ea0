import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from graphrec.arrays import Pairs
from graphrec.follow.walks import best_products, dots, strongest

quick = settings(derandomize=True, deadline=None, max_examples=40)
seeds = st.integers(0, 10_000)


def counts(random, rows, columns):
    """Many equal values, and rows from empty to full."""
    present = random.random((rows, columns)) < random.random((rows, 1)) ** 3
    return (present * random.integers(1, 4, (rows, columns))).astype(np.float32)


def assert_largest(kept, whole, k):
    assert (kept[kept > 0] == whole[kept > 0]).all()
    assert ((kept > 0).sum(axis=1) <= k).all()
    assert np.sort(kept)[:, -k:].tolist() == np.sort(whole)[:, -k:].tolist()


@quick
@given(seeds, st.integers(1, 40))
def test_best_products_are_the_largest_that_are_not_excluded(seed, k):
    random = np.random.default_rng(seed)
    left, right, excluded = counts(random, 8, 20), counts(random, 20, 30), counts(random, 8, 30)
    best = best_products(csr_array(left), csr_array(right), k, csr_array(excluded))
    assert_largest(best.toarray(), left @ right * (excluded == 0), k)


@quick
@given(seeds, st.integers(1, 40))
def test_strongest_keeps_the_largest_values_or_merits(seed, k):
    random = np.random.default_rng(seed)
    rows, merit = counts(random, 8, 30), random.permutation(30) + 1
    assert_largest(strongest(csr_array(rows), k).toarray(), rows, k)
    assert_largest((strongest(csr_array(rows), k, merit).toarray() > 0) * merit, (rows > 0) * merit, k)


@quick
@given(seeds)
def test_dots_equal_the_product_whether_rows_are_walked_or_searched(seed):
    random = np.random.default_rng(seed)
    left, right = counts(random, 12, 200), counts(random, 12, 200)
    pairs = Pairs(*np.indices((12, 12)).reshape(2, -1))
    assert dots(csr_array(left), csr_array(right), pairs) == pytest.approx((left @ right.T).ravel())
