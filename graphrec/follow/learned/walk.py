"""The walk around an account, which finds its candidates and sums their evidence.

Every account that the walk reaches gets a slot, and in it two rows of 16 lanes: the paths of two steps that lead to it
(terrain.PATHS, then shared terms), and the votes of the accounts that are most like the source.
"""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.learned.selection import best_places, in_order
from graphrec.follow.learned.terrain import BOTH, IN, OUT, Terrain, span
from graphrec.follow.learned.words import Words
from graphrec.follow.walks import Rows
from graphrec.kernel import kernel
from graphrec.lanes import LANES, add_product, dot, keep_larger

TEXT = 15
VOTERS = 48
_WRITERS = 48
_BARRED = 4
_ONE, _TEXT_SHARE = np.float32(1), np.float32(0.7)
_FOR = 10
"""The first lanes of a vote count for those whom the voter follows, the others for the voter's followers."""
_BALLOTS = np.array([[kind & (OUT if lane < _FOR else IN) > 0 for lane in range(LANES)] for kind in range(4)], "f4")
_PROMISE = np.array(
    [
        [0, 0, 0.3, 0.5, 0, 0, 0, 0.7, 0.7, 0, 0, 0, 0, 0, 0, 0.7],
        [0.7, 0.3, 0.5, 0.3, 0.7, 0, 0.5, 0, 0.5, 0, 0.1, 0.1, 0.2, 0.2, 0.1, 0],
    ],
    np.float32,
)
"""Candidates are chosen by this sum of the paths and the votes, each against the source's best."""


class Evidence(NamedTuple):
    """A row for each pair, by source."""

    row: Array
    """The source's position among the accounts walked."""
    target: Array
    kind: Array
    promise: Array
    paths: Array
    votes: Array
    best: Array
    """Three rows for each source: its largest paths and votes among those not followed, and all the votes cast."""


class Slots(NamedTuple):
    slot: Array
    """Of each account; 0 is none."""
    account: Array
    paths: Array
    votes: Array
    score: Array
    places: Array
    kind: Array
    """Of each account, as the source sees it."""
    strength: Array
    text: Array
    """The terms that each account shares with the source. These reach far more accounts than deserve a slot."""
    writers: Array


@kernel
def walk(land: Terrain, words: Words, accounts: Array, also: Rows, barred: Rows, width: int) -> Evidence:
    """The evidence for each account's `width` most promising targets, and for those in its row of `also`."""
    n, room = len(land.middle), len(accounts) * min(width, len(land.middle)) + len(also[1])
    s = Slots(
        np.zeros(n, np.uint32),
        np.empty(n + 1, np.uint32),
        np.zeros((n + 1, LANES), np.float32),
        np.zeros((n + 1, LANES), np.float32),
        np.empty(n + 1, np.float32),
        np.empty(max(n, width, VOTERS, _WRITERS) + 1, np.uint32),
        np.zeros(n, np.uint8),
        np.zeros(n, np.float32),
        np.zeros(n, np.float32),
        np.empty(n + 1, np.uint32),
    )
    row, target, kind = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.uint8)
    promise = np.empty(room, np.float32)
    paths, votes = np.empty((room, LANES), np.float32), np.empty((room, LANES), np.float32)
    best = np.zeros((3 * len(accounts), LANES), np.float32)
    end = 0
    for i in range(len(accounts)):
        u, size = accounts[i], 0
        asked = also[1][also[0][i] : also[0][i + 1]].view(np.uint32)
        banned = barred[1][barred[0][i] : barred[0][i + 1]]
        for j in range(land.start[2 * u], land.start[2 * u + 2]):
            s.kind[land.neighbour[j]], s.strength[land.neighbour[j]] = land.kind[j], land.strength[j]
        size = _admit(s, land.neighbour[land.start[2 * u] : land.start[2 * u + 2]], size)
        for v in banned:
            s.kind[v] |= _BARRED
        s.kind[u] = _BARRED
        size = _two_steps(land, s, u, size)
        size, writers = _read(words, s, u, size)
        size = _vote(land, s, u, size, best[3 * i + 2 :])
        size = _admit(s, asked, size)
        count = _choose(land, s, u, size, best[3 * i :], asked, width)
        for v in s.places[:count]:
            row[end], target[end], kind[end], promise[end] = i, v, s.kind[v] & BOTH, s.score[s.slot[v]]
            for lane in range(LANES):
                paths[end, lane], votes[end, lane] = s.paths[s.slot[v], lane], s.votes[s.slot[v], lane]
            end += 1
        for v in s.account[1 : size + 1]:
            s.slot[v] = s.kind[v] = 0
        for v in banned:
            s.kind[v] = 0
        for v in s.writers[:writers]:
            s.text[v] = 0
        s.kind[u] = 0
        s.paths.ravel()[: (size + 1) * LANES] = 0
        s.votes.ravel()[: (size + 1) * LANES] = 0
    return Evidence(row[:end], target[:end], kind[:end], promise[:end], paths[:end], votes[:end], best)


@kernel
def _admit(s: Slots, accounts: Array, size: int) -> int:
    for v in accounts:
        if not s.slot[v]:
            size += 1
            s.slot[v], s.account[size] = size, v
    return size


@kernel
def _two_steps(land: Terrain, s: Slots, u: int, size: int) -> int:
    start, neighbour, kind, strength, middle, masks = land[:6]
    slot, account, paths = s.slot, s.account, s.paths
    for own_side in (2 * u, 2 * u + 1):
        first, last, own_stride = span(start, own_side)
        for i in range(first, last, own_stride):
            w, step, scale = np.int64(neighbour[i]), 4 * kind[i], np.float32(strength[i] * own_stride)
            for side in (2 * w, 2 * w + 1):
                j, end, stride = span(start, side)
                while j < end:
                    at = np.uint32(j)
                    v = neighbour[at]
                    size += slot[v] == 0
                    place = np.uint32(slot[v] if slot[v] else size)
                    slot[v], account[place] = place, v
                    add_product(paths, place, middle, w, masks, step + kind[at], scale * strength[at])
                    j += stride
    return size


@kernel
def _read(words: Words, s: Slots, u: int, size: int) -> tuple[int, int]:
    """Sum the terms that others share with u, and give those who share most a slot."""
    (term_start, term, weight), (writer_start, writer, use) = words
    text, reached, score, count = s.text, s.writers, s.score, 0
    for i in range(term_start[u], term_start[u + 1]):
        for j in range(np.uint32(writer_start[term[i]]), np.uint32(writer_start[term[i] + 1])):
            v = np.uint32(writer[j])
            reached[np.uint32(count)] = v
            count += text[v] == 0
            text[v] += weight[i] * use[j]
    for i in range(count):
        score[i] = text[reached[i]]
    chosen = s.places[: best_places(score[:count], _WRITERS, s.places)]
    for i in range(len(chosen)):
        chosen[i] = reached[chosen[i]]
    return _admit(s, chosen, size), count


@kernel
def _vote(land: Terrain, s: Slots, u: int, size: int, cast: Array) -> int:
    """Let the accounts most like u vote for their neighbours."""
    start, neighbour, kind, strength, middle = land[:5]
    slot, account, paths, votes, score, norms = s.slot, s.account, s.paths, s.votes, s.score, land.norms
    own = norms[u]
    for i in range(1, size + 1):
        x = account[np.uint32(i)]
        shared = paths[i, 0] * own[0] * norms[x, 0] + paths[i, 1] * own[1] * norms[x, 1]
        score[i] = shared + paths[i, 2] * own[2] * norms[x, 2] + _TEXT_SHARE * s.text[x]
    score[slot[u]] = score[0] = 0
    voters = s.places[: best_places(score[: size + 1], VOTERS, s.places)]
    ballot = np.empty((1, LANES), np.float32)
    unlike = np.empty(len(voters), np.float32)
    for rank in range(len(voters)):
        unlike[rank] = -score[voters[rank]]
    for rank, voter in enumerate(in_order(unlike)):
        i = voters[voter]
        x, alike = np.int64(account[i]), score[i]
        out, back = paths[i, 0] * own[0] * norms[x, 0], paths[i, 1] * own[1] * norms[x, 1]
        both, square = paths[i, 2] * own[2] * norms[x, 2], alike * alike
        b = ballot[0]
        b[0], b[1], b[2], b[3], b[4] = out * out, back * back, both * both, s.text[x] ** 2, square * square
        b[5], b[6], b[7] = 1 / (1 + rank), square * (s.kind[x] & OUT), out**4
        b[8], b[9] = square * norms[x, 0], square
        b[10], b[11], b[12], b[13], b[14], b[15] = (
            b[0],
            b[1],
            b[4],
            square * (s.kind[x] >> 1 & 1),
            square * norms[x, 1],
            square,
        )
        add_product(cast, 0, ballot, 0, _BALLOTS, BOTH, _ONE)
        by_followee, by_neighbour = own[0] * norms[x, 0] / alike, own[2] * norms[x, 2] / alike
        for side in (2 * x, 2 * x + 1):
            j, end, stride = span(start, side)
            while j < end:
                at = np.uint32(j)
                v, scale = neighbour[at], strength[at]
                size += slot[v] == 0
                place = np.uint32(slot[v] if slot[v] else size)
                slot[v], account[place] = place, v
                if s.kind[v] & OUT:  # a tie: take out what it added to the voter's likeness
                    lost = middle[v, 0] * by_followee * (kind[at] & OUT) + middle[v, 2] * by_neighbour * (
                        s.kind[v] == OUT
                    )
                    scale *= np.float32(max(1 - lost * scale * s.strength[v], 0) ** 2)
                add_product(votes, place, ballot, 0, _BALLOTS, kind[at], scale)
                j += stride
    return size


@kernel
def _choose(land: Terrain, s: Slots, u: int, size: int, best: Array, asked: Array, width: int) -> int:
    """Put the accounts to be scored in `places`, and the promise of all in `score`."""
    account, paths, votes, score, kind, text = s.account, s.paths, s.votes, s.score, s.kind, s.text
    for i in range(1, size + 1):
        paths[i, TEXT] = text[account[np.uint32(i)]]
    for i in range(1, size + 1):
        if not kind[account[np.uint32(i)]] & (OUT | _BARRED):
            keep_larger(best, 0, paths, i)
            keep_larger(best, 1, votes, i)
    weights = _PROMISE / (best[:2] + np.float32(1e-12))
    back = np.float32(0.2 + 3 * (land.degrees[u, 2] + 1) / (land.degrees[u, 1] + 2))
    own = land.norms[u]
    for i in range(1, size + 1):
        v = account[np.uint32(i)]
        cosine = paths[i, 2] * own[2] * land.norms[v, 2]
        score[i] = dot(paths, i, weights, 0) + dot(votes, i, weights, 1) + 2 * cosine + back * (kind[v] >> 1 & 1)
    open_to = score[: size + 1].copy()
    open_to[0] = open_to[s.slot[u]] = 0
    for i in range(1, size + 1):
        open_to[i] *= not kind[account[np.uint32(i)]] & (OUT | _BARRED)
    count = best_places(open_to, width, s.places)
    for i in range(count):
        open_to[s.places[i]] = -1
        s.places[i] = account[s.places[i]]
    for v in asked:
        s.places[count] = v
        count += open_to[s.slot[v]] >= 0
    return count
