"""A small multilayer perceptron for yes-or-no questions: seeded, in float32, stored as plain arrays.

Its units are squareplus, a ReLU with a rounded corner. A sharp corner makes training chaotic: a few new
follows would give another model, and a refresh would replace four times as many edges.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from graphrec.arrays import Array, Model, scrambled
from graphrec.follow.shampoo import Shampoo
from graphrec.kernel import kernel, lean_kernel

_CHUNK = 2048
"""Rows to a forward pass: few enough for the layers to stay in the processor's cache."""
_CORNER = np.float32(1 / 4)


def train(
    x: Array,
    y: Array,
    hidden: Sequence[int],
    steps: int,
    *,
    offset: Array | None = None,
    keys: Array | None = None,
    batch: int = 512,
    rate: float = 0.005,
    decay: float = 0.01,
    seed: int = 0,
) -> Model:
    """Fit the layers to the log loss with Shampoo. A row's `offset` is added to its log odds during training only.

    Rows are dealt into batches by their 64-bit `keys`, so that nearly the same rows give nearly the same model.
    """
    random = np.random.default_rng(seed)
    keys = scrambled(np.arange(len(x), dtype=np.uint64)) if keys is None else keys
    sample = x[keys % np.uint64(16) == 0] if len(x) > 200_000 else x
    mean, scale = sample.mean(0, dtype=np.float64), sample.std(0, dtype=np.float64)
    mean, scale = mean.astype(np.float32), (1 / np.where(scale > 1e-6, scale, np.inf)).astype(np.float32)
    sizes = [x.shape[1], *hidden, 1]
    size = sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))
    parameters, gradient = np.zeros((2, size), np.float32)
    layers, slopes = _layers(parameters, sizes), _layers(gradient, sizes)
    for layer in layers:
        layer[:-1] = random.normal(0, (len(layer) - 1) ** -0.5, layer[:-1].shape)
    descents = [Shampoo(*layer.shape) for layer in layers]
    y, ones = y.astype(np.float32), np.ones(len(x), np.float32)
    with threadpool_limits(1, "blas"):
        for step, rows in enumerate(islice(_batches(keys, batch, random), steps)):
            outputs = _forward(layers, _standardised(x, rows, mean, scale))
            odds = outputs[-1][:, 0] if offset is None else outputs[-1][:, 0] + offset[rows]
            error = ((expit(odds) - y[rows]) / len(rows))[:, None]
            for depth in reversed(range(len(layers))):
                np.matmul(outputs[depth].T, error, out=slopes[depth][:-1])
                np.matmul(ones[: len(rows)], error, out=slopes[depth][-1])
                if depth:
                    error = np.dot(error, layers[depth][:-1].T)
                    _scale_by_slopes(error, outputs[depth])
            pace = rate * min((step + 1) / (0.05 * steps), (steps - step) / (0.95 * steps))
            for layer, slope, descent in zip(layers, slopes, descents, strict=True):
                layer -= pace * (descent.direction(slope) + decay * layer)
    weights, bias = layers[0][:-1], layers[0][-1]
    weights *= scale[:, None]
    bias -= mean @ weights
    return {"sizes": np.array(sizes), "parameters": parameters.copy()}


def log_odds(model: Model, x: Array) -> Array:
    """The network's output for each row. `scipy.special.expit` turns it into a probability."""
    layers = _layers(model["parameters"], model["sizes"].tolist())
    result = np.empty(len(x), np.float32)
    for start in range(0, len(x), _CHUNK):
        result[start : start + _CHUNK] = _forward(layers, x[start : start + _CHUNK])[-1][:, 0]
    return result


def _batches(keys: Array, size: int, random: np.random.Generator) -> Iterator[Array]:
    """Pass after pass over the rows. The batches to a pass are a power of the square root of two."""
    batches = int(np.clip(2 ** (np.round(2 * np.log2(len(keys) / size)) / 2), 1, 1 << 16))
    while True:
        dealt = (scrambled(keys ^ random.integers(1 << 63, dtype=np.uint64)) % np.uint64(batches)).astype(np.uint16)
        yield from filter(len, np.split(np.argsort(dealt, kind="stable"), np.cumsum(np.bincount(dealt))[:-1]))


def _layers(flat: Array, sizes: Sequence[int]) -> list[Array]:
    """Each layer's weights with a last row of biases, as views of one flat array."""
    layers, start = [], 0
    for inputs, outputs in pairwise(sizes):
        layers.append(flat[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs))
        start += layers[-1].size
    return layers


def _forward(layers: list[Array], x: Array) -> list[Array]:
    """The input, each hidden layer's output, and the log odds."""
    outputs = [x.astype(np.float32, copy=False)]
    for depth, layer in enumerate(layers, 1):
        output, bias = outputs[-1] @ layer[:-1], layer[-1]
        if depth < len(layers):
            _activate(output, bias)
        else:
            output += bias
        outputs.append(output)
    return outputs


@kernel
def _standardised(x: Array, rows: Array, mean: Array, scale: Array) -> Array:
    batch = np.empty((len(rows), x.shape[1]), np.float32)
    for i, row in enumerate(rows):
        for j in range(x.shape[1]):
            batch[i, j] = (x[row, j] - mean[j]) * scale[j]
    return batch


@lean_kernel
def _activate(sums: Array, bias: Array) -> None:
    for i in range(len(sums)):
        for j in range(sums.shape[1]):
            half = (sums[i, j] + bias[j]) * np.float32(0.5)
            sums[i, j] = half + np.sqrt(half * half + _CORNER)


@lean_kernel
def _scale_by_slopes(error: Array, outputs: Array) -> None:
    for i in range(len(error)):
        for j in range(error.shape[1]):
            square = outputs[i, j] * outputs[i, j]
            error[i, j] *= square / (square + _CORNER)
