"""Spelling correction against a corpus's own frequent words. When in doubt, a word stays as it is."""

import numpy as np
import polars as pl
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

_RARE = 2
_FREQUENT = 10
"""A correction occurs at least this many times as often as the slip."""
_SHORTEST = 6
_LONG = 8
"""Below this length many real words are one letter apart, so only swapped and doubled letters count as slips."""
_BATCH = 2_000


def corrections(words: pl.DataFrame) -> dict[str, str]:
    """Each misspelling with its correction.

    `words` has a lower-case `term`, its `count`, and `name`: whether it is ever written with a capital.
    A misspelling is rare, never capitalised, and one edit from exactly one frequent word that starts and ends alike.
    """
    term, count = pl.col("term"), pl.col("count")
    letters = words.filter(term.str.contains(rf"^\p{{Ll}}{{{_SHORTEST},}}$"))
    groups = letters.group_by(first=term.str.head(1), last=term.str.tail(1)).agg(
        rare=term.filter((count <= _RARE) & ~pl.col("name")),
        frequent=term.filter(count >= _FREQUENT),
    )
    counts = dict(letters.select(term, count).iter_rows())
    return {
        slip: word
        for rare, frequent in groups.select("rare", "frequent").iter_rows()
        for start in range(0, len(rare) if frequent else 0, _BATCH)
        for slip, word in _one_edit_apart(rare[start : start + _BATCH], frequent)
        if counts[word] >= _FREQUENT * counts[slip] and _is_slip(slip, word)
    }


def _one_edit_apart(rare: list[str], frequent: list[str]) -> list[tuple[str, str]]:
    near = cdist(rare, frequent, scorer=OSA.distance, score_cutoff=1, dtype=np.uint8) == 1
    return [(rare[i], frequent[near[i].argmax()]) for i in np.flatnonzero(near.sum(axis=1) == 1)]


def _is_slip(slip: str, word: str) -> bool:
    """One letter in place of another more often makes a real word, as in "misreading", than a slip."""
    if len(slip) == len(word):
        return sorted(slip) == sorted(word)
    return len(word) >= _LONG or set(slip) == set(word)
