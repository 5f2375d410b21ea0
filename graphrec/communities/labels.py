"""Naming communities by the hashtags and words that set them apart."""

import numpy as np
import polars as pl
from scipy.special import rel_entr

from graphrec.arrays import Array, Matrix, Pairs, with_values
from graphrec.communities.leiden import membership

_TERMS = 3
_CANDIDATES = 8
_LENGTHS = 3, 28
_HASHTAG_BONUS = 3.0
"""A hashtag names a topic more often than a word does."""


def distinctive_terms(community: Array, counts: Matrix, vocabulary: pl.Series) -> dict[int, list[str]]:
    """For each community that has any, its most telling terms: used by two members at least, and rare elsewhere.

    Accounts are counted and not uses, so that one prolific member cannot name a community. A term scores
    p log(p / q), with p the share of the community's writers that use it and q the share of all writers.
    """
    length = vocabulary.str.strip_prefix("#").str.len_chars()
    readable = (length.is_between(*_LENGTHS) | vocabulary.str.contains(r"^#?\p{Han}{2}$")).to_numpy()
    readable = readable & vocabulary.str.contains(r"^[^@]*\p{L}[^@]*$").to_numpy()
    uses = with_values(counts, np.ones(counts.nnz, np.float32))
    members = membership(community)
    writers, users = members @ (np.diff(counts.indptr) > 0), (members @ uses).tocoo()
    everywhere = np.bincount(users.col, users.data, len(vocabulary)) / (writers.sum() + 1)
    keep = (users.data >= 2) & readable[users.col]
    pairs = Pairs(users.row[keep], users.col[keep])
    score = rel_entr(users.data[keep] / writers[pairs.source], everywhere[pairs.target])
    score *= np.where(vocabulary.str.starts_with("#").to_numpy()[pairs.target], _HASHTAG_BONUS, 1)
    order = np.flatnonzero(score > 0)
    order = order[np.argsort(pairs.target[order], kind="stable")]
    best = pairs[order[pairs[order].best(score[order], _CANDIDATES)]]
    terms: dict[int, list[str]] = {}
    for number, term in zip(best.source.tolist(), vocabulary.gather(best.target), strict=True):
        chosen = terms.setdefault(number, [])
        if len(chosen) < _TERMS and not any(_alike(term, other) for other in chosen):
            chosen.append(term)
    return terms


def _alike(first: str, second: str) -> bool:
    """Whether one term only extends the other, as #cats does cat."""
    first, second = first.lstrip("#"), second.lstrip("#")
    return first.startswith(second) or second.startswith(first)
