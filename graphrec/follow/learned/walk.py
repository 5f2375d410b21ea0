"""The walk around an account, which finds its candidates and sums their evidence.

A slot's first row of lanes sums the paths of two steps that lead to it (terrain.PATHS, then shared terms), and its
second the votes of the accounts that are most like the source.
"""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.learned.portraits import Easel, Portraits, paint_each
from graphrec.follow.learned.slots import Slots
from graphrec.follow.learned.terrain import BOTH, OUT, Terrain, span
from graphrec.follow.learned.voting import ELECTORATE, around, vote
from graphrec.follow.learned.words import Words
from graphrec.follow.walks import Rows
from graphrec.kernel import lean_kernel, whole
from graphrec.lanes import LANES, filled, larger, load, slot_of, store, total, zero_rows
from graphrec.selection import best_places

TEXT = 15
_WRITERS = 48
_BARRED = 4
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
    around: Array
    """The mean votes of the target's peers in the two ELECTORATE lanes."""
    best: Array
    """Three rows for each source: its largest paths and votes among those not followed, and all the votes cast."""


def walk(
    land: Terrain, drawn: Portraits, words: Words, accounts: Array, also: Rows, barred: Rows, width: int
) -> Evidence:
    """The evidence for each account's `width` most promising targets, and for those in its row of `also`."""
    n = len(land.middle)
    room = len(accounts) * min(width, n) + len(also[1])
    columns = [np.empty(room, kind) for kind in (np.int32, np.int32, np.uint8, np.float32)]
    columns += [np.empty((room, lanes), np.float32) for lanes in (LANES, LANES, len(ELECTORATE))]
    found = Evidence._make([*columns, zero_rows(3 * len(accounts))])
    order = np.argsort(land.anchor[accounts], kind="stable")
    end = _walk(land, drawn, words, Slots.of(n), Easel.of(n), accounts, order, also, barred, width, found)
    return Evidence._make([*(column[:end] for column in found[:-1]), found.best])


@lean_kernel
def _walk(
    land: Terrain,
    drawn: Portraits,
    words: Words,
    s: Slots,
    easel: Easel,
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
        size = vote(land, s, u, size, found.best[3 * i + 2])
        size = _admit(s, asked, size)
        _promise(land, s, u, size, found.best[3 * i :])
        chosen = s.places[: _choose(s, size, asked, width)]
        paint_each(land, drawn, chosen, easel)
        for v in chosen:
            at = s.slot[v]
            found.row[end], found.target[end], found.kind[end], found.promise[end] = i, v, s.kind[v] & BOTH, s.score[at]
            store(found.paths[end], load(s.paths[at]))
            store(found.votes[end], load(s.votes[at]))
            around(drawn.peers[v], drawn.likeness[v], s, found.around[end])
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
