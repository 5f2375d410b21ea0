"""What the ranker knows of one account, whoever asks: the accounts most like it, and what its neighbours are like."""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.learned.terrain import BOTH, IN, OUT, SMOOTHING, Terrain, span
from graphrec.kernel import exact_kernel, whole
from graphrec.lanes import zero_rows
from graphrec.selection import best_places

PEERS = 32
TRAITS = 16
SHARES = np.array([0, 0.6, 1, 1], np.float32)
"""By kind: peers are those with the same followers, more than those with the same followees."""


class Portraits(NamedTuple):
    """Filled in when first needed. Threads that race to fill in a row write the same values."""

    known: Array
    peers: Array
    likeness: Array
    traits: Array
    norms: Array
    habits: Array
    """Each account's degrees and rates of mutual follows."""


def portraits(land: Terrain) -> Portraits:
    n = len(land.degrees)
    followees, followers, mutual = land.degrees.T[:3]
    habits = [
        np.log1p(followees),
        np.log1p(followers),
        (mutual + 0.5) / (followees + 1),
        (mutual + 0.5) / (followers + 1),
    ]
    squares = land.squares[:, 1] * (1 - SHARES[OUT] ** 2) + land.squares[:, 2] * SHARES[OUT] ** 2
    return Portraits(
        np.zeros(n, np.bool_),
        zero_rows(n, PEERS).view(np.uint32),
        zero_rows(n, PEERS),
        zero_rows(n, TRAITS),
        (squares + SMOOTHING) ** -0.5,
        np.stack(habits, axis=1),
    )


class Easel(NamedTuple):
    """One thread's work space."""

    total: Array
    score: Array
    reached: Array
    places: Array
    sums: Array

    @classmethod
    def of(cls, accounts: int) -> Easel:
        kinds = np.float32, np.float32, np.uint32, np.uint32
        return cls._make([*(np.zeros(accounts + 1, kind) for kind in kinds), np.empty((4, 6), np.float32)])


def paint(land: Terrain, drawn: Portraits, accounts: Array) -> None:
    """Fill in the rows of those accounts that are not yet known."""
    if len(accounts := accounts[~drawn.known[accounts]]):
        accounts = accounts[np.argsort(land.anchor[accounts])].astype(np.uint32)
        paint_each(land, drawn, accounts, Easel.of(len(drawn.known)))


@exact_kernel
def paint_each(land: Terrain, drawn: Portraits, accounts: Array, easel: Easel) -> None:
    start, neighbour, kind, strength, middle = land[:5]
    known, peers, likeness, traits, norms, habits = drawn
    total, score, reached, places, sums = easel
    for v in accounts:
        if known[v]:
            continue
        size = 0
        for own_side in range(2 * v, 2 * v + 2):
            first, last, own_stride = span(start, own_side)
            for i in range(first, last, own_stride):
                w = np.int64(neighbour[i])
                scale = np.float32(strength[i] * SHARES[kind[i]] * middle[w, 2] * own_stride * norms[v])
                for side in range(2 * w, 2 * w + 2):
                    j, end, stride = span(start, side)
                    step = scale * SHARES[IN if side == 2 * w else OUT]
                    while j < end:
                        x = neighbour[np.uint64(j)]
                        reached[np.uint64(size)] = x
                        size += total[x] == 0
                        total[x] += step * strength[np.uint64(j)]
                        j += stride
        sums[:] = 0
        for i in range(start[2 * v], start[2 * v + 2]):
            x, row = neighbour[i], kind[i]
            for habit in range(4):
                sums[row, habit] += habits[x, habit]
            sums[row, 4] += total[x] * norms[x]
            sums[row, 5] += 1
        total[v] = 0
        for i in range(size):
            score[i], total[reached[i]] = total[reached[i]] * norms[reached[i]], 0
        highest = mean = np.float32(0)
        for i in range(best_places(score[:size], whole(PEERS), places)):
            peers[v, i], likeness[v, i] = reached[places[i]], score[places[i]]
            highest, mean = max(highest, score[places[i]]), mean + score[places[i]] / np.float32(PEERS)
        for row in (OUT, IN, BOTH):
            for habit in range(4):
                traits[v, 4 * (row - 1) + habit] = (sums[row, habit] + 0.3 * habits[v, habit]) / (sums[row, 5] + 0.3)
        traits[v, 12] = (sums[OUT, 4] + sums[BOTH, 4]) / (sums[OUT, 5] + sums[BOTH, 5] + 1)
        traits[v, 13] = (sums[IN, 4] + sums[BOTH, 4]) / (sums[IN, 5] + sums[BOTH, 5] + 1)
        traits[v, 14], traits[v, 15] = highest, mean
        known[v] = True
