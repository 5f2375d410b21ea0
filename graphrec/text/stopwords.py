"""Stop words, for the languages that a corpus turns out to be written in."""

from collections.abc import Iterable, Mapping
from functools import cache

import stopwordsiso

from graphrec.text.function_words import FUNCTION_WORDS

_LONGEST = 5
"""The longer entries of the stopwordsiso lists are often content words."""
_SHARE = 0.002
"""The share of all words that a language's stop words must make up for it to count as present."""
_CHANCE, _CHANCE_SHARE = 3, 1 / 8
"""So many of a list's words, or that share of those found, may be frequent by chance, as "die" is in English."""


def stop_words(languages: Iterable[str] = ("en",)) -> frozenset[str]:
    """The lower-case stop words of these languages, named by ISO 639-1 code. Unknown languages have none."""
    return frozenset().union(*(_lists().get(language, ()) for language in languages))


def detect_languages(frequencies: Mapping[str, int]) -> list[str]:
    """The languages of a corpus, from how often each lower-case word occurs.

    English, which is mixed into all others, comes first. Each next one explains the most words still unexplained.
    """
    needed = _SHARE * sum(frequencies.values())
    found = ["en"]
    while True:
        known = stop_words(found)
        evidence = {language: _evidence(words - known, frequencies) for language, words in _lists().items()}
        best = max(evidence, key=evidence.__getitem__)
        if evidence[best] <= needed:
            return found
        found.append(best)


def stop_words_in(frequencies: Mapping[str, int]) -> frozenset[str]:
    """The stop words for a corpus in which the lower-case words occur this often."""
    return stop_words(detect_languages(frequencies))


def _evidence(words: frozenset[str], frequencies: Mapping[str, int]) -> int:
    found = sorted((frequencies[word] for word in words if len(word) > 1 and word in frequencies), reverse=True)
    return sum(found[max(_CHANCE, int(len(found) * _CHANCE_SHARE)) :])


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists = {language: frozenset(words.split()) for language, words in FUNCTION_WORDS.items()}
    for language in sorted(stopwordsiso.langs() - lists.keys()):
        lists[language] = frozenset(word.lower() for word in stopwordsiso.stopwords(language) if len(word) <= _LONGEST)
    return lists
