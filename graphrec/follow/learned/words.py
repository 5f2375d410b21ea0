"""The part of each account's text that is worth comparing with everyone's."""

from typing import NamedTuple

from graphrec.arrays import Array, Matrix
from graphrec.follow.profiles import Profiles, column_sizes
from graphrec.follow.walks import Rows, as_rows, scaled, strongest

_TERMS = 100
_COMMON = 400
"""Terms of more accounts than this cost the most to look up, and say the least."""


class Words(NamedTuple):
    terms: Rows
    """Accounts by their heaviest terms, as tf-idf."""
    writers: Rows
    """Its transpose, without the common terms."""


def words(profiles: Profiles) -> Words:
    def compute() -> Words:
        terms = strongest(_only(profiles.tweets, column_sizes(profiles.tweets) > 1), _TERMS)
        return Words(as_rows(terms), as_rows(_only(terms, column_sizes(terms) <= _COMMON).T.tocsr()))

    return profiles.once("words", compute)


def _only(rows: Matrix, columns: Array) -> Matrix:
    kept = scaled(rows, columns=columns).copy()
    kept.eliminate_zeros()
    return kept
