"""What text says about links: who writes alike, and which terms mark the followers of an account."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Array, Matrix
from graphrec.follow.learned.selection import best_places
from graphrec.kernel import kernel

_TERMS = 64
"""Only an account's heaviest terms are looked up."""
_COMMON = 600
"""Terms of more accounts than this cost the most to look up, and say the least."""
_MARKS = 6
_FOLLOWERS = 200
"""As many followers are enough to find an account's marks."""


class Sparse(NamedTuple):
    start: Array
    column: Array
    value: Array


class Words(NamedTuple):
    terms: Sparse
    """Accounts by terms, tf-idf."""
    writers: Sparse
    """Its transpose."""
    marks: Sparse
    """Accounts by the terms that are typical of their followers, such as their own @name: how many use it."""
    marked: Sparse
    """Its transpose."""


def key_terms(tweets: Matrix) -> Matrix:
    """Each account's heaviest terms among those that some others use too."""
    users = np.bincount(tweets.indices, minlength=tweets.shape[1])
    return _matrix(_heaviest(_sparse(tweets), (users > 1) & (users <= _COMMON)), tweets.shape)


def words(terms: Matrix, backlinks: Matrix) -> Words:
    writers = _sparse(terms.T.tocsr())
    marks = _marks(_sparse(terms), np.diff(writers.start).astype(np.float32), _sparse(backlinks))
    return Words(_sparse(terms), writers, Sparse(*marks), _sparse(_matrix(marks, terms.shape).T.tocsr()))


def _sparse(matrix: Matrix) -> Sparse:
    return Sparse(matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data.astype(np.float32))


def _matrix(rows: tuple[Array, Array, Array], shape: tuple[int, int]) -> Matrix:
    return csr_array((rows[2], rows[1].astype(np.int32), rows[0].astype(np.int32)), shape=shape)


@kernel
def _heaviest(rows: Sparse, useful: Array) -> tuple[Array, Array, Array]:
    n = len(rows.start) - 1
    start, room = np.zeros(n + 1, np.uint32), min(len(rows.column), n * _TERMS)
    column, value = np.empty(room, np.uint32), np.empty(room, np.float32)
    places = np.empty(_TERMS + 1, np.uint32)
    for u in range(n):
        columns = rows.column[rows.start[u] : rows.start[u + 1]]
        values = rows.value[rows.start[u] : rows.start[u + 1]] * useful[columns]
        kept = best_places(values, _TERMS, places)
        start[u + 1] = start[u] + kept
        for i in range(kept):
            column[start[u] + i], value[start[u] + i] = columns[places[i]], values[places[i]]
    return start, column[: start[n]], value[: start[n]]


@kernel
def _marks(terms: Sparse, writers: Array, followers: Sparse) -> tuple[Array, Array, Array]:
    n = len(terms.start) - 1
    start = np.zeros(n + 1, np.uint32)
    column, value = np.empty(n * _MARKS, np.uint32), np.empty(n * _MARKS, np.float32)
    count, room = np.zeros(len(writers), np.float32), _FOLLOWERS * _TERMS + 1
    seen, typical, places = np.empty(room, np.uint32), np.empty(room, np.float32), np.empty(_MARKS + 1, np.uint32)
    for v in range(n):
        first, last, size = followers.start[v], followers.start[v + 1], 0
        stride = (last - first + _FOLLOWERS - 1) // _FOLLOWERS
        for u in followers.column[first : last : max(stride, 1)]:
            for t in terms.column[terms.start[u] : terms.start[u + 1]]:
                seen[size] = t
                size += count[t] == 0
                count[t] += 1
        for i in range(size):
            typical[i] = count[seen[i]] * (count[seen[i]] - 1) / writers[seen[i]]
        kept = best_places(typical[:size], _MARKS, places)
        start[v + 1] = start[v] + kept
        for i in range(kept):
            column[start[v] + i], value[start[v] + i] = seen[places[i]], count[seen[places[i]]] * stride
        for i in range(size):
            count[seen[i]] = 0
    return start, column[: start[n]], value[: start[n]]
