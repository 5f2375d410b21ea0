"""From text to numbered stems: the paper's consistency step, the same for products and posts."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
import Stemmer

from graphrec.arrays import Array, Matrix, places_in_runs
from graphrec.products.tfidf import counted
from graphrec.text.stopwords import stop_words

UNKNOWN = -1
_STOP = " "
_REMEMBERED, _LONGEST_REMEMBERED = 300_000, 40

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
"""Chinese and Japanese put no spaces between words, so each character counts as one."""
_LETTERS = rf"[^\W_{_UNSPACED}]++"
_JOINERS = "'\u0300-\u036f\u0900-\u0963\u0981-\u0dff"
_WORD = re.compile(rf" ?([a-z]++(?=[ ,.;])|{_LETTERS}(?:[{_JOINERS}]++{_LETTERS})*+|[{_UNSPACED}])")
"""The first alternative only halves the time."""
_NO_TEXT = re.compile(
    r"https?://[!-~]+|www\.[!-~]+|pic\.twitter\.com/\w+|@[\w@]+(?:[.-]\w+)*|&#?\w+;|</?[a-z][^<>]{0,200}>"
)
_HASHTAG = re.compile(r"#\w+")
_ACRONYMS = re.compile("[b-df-hj-np-tv-xz]{2,}s")
"""Stemmers leave the plural on "TVs" and "DVDs", which have no vowel."""
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


@dataclass(frozen=True, eq=False)
class Bag:
    """The words of several texts in their order."""

    row: Array
    term: Array
    stop: Array
    size: int

    def counts(self, terms: int) -> Matrix:
        """Texts by terms. Unknown words are left out."""
        known = self.term != UNKNOWN
        return counted(self.row[known], self.term[known], (self.size, terms))

    def take(self, rows: Array) -> Bag:
        """Only these texts, which are in ascending order."""
        place = np.full(self.size, -1, np.int32)
        place[rows] = np.arange(len(rows))
        row = place[self.row]
        return Bag(row[row >= 0], self.term[row >= 0], self.stop[row >= 0], len(rows))

    def content(self) -> Bag:
        """Without the stop words."""
        return self.where(~self.stop)

    def where(self, kept: Array) -> Bag:
        return Bag(self.row[kept], self.term[kept], self.stop[kept], self.size)

    def places(self) -> Array:
        """Each word's position in its text."""
        return places_in_runs(self.row)


def readable(text: str) -> str:
    """The text in lower case, without links and mentions."""
    text = _NO_TEXT.sub(" ", unicodedata.normalize("NFKC", text))
    return _HASHTAG.sub(_spelled_out, text).lower().replace("’", "'")


def split(text: str) -> list[str]:
    return _WORD.findall(readable(text))


def stem(word: str, language: str) -> str:
    """A stop word is kept whole and marked, so that "can" is not the stem of "cans"."""
    if word in _stop_words(language):
        return _STOP + word
    with suppress(KeyError):
        word = Stemmer.Stemmer(language, 0).stemWord(word)  # one a call: threads cannot share a stemmer
    return word[:-1] if _ACRONYMS.fullmatch(word) else word


class Reader(dict[str, int]):
    """Reads texts as the numbers that `number` gives their stems. It remembers words, to stem each only once."""

    def __init__(self, language: str, number: Callable[[str], int]) -> None:
        self._language, self._number = language, number

    def __missing__(self, word: str) -> int:
        stemmed = stem(word, self._language)
        code = 2 * self._number(stemmed) + stemmed.startswith(_STOP)
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(word) <= _LONGEST_REMEMBERED:
            self[word] = code
        return code

    def term(self, word: str) -> int:
        return self[word] >> 1

    def bag(self, texts: Sequence[str]) -> Bag:
        codes, sizes = array("i"), []
        for words in map(split, texts):
            codes.extend(map(self.__getitem__, words))
            sizes.append(len(words))
        code = np.asarray(codes, np.int32)
        return Bag(np.repeat(np.arange(len(texts), dtype=np.int32), sizes), code >> 1, code & 1 == 1, len(texts))


def _spelled_out(hashtag: re.Match[str]) -> str:
    """#StandMixer is two words and #PlayStation is one, so both readings count."""
    parted = _HUMP.sub(" ", hashtag[0])
    return parted if parted == hashtag[0] else f"{hashtag[0]} {parted}"


@cache
def _stop_words(language: str) -> frozenset[str]:
    return stop_words(["en", language])
