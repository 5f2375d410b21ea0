"""The links of a network in the form that the walk reads."""

from typing import NamedTuple

import numpy as np
import polars as pl

from graphrec.arrays import Array
from graphrec.kernel import kernel, lean_kernel, whole
from graphrec.lanes import zero_rows
from graphrec.network import Network

OUT, IN, BOTH = 1, 2, 3
"""A neighbour is followed, a follower, or both."""
ANY = 0
SMOOTHING = np.float32(0.5)
"""Added to a squared length, so that two accounts with one shared followee each do not count as twins."""
_DAMPING = 0.25
_WELL_LINKED = 200
_STEPS = 1000
"""At most this many of an account's followees, and of its followers, are walked, so no hub makes the work quadratic."""

PATHS = (
    # From the source to the account in the middle, from there to the target, and how the middle's degree counts.
    (OUT, IN, _DAMPING),  # shared followees
    (IN, OUT, _DAMPING),  # shared followers
    (ANY, ANY, _DAMPING),  # shared neighbours
    (OUT, OUT, _DAMPING),  # friends of friends
    (IN, IN, _DAMPING),  # followers of followers
    (OUT, IN, 1),
    (IN, OUT, 1),
    (ANY, ANY, 1),
    (OUT, OUT, 1),
    (IN, IN, 1),
    (BOTH, BOTH, _DAMPING),
    (OUT, OUT, 0),
    (ANY, ANY, 0),
    (BOTH, OUT, 1),
    (OUT, BOTH, 1),
)


class Terrain(NamedTuple):
    start: Array
    """Account u's followees are at start[2u]:start[2u+1], and its other followers follow up to start[2u+2]."""
    neighbour: Array
    kind: Array
    strength: Array
    middle: Array
    """What a path through each account adds to each lane."""
    masks: Array
    """Row 4a + b is 1 in the lanes that count a step of kind a and then one of kind b."""
    squares: Array
    """The squared lengths of each account's followees, followers and neighbours, weighed as in the first lanes."""
    norms: Array
    """One over those lengths."""
    degrees: Array
    """Each account's followees, followers and mutual follows, and its links' strength out and in."""
    anchor: Array
    """A well-linked neighbour of each. Accounts with the same one are walked in a row, while their data is cached."""


def terrain(network: Network) -> Terrain:
    out = network.links.copy()
    out.data = strengths(network.link_table)
    back = out.T.tocsr()
    start, neighbour, kind, strength, degrees = _merge(
        out.indptr, out.indices, out.data, back.indptr, back.indices, back.data
    )
    followees, followers, mutual = degrees.T[:3]
    degree = {OUT: followees, IN: followers, BOTH: mutual, ANY: followees + followers - mutual}
    middle, masks = zero_rows(len(network)), zero_rows(16)
    first_step, second_step = np.divmod(np.arange(16), 4)
    for lane, (first, second, power) in enumerate(PATHS):
        middle[:, lane] = (1 + degree[second]) ** -power
        masks[:, lane] = (first_step & first == first) & (second_step & second == second)
    squares = _squares(start, neighbour, kind, strength, middle)
    norms = (squares + SMOOTHING) ** -0.5
    return Terrain(start, neighbour, kind, strength, middle, masks, squares, norms, degrees, _anchors(start, neighbour))


@lean_kernel
def span(start: Array, side: int | np.int64) -> tuple[np.int64, np.int64, np.int64]:
    """The range to walk of one account's followees, or of its other followers."""
    first, last = np.int64(start[side]), np.int64(start[side + 1])
    return first, last, 1 + (last - first) // _STEPS


def strengths(links: pl.DataFrame) -> Array:
    """1 for each link, or where links differ in weight or age, more for the heavier and the later ones."""
    strength = pl.lit(1.0)
    if links["weight"].min() != links["weight"].max():
        usual = pl.col("weight").filter(pl.col("weight") > 0).median()
        strength *= (1 + (pl.col("weight").clip(0) / usual).log1p()).fill_null(1).fill_nan(1).clip(1, 8)
    if links["created_at"].n_unique() > 1:
        strength *= 0.6 + 0.8 * (pl.col("created_at").rank() / pl.col("created_at").count()).fill_null(0.5) ** 2
    return links.with_columns(strength=strength / strength.mean())["strength"].cast(pl.Float32).to_numpy(writable=True)


@kernel
def _merge(
    out_start: Array, followee: Array, given: Array, in_start: Array, follower: Array, received: Array
) -> tuple[Array, Array, Array, Array, Array]:
    n, room = len(out_start) - 1, 2 * len(followee)
    start, degrees = np.zeros(2 * n + 1, np.uint32), np.zeros((n, 5), np.float32)
    neighbour, kind, strength = np.empty(room, np.uint32), np.empty(room, np.uint8), np.empty(room, np.float32)
    place = np.full(n, -1, np.int64)
    end = 0
    for u in range(n):
        first = end
        for i in range(out_start[u], out_start[u + 1]):
            neighbour[end], kind[end], strength[end] = followee[i], OUT, given[i]
            place[followee[i]] = end
            degrees[u, 3] += given[i]
            end += 1
        start[2 * u + 1] = end
        degrees[u, 0], degrees[u, 1] = end - first, in_start[u + 1] - in_start[u]
        for i in range(in_start[u], in_start[u + 1]):
            at = place[follower[i]]
            degrees[u, 4] += received[i]
            if at >= first:
                kind[at], strength[at] = BOTH, max(strength[at], received[i])
                degrees[u, 2] += 1
            else:
                neighbour[end], kind[end], strength[end] = follower[i], IN, received[i]
                end += 1
        start[2 * u + 2] = end
    return start, neighbour[:end], kind[:end], strength[:end], degrees


@kernel
def _anchors(start: Array, neighbour: Array) -> Array:
    anchor = np.zeros(len(start) // 2, np.int64)
    for u in range(len(anchor)):
        for w in neighbour[start[2 * u] : start[2 * u + 2]]:
            degree = min(whole(start[2 * w + 2] - start[2 * w]), _WELL_LINKED)
            anchor[u] = max(anchor[u], degree << 32 | w)
    return anchor


@kernel
def _squares(start: Array, neighbour: Array, kind: Array, strength: Array, middle: Array) -> Array:
    squares = np.zeros((len(middle), 3), np.float32)
    for u in range(len(middle)):
        for i in range(start[2 * u], start[2 * u + 2]):
            w, square = neighbour[i], strength[i] ** 2
            squares[u, 0] += square * middle[w, 0] * (kind[i] & 1)
            squares[u, 1] += square * middle[w, 1] * (kind[i] >> 1)
            squares[u, 2] += square * middle[w, 2]
    return squares
