"""The vector operations and the cut to k, against NumPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit

from graphrec.arrays import Pairs
from graphrec.lanes import LANES, filled, gather, larger, largest, load, root, smaller, store, total, zero_rows


@njit
def compute(a, b, indices, rows):
    store(rows[0], (load(a) + 1) * load(b) - 2 / load(b))
    store(rows[1], larger(load(a), load(b)) + smaller(root(load(a)), 0.5))
    store(rows[2], gather(b, indices) + filled(3))
    return total(load(a)), largest(load(a))


def test_lanes_compute_as_arrays_do():
    random = np.random.default_rng(0)
    a, b = random.random((2, LANES), np.float32)
    indices, rows = random.integers(LANES, size=LANES, dtype=np.uint32), zero_rows(4)
    assert compute(a, b, indices, rows) == pytest.approx((a.sum(), a.max()))
    plain = [(a + 1) * b - 2 / b, np.maximum(a, b) + np.minimum(a**0.5, 0.5), b[indices] + 3, 0 * a]
    assert rows == pytest.approx(np.array(plain), abs=1e-5)
    assert rows.ctypes.data % 64 == 0


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([-1, 0, 0.5, 2]))), st.integers(0, 6))
def test_each_source_keeps_its_heaviest_pairs_and_equal_ones_their_order(rows, k):
    source, weight = np.array(rows).reshape(-1, 2).T
    plain = [sorted(np.flatnonzero(source == one), key=lambda i: -weight[i])[:k] for one in range(4)]
    assert list(Pairs(source, source).best(weight, k)) == [i for best in plain for i in best]
