"""The walk around an account, which finds its candidates and sums their evidence.

Every account that the walk reaches gets a slot, and in it two rows of 16 lanes: the paths of two steps that lead to it
(terrain.PATHS, then shared terms), and the votes of the accounts that are most like the source.
"""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.learned.terrain import BOTH, IN, OUT, Terrain, span
from graphrec.follow.learned.words import Words
from graphrec.follow.walks import Rows
from graphrec.kernel import lean_kernel, whole
from graphrec.lanes import LANES, filled, larger, load, slot_of, store, total, zero_rows
from graphrec.selection import best_places, place_among

TEXT = 15
VOTERS = 48
_WRITERS = 48
_BARRED = 4
_ZERO, _ONE, _TEXT_SHARE = np.float32(0), np.float32(1), np.float32(0.7)
_FOR = 10
"""The first lanes of a vote count for those whom the voter follows, the others for the voter's followers."""
_BALLOTS = np.array([[kind & (OUT if lane < _FOR else IN) > 0 for lane in range(LANES)] for kind in range(4)], "f4")
_PROMISE = np.array(
    [
        [0, 0, 0.05, 0.15, 0, 0, 0.35, 0.85, 1.2, 0, 0, 0, 0, 0, 0.1, 0.9],
        [0.3, 0, 0, 0.35, 0, 0.5, 0, 1.5, 2.1, 0, 0.05, 0.05, 0, 0, 0, 0.05],
    ],
    np.float32,
)
"""Candidates are chosen by this sum of the paths and the votes, each against the source's best.

It was fitted to hold the accounts that the full model prefers, on the known links of three public graphs.
"""


class Evidence(NamedTuple):
    """A row for each pair, with those of one source together."""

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
    """One thread's work space."""

    slot: Array
    """Of each account; 0 is none."""
    account: Array
    paths: Array
    votes: Array
    ties: Array
    """What a followee of the source adds to a likeness by followees, and to one by neighbours."""
    kind: Array
    """Of each account, as the source sees it."""
    text: Array
    """The terms that each account shares with the source. These reach far more accounts than deserve a slot."""
    writers: Array
    score: Array
    spare: Array
    places: Array
    adds: Array
    """What a step of each kind adds to the slot that it reaches."""


def walk(land: Terrain, words: Words, accounts: Array, also: Rows, barred: Rows, width: int) -> Evidence:
    """The evidence for each account's `width` most promising targets, and for those in its row of `also`."""
    n = len(land.middle) + 1
    room = len(accounts) * min(width, n) + len(also[1])
    slot, account, writers, places = (np.zeros(n, np.uint32) for _ in range(4))
    text, score, spare = (np.zeros(n, np.float32) for _ in range(3))
    tables = zero_rows(n), zero_rows(n), zero_rows(n, 2), np.zeros(n, np.uint8)
    slots = Slots(slot, account, *tables, text, writers, score, spare, places, zero_rows(4))
    columns = [np.empty(room, kind) for kind in (np.int32, np.int32, np.uint8, np.float32)]
    found = Evidence._make([*columns, *np.empty((2, room, LANES), np.float32), zero_rows(3 * len(accounts))])
    end = _walk(
        land, words, slots, accounts, np.argsort(land.anchor[accounts], kind="stable"), also, barred, width, found
    )
    return Evidence._make([*(column[:end] for column in found[:-1]), found.best])


@lean_kernel
def _walk(
    land: Terrain,
    words: Words,
    s: Slots,
    accounts: Array,
    order: Array,
    also: Rows,
    barred: Rows,
    width: int,
    found: Evidence,
) -> int:
    end = whole(0)
    for i in order:
        u = whole(accounts[i])
        asked = also[1][also[0][i] : also[0][i + 1]].view(np.uint32)
        banned = barred[1][barred[0][i] : barred[0][i + 1]]
        size = _admit(s, land.neighbour[land.start[2 * u] : land.start[2 * u + 2]], whole(0))
        for j in range(land.start[2 * u], land.start[2 * u + 2]):
            v, kind = land.neighbour[j], land.kind[j]
            s.kind[v] = kind
            s.ties[s.slot[v], 0] = land.strength[j] * land.middle[v, 0] * (kind & OUT)
            s.ties[s.slot[v], 1] = land.strength[j] * land.middle[v, 2] * (kind == OUT)
        for v in banned:
            s.kind[v] |= _BARRED
        s.kind[u] = _BARRED
        size = _two_steps(land, s, u, size)
        size, writers = _read(words, s, u, size)
        size = _vote(land, s, u, size, found.best[3 * i + 2])
        size = _admit(s, asked, size)
        _promise(land, s, u, size, found.best[3 * i :])
        for v in s.places[: _choose(s, size, asked, width)]:
            at = s.slot[v]
            found.row[end], found.target[end], found.kind[end], found.promise[end] = i, v, s.kind[v] & BOTH, s.score[at]
            store(found.paths[end], load(s.paths[at]))
            store(found.votes[end], load(s.votes[at]))
            end += 1
        for at in range(size + 1):
            s.slot[s.account[at]] = s.kind[s.account[at]] = s.ties[at, 0] = s.ties[at, 1] = 0
            store(s.paths[at], 0)
            store(s.votes[at], 0)
        for v in banned:
            s.kind[v] = 0
        for v in s.writers[:writers]:
            s.text[v] = 0
        s.kind[u] = 0
    return end


@lean_kernel
def _admit(s: Slots, accounts: Array, size: int) -> int:
    for v in accounts:
        _, size = slot_of(s.slot, s.account, v, size)
    return size


@lean_kernel
def _two_steps(land: Terrain, s: Slots, u: int, size: int) -> int:
    start, neighbour, kind, strength, middle, masks = land[:6]
    for own_side in range(2 * u, 2 * u + 2):
        first, last, own_stride = span(start, own_side)
        for i in range(first, last, own_stride):
            w = whole(neighbour[i])
            through = load(middle[w]) * (strength[i] * np.float32(own_stride))
            for second in range(OUT, BOTH + 1):
                store(s.adds[second], through * load(masks[4 * kind[i] + second]))
            for side in range(2 * w, 2 * w + 2):
                j, end, stride = span(start, side)
                while j < end:
                    at = np.uint64(j)
                    place, size = slot_of(s.slot, s.account, neighbour[at], size)
                    store(s.paths[place], load(s.paths[place]) + load(s.adds[kind[at]]) * strength[at])
                    j += stride
    return size


@lean_kernel
def _read(words: Words, s: Slots, u: int, size: int) -> tuple[int, int]:
    """Sum the terms that others share with u, and give those who share most a slot."""
    (term_start, term, weight), (writer_start, writer, use) = words
    text, reached, score, count = s.text, s.writers, s.score, 0
    for i in range(term_start[u], term_start[u + 1]):
        own = weight[i]
        for j in range(np.uint32(writer_start[term[i]]), np.uint32(writer_start[term[i] + 1])):
            v = np.uint32(writer[j])
            reached[np.uint32(count)] = v
            count += text[v] == 0
            text[v] += own * use[j]
    for i in range(count):
        score[i] = text[reached[i]]
    chosen = s.places[: best_places(score[:count], whole(_WRITERS), s.places)]
    for i in range(len(chosen)):
        chosen[i] = reached[chosen[i]]
    return _admit(s, chosen, size), count


@lean_kernel
def _vote(land: Terrain, s: Slots, u: int, size: int, cast: Array) -> int:
    """Let the accounts most like u vote for their neighbours."""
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
def _promise(land: Terrain, s: Slots, u: int, size: int, best: Array) -> None:
    """Put the promise of all in `score`, and in `spare` that of those who may be candidates."""
    paths, votes, score, open_to = s.paths, s.votes, s.score, s.spare
    back = np.float32(0.45 + 4.7 * (land.degrees[u, 2] + 1) / (land.degrees[u, 1] + 2))
    own = np.float32(0.3 * land.norms[u, 2])
    for i in range(size + 1):
        v = s.account[i]
        paths[i, TEXT], open_to[i] = s.text[v], s.kind[v] & (OUT | _BARRED) == 0
        score[i] = paths[i, 2] * own * land.norms[v, 2] + back * np.float32(s.kind[v] >> 1 & 1)
    open_to[0] = 0
    most_paths = most_votes = filled(0)
    for i in range(size + 1):
        most_paths = larger(most_paths, load(paths[i]) * open_to[i])
        most_votes = larger(most_votes, load(votes[i]) * open_to[i])
    store(best[0], most_paths)
    store(best[1], most_votes)
    for_paths, for_votes = load(_PROMISE[0]) / (most_paths + 1e-12), load(_PROMISE[1]) / (most_votes + 1e-12)
    for i in range(size + 1):
        score[i] += total(load(paths[i]) * for_paths + load(votes[i]) * for_votes)
        open_to[i] *= score[i]


@lean_kernel
def _choose(s: Slots, size: int, asked: Array, width: int) -> int:
    """Put the accounts to be scored in `places`."""
    count = best_places(s.spare[: size + 1], width, s.places)
    for i in range(count):
        s.spare[s.places[i]] = -1
        s.places[i] = s.account[s.places[i]]
    for v in asked:
        s.places[count] = v
        count += s.spare[s.slot[v]] >= 0
    return count
