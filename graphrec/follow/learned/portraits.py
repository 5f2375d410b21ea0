"""What the ranker knows of one account, whoever asks: the accounts most like it, and what its neighbours are like."""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.learned.selection import best_places
from graphrec.follow.learned.terrain import BOTH, IN, OUT, SMOOTHING, Terrain, span
from graphrec.kernel import kernel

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
        np.zeros((n, PEERS), np.uint32),
        np.zeros((n, PEERS), np.float32),
        np.zeros((n, TRAITS), np.float32),
        (squares + SMOOTHING) ** -0.5,
        np.stack(habits, axis=1),
    )


@kernel
def paint(land: Terrain, drawn: Portraits, accounts: Array) -> None:
    start, neighbour, kind, strength, middle = land[:5]
    known, peers, likeness, traits, norms, habits = drawn
    n, shares = len(known), SHARES[np.array([0, IN, OUT, BOTH])]
    total, reached, score = np.zeros(n, np.float32), np.empty(n + 1, np.uint32), np.empty(n, np.float32)
    places, sums = np.empty(PEERS + 1, np.uint32), np.empty((4, 6), np.float32)
    for v in accounts:
        if known[v]:
            continue
        size = 0
        for own_side in (2 * v, 2 * v + 1):
            first, last, own_stride = span(start, own_side)
            for i in range(first, last, own_stride):
                w = np.int64(neighbour[i])
                scale = np.float32(strength[i] * SHARES[kind[i]] * middle[w, 2] * own_stride * norms[v])
                for side in (2 * w, 2 * w + 1):
                    j, end, stride = span(start, side)
                    step = scale * shares[OUT if side == 2 * w else IN]
                    while j < end:
                        x = neighbour[np.uint32(j)]
                        reached[np.uint32(size)] = x
                        size += total[x] == 0
                        total[x] += step * strength[np.uint32(j)]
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
        for i in range(best_places(score[:size], PEERS, places)):
            peers[v, i], likeness[v, i] = reached[places[i]], score[places[i]]
            highest, mean = max(highest, score[places[i]]), mean + score[places[i]] / np.float32(PEERS)
        for row in (OUT, IN, BOTH):
            for habit in range(4):
                traits[v, 4 * (row - 1) + habit] = (sums[row, habit] + 0.3 * habits[v, habit]) / (sums[row, 5] + 0.3)
        traits[v, 12] = (sums[OUT, 4] + sums[BOTH, 4]) / (sums[OUT, 5] + sums[BOTH, 5] + 1)
        traits[v, 13] = (sums[IN, 4] + sums[BOTH, 4]) / (sums[IN, 5] + sums[BOTH, 5] + 1)
        traits[v, 14], traits[v, 15] = highest, mean
        known[v] = True
