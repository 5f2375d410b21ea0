"""Stop words, for the languages that a corpus turns out to be written in."""

from collections.abc import Iterable, Mapping
from functools import cache

import stopwordsiso

from graphrec.text.function_words import FUNCTION_WORDS

_LONGEST = 5
"""The longer entries of the stopwordsiso lists are often content words."""
_SHARE = 0.002
"""The share of all words that a language's stop words must make up for it to count as present."""
_CHANCE = 3
"""So many of a list's words may be frequent by coincidence, as "war" and "die" are in English."""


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
        evidence = {
            language: sum(sorted(frequencies.get(word, 0) for word in words - known if len(word) > 1)[:-_CHANCE])
            for language, words in _lists().items()
        }
        best = max(evidence, key=evidence.__getitem__)
        if evidence[best] <= needed:
            return found
        found.append(best)


def stop_words_in(frequencies: Mapping[str, int]) -> frozenset[str]:
    """The stop words for a corpus in which the lower-case words occur this often."""
    return stop_words(detect_languages(frequencies))


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists = {language: frozenset(words.split()) for language, words in FUNCTION_WORDS.items()}
    for language in sorted(stopwordsiso.langs() - lists.keys()):
        lists[language] = frozenset(word.lower() for word in stopwordsiso.stopwords(language) if len(word) <= _LONGEST)
    return lists
