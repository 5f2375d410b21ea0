"""From text to numbered stems: the paper's consistency step, the same for products and posts."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
import Stemmer

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.text.stopwords import stop_words

UNKNOWN = -1
_STOP = " "
_BATCH = 20_000

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
"""Chinese and Japanese put no spaces between words, so each character counts as one."""
_LETTERS = rf"[^\W_{_UNSPACED}]+"
_JOINERS = "'\u0300-\u036f\u0900-\u0963\u0981-\u0dff"
_WORD = re.compile(rf"{_LETTERS}(?:[{_JOINERS}]+{_LETTERS})*|[{_UNSPACED}]")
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
        return matrix(Pairs(self.row[known], self.term[known]), (self.size, terms))

    def take(self, rows: Array) -> "Bag":
        """Only these texts, which are in ascending order."""
        place = np.full(self.size, -1, np.int32)
        place[rows] = np.arange(len(rows))
        row = place[self.row]
        return Bag(row[row >= 0], self.term[row >= 0], self.stop[row >= 0], len(rows))

    def content(self) -> "Bag":
        """Without the stop words."""
        kept = ~self.stop
        return Bag(self.row[kept], self.term[kept], self.stop[kept], self.size)


def readable(text: str) -> str:
    """The text in lower case, without links and mentions."""
    text = _NO_TEXT.sub(" ", unicodedata.normalize("NFKC", text))
    return _HASHTAG.sub(_spelled_out, text).lower().replace("’", "'")


def split(text: str) -> list[str]:
    return _WORD.findall(readable(text))


def stems(words: Sequence[str], language: str) -> list[str]:
    """The stem of each word. A stop word is kept whole and marked, so that "can" is not the stem of "cans"."""
    stop = _stop_words(language)
    try:
        stemmed = Stemmer.Stemmer(language, 0).stemWords(words)  # one a call: threads cannot share a stemmer
    except KeyError:
        stemmed = words
    stemmed = [stem[:-1] if stem[-1:] == "s" and _ACRONYMS.fullmatch(stem) else stem for stem in stemmed]
    return [_STOP + word if word in stop else stem for word, stem in zip(words, stemmed, strict=True)]


def bag(texts: Sequence[str], language: str, number: Callable[[str], int]) -> Bag:
    """The texts' words, as the numbers that `number` gives their stems."""
    rows, codes = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    coded: dict[str, int] = {}
    for start in range(0, len(texts), _BATCH):
        split_texts = [split(text) for text in texts[start : start + _BATCH]]
        words = list(chain.from_iterable(split_texts))
        new = [word for word in dict.fromkeys(words) if word not in coded]
        coded.update(zip(new, [2 * number(stem) + (stem[:1] == _STOP) for stem in stems(new, language)], strict=True))
        codes.append(np.fromiter(map(coded.__getitem__, words), np.int32, len(words)))
        rows.append(np.repeat(np.arange(start, start + len(split_texts), dtype=np.int32), list(map(len, split_texts))))
    code = np.concatenate(codes)
    return Bag(np.concatenate(rows), code >> 1, code & 1 == 1, len(texts))


def _spelled_out(hashtag: re.Match[str]) -> str:
    """#StandMixer is two words and #PlayStation is one, so both readings count."""
    parted = _HUMP.sub(" ", hashtag[0])
    return parted if parted == hashtag[0] else f"{hashtag[0]} {parted}"


@cache
def _stop_words(language: str) -> frozenset[str]:
    return stop_words(["en", language])
