"""The interests of one graph: their names, their spellings, and the phrases that mention them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from graphrec.arrays import Matrix, Pairs, matrix
from graphrec.interests.spellings import Synonyms, fold, key, merge_spellings
from graphrec.text.stopwords import stop_words

Lexicon = Mapping[str, Sequence[str]]
"""Each interest's words and phrases."""
NO_INTEREST = "(none)"
"""The lexicon's entry for phrases that only look like an interest, such as "running for"."""
_SOUGHT = 1000
"""So many of the most frequent declared interests are sought in tweets under their own names."""


@dataclass(frozen=True)
class Vocabulary:
    names: list[str]
    """Sorted. Matrices have a column for each."""
    columns: dict[str, int]
    """The interest that each spelling means."""
    phrases: list[tuple[str, int]]
    """A phrase, and an interest that it mentions or -1."""

    @classmethod
    def of(cls, declared: pl.Series, lexicon: Lexicon, aliases: Synonyms = (), synonyms: Synonyms = ()) -> Self:
        """From all declarations, repeats included."""
        counts = dict.fromkeys(lexicon.keys() - {NO_INTEREST}, 0) | dict(declared.value_counts().iter_rows())
        words = [word for interest, listed in lexicon.items() for word in (interest, *listed)]
        meant = merge_spellings(counts, words, aliases, synonyms)
        names = sorted(set(meant.values()))
        position = {name: column for column, name in enumerate(names)}
        columns = {spelling: position[name] for spelling, name in meant.items()}
        phrases = {
            (form, -1 if interest == NO_INTEREST else columns[interest])
            for interest, listed in lexicon.items()
            for word in listed
            for form in (fold(word), _plural(fold(word)))
        }
        totals: Counter[int] = Counter()
        for spelling in sorted(counts):
            totals[columns[spelling]] += counts[spelling]
        sought = {column for column, total in totals.most_common(_SOUGHT) if total}
        spelled = [(spelling, column) for spelling, column in columns.items() if counts[spelling] and column in sought]
        spelled += [(spelling, position[interest]) for spelling, interest in synonyms if interest in position]
        stops = stop_words()
        for spelling, column in spelled:
            phrases |= {(form, column) for form in _inflections(fold(spelling)) if form not in stops}
        return cls(names, columns, sorted(phrases))

    def baskets(self, accounts: pl.Series, spellings: pl.Series, height: int) -> Matrix:
        """1 where an account, given by its row, has an interest, given in any spelling."""
        columns = np.fromiter(map(self.columns.__getitem__, spellings), np.int32, len(spellings))
        return matrix(Pairs.union(Pairs(accounts.to_numpy(), columns)), (height, len(self.names)))


def _plural(word: str) -> str:
    if not (word[-1:].isalpha() and word.isascii()) or word.endswith("ing") or len(word) < 3:
        return word
    if word.endswith("y") and word[-2] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("ss", "x", "ch", "sh")) else word.removesuffix("s") + "s"


def _inflections(name: str) -> Iterator[str]:
    """The forms in which tweets may hold a declared name. Names such as R and Go mostly mean something else there."""
    if len(name) > 2 or not (name.isascii() and name.isalnum()):
        forms = {name, _plural(name), name.removesuffix("s"), f"{name}ing", f"{name.removesuffix('e')}ing"}
        yield from (form for form in forms if key(form) == key(name))
