"""Everyday language: which one a catalogue is written in, and how often people use each stem."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
lazy import wordfreq

from graphrec.arrays import Array
from graphrec.products.words import UNKNOWN, Reader, split
from graphrec.text.stopwords import detect_languages, stop_words

_RAREST = 2e-6
"""What a stem counts as if the lists lack it. They end at one word in a million, and a stem has several forms."""
_NUMBER = 2e-3
"""The lists do not tell numbers apart, and a number alone is no sign of a product."""
_SAMPLE = 2_000


def language_of(texts: Sequence[str]) -> str:
    """The ISO 639-1 code of the language whose stop words the texts use most."""
    counts = Counter(word for text in texts[:: len(texts) // _SAMPLE + 1] for word in split(text))
    telling = {word: count for word, count in counts.items() if len(word) > 1 or not word.isascii()}
    # Detection wants words of two characters or more, which Chinese and Japanese do not have here.
    candidates = [*detect_languages(counts), "zh", "ja"]
    return max(candidates, key=lambda language: sum(telling.get(word, 0) for word in stop_words([language])))


def everyday_shares(terms: Mapping[str, int], language: str) -> Array:
    """Each term's share of the words in everyday text: in this language or, if higher, in English."""
    shares = np.array([_NUMBER if term.isdigit() else _RAREST for term in terms])
    for spoken in sorted({"en", language}):
        try:
            frequencies = wordfreq.get_frequency_dict(spoken, "small")
        except LookupError:
            logging.getLogger("graphrec").warning(
                "No word frequencies are known for the catalogue's language (%s), so unrelated posts may vote.", spoken
            )
            continue
        words = Reader(language, lambda stem: terms.get(stem, UNKNOWN)).bag(list(frequencies))
        weights = np.array(list(frequencies.values()))[words.row]
        shares = np.maximum(shares, np.bincount(words.term + 1, weights, len(terms) + 1)[1:] / weights.sum())
    return shares
