"""Ours: followee tweet similarity by topic, so that accounts need not use the same words (latent semantic analysis)."""

import numpy as np
from threadpoolctl import threadpool_limits

from graphrec.arrays import Array, Matrix, Pairs, with_values
from graphrec.follow.profiles import Profiles, column_sizes, unit_rows

_TOPICS, _ROUNDS = 256, 3
_OWN = 2
"""In its circle an account counts as so many followees. One that follows nobody thus has a circle too."""
_CHUNK = 4096


def circle_cosines(profiles: Profiles, pairs: Pairs, leave_out: bool) -> Array:
    """The cosine of what two accounts' circles write about, from -1 to 1. A circle is an account and its followees."""
    own, circles = profiles.once("circles", lambda: _circles(profiles))
    cut = pairs.values(profiles.network.links) * leave_out
    cosines = np.empty(len(pairs), np.float32)
    for start in range(0, len(pairs), _CHUNK):
        part = slice(start, start + _CHUNK)
        source = circles[pairs.source[part]] - cut[part, None] * own[pairs.target[part]]
        cosines[part] = np.vecdot(_unit(source), _unit(circles[pairs.target[part]]))
    return cosines


def _circles(profiles: Profiles) -> tuple[Array, Array]:
    """Each account's topics, against those of the average writer, and their sum over its circle."""
    counts = profiles.counts
    damped = with_values(counts, 1 + np.log(counts.data))
    rows = unit_rows(damped, profiles.idf(column_sizes(counts)))
    with threadpool_limits(1, "blas"):
        topics = rows @ profiles.once("topics", lambda: _term_topics(rows))
    writes = topics.any(axis=1)
    topics[writes] = _unit(topics[writes] - topics.sum(axis=0) / max(writes.sum(), 1))
    return topics, profiles.network.links @ topics + _OWN * topics


def _term_topics(rows: Matrix) -> Array:
    """Terms by topics. A cosine needs only the space that the topics span, which costs far less than their SVD.

    A term that only one account uses says nothing about likeness, and is in no topic.
    """
    shared = np.flatnonzero(column_sizes(rows) > 1)
    table = rows[:, shared]
    axes = np.random.default_rng(0).standard_normal((len(shared), _TOPICS), np.float32)
    for _ in range(_ROUNDS):
        axes = table.T @ (table @ axes)
        squares, turn = np.linalg.eigh(axes.T @ axes)
        kept = squares > 1e-6 * squares.max(initial=0)
        axes = axes @ (turn[:, kept] / np.sqrt(squares[kept]))
    topics = np.zeros((rows.shape[1], axes.shape[1]), np.float32)
    topics[shared] = axes
    return topics


def _unit(rows: Array) -> Array:
    """Rows of length 1. What is left of a row after rounding counts as nothing."""
    lengths = np.sqrt(np.vecdot(rows, rows))[:, None]
    return np.asarray(rows / np.where(lengths > 1e-4, lengths, np.inf))
