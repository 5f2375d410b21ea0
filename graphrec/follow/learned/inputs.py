"""The walk's evidence as the perceptron's inputs."""

import numpy as np

from graphrec.arrays import Array
from graphrec.follow.learned.terrain import OUT, SMOOTHING, Terrain
from graphrec.follow.learned.walk import Evidence
from graphrec.kernel import kernel
from graphrec.lanes import LANES

INPUTS = 4 * LANES + 22
_TINY = np.float32(1e-12)


@kernel
def fill_inputs(land: Terrain, traits: Array, accounts: Array, found: Evidence, first: int, inputs: Array) -> None:
    """Write the first INPUTS columns for the pairs from `first` on. A tie's own link is taken out of the degrees."""
    lanes, degrees, squares = found.paths.shape[1], land.degrees, land.squares
    scales, last = np.empty((3, lanes), np.float32), -1
    for p in range(len(inputs)):
        pair, x = first + p, inputs[p]
        row, v, paths, votes = found.row[pair], found.target[pair], found.paths[pair], found.votes[pair]
        if row != last:
            scales[:], last = 1 / (found.best[3 * row : 3 * row + 3] + _TINY), row
        for lane in range(lanes):
            x[lane] = np.sqrt(np.sqrt(paths[lane]))
        for lane in range(lanes):
            x[lanes + lane] = np.sqrt(min(paths[lane] * scales[0, lane], np.float32(2)))
        for lane in range(lanes):
            x[2 * lanes + lane] = np.sqrt(min(votes[lane] * scales[1, lane], np.float32(2)))
        for lane in range(lanes):
            x[3 * lanes + lane] = np.sqrt(votes[lane] * scales[2, lane])
        u, x = accounts[row], x[4 * lanes :]
        tie, back = np.float32(found.kind[pair] & OUT), np.float32(found.kind[pair] >> 1)
        lone = tie * (1 - back)
        u_out = max(squares[u, 0] - tie * land.middle[v, 0], 0) + SMOOTHING
        v_in = max(squares[v, 1] - tie * land.middle[u, 1], 0) + SMOOTHING
        u_all = max(squares[u, 2] - lone * land.middle[v, 2], 0) + SMOOTHING
        v_all = max(squares[v, 2] - lone * land.middle[u, 2], 0) + SMOOTHING
        u_in, v_out = squares[u, 1] + SMOOTHING, squares[v, 0] + SMOOTHING
        x[0] = np.sqrt(paths[0] / np.sqrt(u_out * v_out))
        x[1] = np.sqrt(paths[1] / np.sqrt(u_in * v_in))
        x[2] = np.sqrt(paths[2] / np.sqrt(u_all * v_all))
        x[3] = np.sqrt(paths[3] / np.sqrt(u_out * v_in))
        x[4] = np.sqrt(paths[4] / np.sqrt(u_in * v_out))
        x[5], x[6] = back, np.sqrt(min(found.promise[pair], np.float32(16)))
        for side, account in enumerate((u, v)):
            followees, followers = degrees[account, 0] - tie * (1 - side), degrees[account, 1] - tie * side
            mutual, y = degrees[account, 2] - tie * back, x[7 + 7 * side :]
            y[0], y[1] = np.log(np.float32(1 + followees)), np.log(np.float32(1 + followers))
            y[2], y[3] = (mutual + 0.5) / (followees + 1), (mutual + 0.5) / (followers + 1)
            y[4], y[5] = (degrees[account, 3] + 1) / (degrees[account, 1] + 1), traits[account, 0]
            y[6] = traits[account, 1]
        gap = traits[v, 2] - traits[u, 2]
        x[21] = 0 if np.isnan(gap) else np.sign(gap) * np.sqrt(np.sqrt(abs(gap)))
