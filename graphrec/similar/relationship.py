"""Signal 1: in how many lists of an account's circle another account appears."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import hstack, vstack

from graphrec.arrays import Array, Matrix, Pairs, matrix

BUDGET = 1_000_000
"""Ours: at most so many entries of lists are read for one account. Around a hub, the longest lists are left out."""


def longest_read(lengths: Array) -> int:
    """The length of the longest list that is read, given those of all lists around an account."""
    lengths = np.sort(lengths)
    over = np.flatnonzero(np.cumsum(lengths) > BUDGET)
    return int(lengths[over[0]] - 1 if len(over) else BUDGET)


def relationship(appearances: Array, lists: Array | int) -> Array:
    """The paper's normalisation, 10 / (n + k)."""
    return np.asarray(10 * appearances.astype(np.float64) / np.maximum(lists, 1))


@dataclass(frozen=True)
class Circles:
    """A whole graph's lists: each account's followers, and then each account's followees."""

    lists: Matrix
    lengths: Array
    around: Matrix
    """For each account, the follower lists of its followees and the followee lists of its followers."""
    neighbours: Matrix

    @classmethod
    def of(cls, follows: Pairs, accounts: int) -> Self:
        lengths = np.concatenate([np.bincount(end, minlength=accounts) for end in (follows.target, follows.source)])
        links = matrix(Pairs.union(follows[follows.source != follows.target]), (accounts, accounts))
        back = links.T.tocsr()
        return cls(vstack([back, links], format="csr"), lengths, hstack([links, back], format="csr"), links + back)

    def costs(self) -> Array:
        return np.asarray(np.minimum(self.around @ self.lengths, BUDGET))

    def scores(self, accounts: Array) -> Matrix:
        """The rows of 10 (A + Aᵀ + AᵀA + AAᵀ) / (n + k) for these accounts."""
        around = self.around[accounts]
        for row in np.flatnonzero(around @ self.lengths > BUDGET):
            span = slice(*around.indptr[row : row + 2])
            lengths = self.lengths[around.indices[span]]
            around.data[span] = lengths <= longest_read(lengths)
        lists = np.diff(around.indptr)
        around.eliminate_zeros()
        scores = around @ self.lists + self.neighbours[accounts]
        scores.data = relationship(scores.data, np.repeat(lists, np.diff(scores.indptr)))
        return scores
