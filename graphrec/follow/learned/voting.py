"""The walk's third step: the accounts most like the source vote for their neighbours."""

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.learned.portraits import PEERS
from graphrec.follow.learned.slots import Slots
from graphrec.follow.learned.terrain import BOTH, IN, OUT, Terrain, span
from graphrec.kernel import lean_kernel, whole
from graphrec.lanes import LANES, load, slot_of, store
from graphrec.selection import best_places, place_among

VOTERS = 48
_ZERO, _TINY, _ONE, _TEXT_SHARE = np.float32(0), np.float32(1e-12), np.float32(1), np.float32(0.7)
_FOR = 10
"""The first lanes of a vote count for those whom the voter follows, the others for the voter's followers."""
ELECTORATE = _FOR - 1, LANES - 1
"""The lanes in which all voters count by their squared likeness."""
_BALLOTS = np.array([[kind & (OUT if lane < _FOR else IN) > 0 for lane in range(LANES)] for kind in range(4)], "f4")


@lean_kernel
def vote(land: Terrain, s: Slots, u: int, size: int, cast: Array) -> int:
    """Fill in the slots' votes, and add up in `cast` all that were cast. Returns the number of slots in use."""
    start, neighbour, kind, strength = land[:4]
    paths, votes, score, norms, b = s.paths, s.votes, s.score, land.norms, s.adds[0]
    own_out, own_back, own_both = norms[u, 0], norms[u, 1], norms[u, 2]
    for i in range(size + 1):
        x = s.account[i]
        shared = paths[i, 0] * own_out * norms[x, 0] + paths[i, 1] * own_back * norms[x, 1]
        score[i] = shared + paths[i, 2] * own_both * norms[x, 2] + _TEXT_SHARE * s.text[x]
    score[s.slot[u]] = score[0] = 0
    voters = s.places[: best_places(score[: size + 1], whole(VOTERS), s.places)]
    likeness = s.spare[: len(voters)]
    for voter in range(len(voters)):
        likeness[voter] = score[voters[voter]]
    for voter in range(len(voters)):
        i = voters[voter]
        x, alike = whole(s.account[i]), score[i]
        out, back = paths[i, 0] * own_out * norms[x, 0], paths[i, 1] * own_back * norms[x, 1]
        both, square = paths[i, 2] * own_both * norms[x, 2], alike * alike
        b[0], b[1], b[2], b[3], b[4] = out * out, back * back, both * both, s.text[x] * s.text[x], square * square
        b[5], b[6], b[7] = 1 / (1 + place_among(likeness, voter)), square * (s.kind[x] & OUT), b[0] * b[0]
        b[8], b[9], b[10], b[11], b[12] = square * norms[x, 0], square, b[0], b[1], b[4]
        b[13], b[14], b[15] = square * (s.kind[x] >> 1 & 1), square * norms[x, 1], square
        store(cast, load(cast) + load(b))
        for step in range(OUT, BOTH + 1):
            store(s.adds[step], load(b) * load(_BALLOTS[step]))
        by_neighbour = own_both * norms[x, 2] / alike
        for side in range(2 * x, 2 * x + 2):
            j, end, stride = span(start, side)
            by_followee = own_out * norms[x, 0] / alike if side == 2 * x else _ZERO
            while j < end:
                at = np.uint64(j)
                place, size = slot_of(s.slot, s.account, neighbour[at], size)
                # For a tie, take out what it added to the voter's likeness.
                lost = s.ties[place, 0] * by_followee + s.ties[place, 1] * by_neighbour
                left = max(_ONE - lost * strength[at], _ZERO)
                store(votes[place], load(votes[place]) + load(s.adds[kind[at]]) * (strength[at] * left * left))
                j += stride
    return size


@lean_kernel
def around(peers: Array, likeness: Array, s: Slots, mean: Array) -> None:
    """The mean votes of a target's peers: what any account of its kind would get."""
    out = back = weights = _ZERO
    for i in range(PEERS):
        at, weight = s.slot[peers[i]], likeness[i] * likeness[i]
        out, back = out + weight * s.votes[at, ELECTORATE[0]], back + weight * s.votes[at, ELECTORATE[1]]
        weights += weight
    mean[0], mean[1] = out / (weights + _TINY), back / (weights + _TINY)
