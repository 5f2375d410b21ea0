"""The walk's evidence as the perceptron's inputs. A tie's own link is taken out of all that it adds much to."""

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.learned.portraits import PEERS, SHARES, TRAITS, Portraits
from graphrec.follow.learned.terrain import BOTH, IN, OUT, SMOOTHING, Terrain
from graphrec.follow.learned.voting import ELECTORATE
from graphrec.follow.learned.walk import Evidence
from graphrec.kernel import lean_kernel
from graphrec.lanes import LANES, filled, gather, larger, largest, load, root, smaller, store, total

_COSINES = 4 * LANES
_AROUND = _COSINES + 7
_PEERS = _AROUND + len(ELECTORATE)
_SIDES = _PEERS + 7
_SIDE = 8 + TRAITS
_GAP = _SIDES + 2 * _SIDE
INPUTS = _GAP + 1
_TINY, _HALF, _ONE = np.float32(1e-12), np.float32(0.5), np.float32(1)


@lean_kernel
def fill_paths(land: Terrain, accounts: Array, found: Evidence, first: int, x: Array) -> None:
    """For the pairs from `first` on: paths and votes, alone and against the source's best, and cosines of the paths."""
    paths, votes, best, squares, middle = found.paths, found.votes, found.best, land.squares, land.middle
    by_paths = by_votes = by_cast = filled(0)
    for p in range(len(x)):
        pair = np.uint32(first + p)
        row = found.row[pair]
        if p == 0 or row != found.row[pair - 1]:
            by_paths, by_votes = 1 / (load(best[3 * row]) + _TINY), 1 / (load(best[3 * row + 1]) + _TINY)
            by_cast = 1 / (load(best[3 * row + 2]) + _TINY)
        store(x[p], root(root(load(paths[pair]))))
        store(x[p, LANES:], root(smaller(load(paths[pair]) * by_paths, 2)))
        store(x[p, 2 * LANES :], root(smaller(load(votes[pair]) * by_votes, 2)))
        store(x[p, 3 * LANES :], root(load(votes[pair]) * by_cast))
        u, v = accounts[row], found.target[pair]
        tie, back = np.float32(found.kind[pair] & OUT), np.float32(found.kind[pair] >> 1)
        lone = tie * (_ONE - back)
        u_out = max(squares[u, 0] - tie * middle[v, 0], _TINY) + SMOOTHING
        v_in = max(squares[v, 1] - tie * middle[u, 1], _TINY) + SMOOTHING
        u_all = max(squares[u, 2] - lone * middle[v, 2], _TINY) + SMOOTHING
        v_all = max(squares[v, 2] - lone * middle[u, 2], _TINY) + SMOOTHING
        u_in, v_out = squares[u, 1] + SMOOTHING, squares[v, 0] + SMOOTHING
        for lane, square in enumerate((u_out * v_out, u_in * v_in, u_all * v_all, u_out * v_in, u_in * v_out)):
            x[p, _COSINES + lane] = np.sqrt(paths[pair, lane] / np.sqrt(square))
        x[p, _COSINES + 5], x[p, _COSINES + 6] = back, np.sqrt(min(found.promise[pair], np.float32(16)))
        for side, lane in enumerate(ELECTORATE):
            x[p, _AROUND + side] = np.sqrt(found.around[pair, side] / (best[3 * row + 2, lane] + _TINY))


@lean_kernel
def fill_peers(
    land: Terrain, drawn: Portraits, accounts: Array, found: Evidence, first: int, x: Array, marks: Array
) -> None:
    """How far the source follows, and is followed by, the accounts most like the target.

    `marks` has a zero for each account, before and after.
    """
    start, neighbour, kind = land[:3]
    peers, likeness, norms = drawn.peers, drawn.likeness, drawn.norms
    p = 0
    while p < len(x):
        row = found.row[first + p]
        u = accounts[row]
        for i in range(start[2 * u], start[2 * u + 2]):
            marks[neighbour[i]] = kind[i]
        while p < len(x) and found.row[first + p] == row:
            v, link = np.uint32(found.target[first + p]), found.kind[first + p]
            # Through a tie, the source is one of the neighbours that the target shares with its peers.
            lost = np.float32((link & OUT) * (1 - SHARES[OUT] * (link == BOTH)) * land.middle[u, 2] * norms[v])
            outs = backs = wholes = steeps = steep_wholes = closest = filled(0)
            for k in range(0, PEERS, LANES):
                mark, alike = gather(marks, peers[v, k:]), load(likeness[v, k:])
                follows = smaller(larger(mark - OUT, 0), 1)
                followed = mark - follows * IN
                if lost:
                    share = larger(followed, follows * SHARES[OUT])
                    alike = larger(alike - share * gather(norms, peers[v, k:]) * lost, 0)
                square = alike * alike
                wholes, outs, backs = wholes + square, outs + followed * square, backs + follows * square
                steep_wholes, steeps = steep_wholes + square * square, steeps + followed * square * square
                closest = larger(closest, followed * alike)
            out, back, whole = total(outs), total(backs), total(wholes)
            x[p, _PEERS], x[p, _PEERS + 1] = np.sqrt(out), np.sqrt(out / (whole + _TINY))
            x[p, _PEERS + 2], x[p, _PEERS + 3] = np.sqrt(back), np.sqrt(back / (whole + _TINY))
            x[p, _PEERS + 4], x[p, _PEERS + 5] = (
                np.sqrt(total(steeps) / (total(steep_wholes) + _TINY)),
                largest(closest),
            )
            x[p, _PEERS + 6] = np.sqrt(out / (land.degrees[u, 0] - (link & OUT) + _ONE))
            p += 1
        for i in range(start[2 * u], start[2 * u + 2]):
            marks[neighbour[i]] = 0


@lean_kernel
def fill_sides(
    land: Terrain, drawn: Portraits, activity: Array, accounts: Array, found: Evidence, first: int, x: Array
) -> None:
    """Each of the two accounts by itself, and how much later the target last posted."""
    degrees, habits, traits = land.degrees, drawn.habits, drawn.traits
    for p in range(len(x)):
        u, v, link = accounts[found.row[first + p]], found.target[first + p], found.kind[first + p]
        for side, account in enumerate((np.uint32(u), np.uint32(v))):
            at = np.uint32(_SIDES + side * _SIDE)
            for habit in range(4):
                x[p, at + habit] = habits[account, habit]
            if link & OUT:
                degree, mutual = degrees[account, side] - _ONE, degrees[account, 2] - np.float32(link == BOTH)
                x[p, at + side], x[p, at + 2 + side] = np.log1p(degree), (mutual + _HALF) / (degree + _ONE)
                x[p, at + 3 - side] = (mutual + _HALF) / (degrees[account, 1 - side] + _ONE)
            x[p, at + 4] = (degrees[account, 3] + _ONE) / (degrees[account, 0] + _ONE)
            x[p, at + 5] = (degrees[account, 4] + _ONE) / (degrees[account, 1] + _ONE)
            x[p, at + 6], x[p, at + 7] = activity[account, 0], activity[account, 1]
            store(x[p, at + 8 :], load(traits[account]))
        gap = activity[v, 2] - activity[u, 2]
        x[p, _GAP] = 0 if np.isnan(gap) else np.sign(gap) * np.sqrt(np.sqrt(abs(gap)))
