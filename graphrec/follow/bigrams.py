"""Orthogonal sparse bigrams, and the two-class Bayesian classifier that CRM114 builds on them."""

from typing import NamedTuple

import numpy as np
import polars as pl

from graphrec.arrays import Array
from graphrec.kernel import kernel

POSITIVE, NEGATIVE = np.int64(0), np.int64(1)  # Numba would compile a kernel anew for each plain constant
_WEIGHTS = (24, 14, 7, 4)
"""What a token counts for, paired with the one 1, 2, 3 and 4 places before it."""
_WINDOW = len(_WEIGHTS)
_BATCH = 256
_UNICODE_SPACES = r"[\s--\x00-\x7f]"
_NUMBER_BITS = np.uint64(0x7FFF_FFFF)


class Bigrams(NamedTuple):
    """Texts as numbered bigrams. Text i is the rows `starts[i]:starts[i + 1]`, a token each, a column a distance."""

    starts: Array
    numbers: Array
    distinct: int


class Classifier(NamedTuple):
    """How often each bigram occurs in each class, and how many texts each class has."""

    counts: Array
    texts: Array


def find_bigrams(texts: pl.Series) -> Bigrams:
    """Tokens are split at white space, in any script, and keep their case."""
    texts = texts.str.replace_all(_UNICODE_SPACES, " ")
    ends = np.cumsum(texts.str.len_bytes().to_numpy().astype(np.int64) + 1)
    data = np.frombuffer((texts.str.join(" ").item() + " ").encode(), np.uint8)
    starts, tokens = np.zeros(len(texts) + 1, np.int64), np.empty(len(data) // 2 + 1, np.uint64)
    _hash_tokens(data, ends, starts, tokens)
    numbers = np.empty((starts[-1], _WINDOW), np.uint32)
    distinct = _number_bigrams(tokens, starts, np.zeros(numbers.size * 5 // 4 + 1, np.uint64), numbers.ravel())
    return Bigrams(starts, numbers, distinct)


def untrained(bigrams: Bigrams) -> Classifier:
    return Classifier(np.zeros((bigrams.distinct, 2), np.int32), np.zeros(2, np.int64))


@kernel
def learn(classifier: Classifier, bigrams: Bigrams, text: int, side: np.int64, step: int) -> None:
    """Add a text to the POSITIVE or NEGATIVE class with step 1; take it out again with step -1."""
    counts, numbers = classifier.counts, bigrams.numbers
    classifier.texts[side] += step
    for token in range(bigrams.starts[text], bigrams.starts[text + 1]):
        for distance in range(_WINDOW):
            counts[numbers[token, distance], side] += step


@kernel
def log_odds(classifier: Classifier, bigrams: Bigrams, text: int) -> float:
    """CRM114's pR: the base-10 logarithm of the odds that a text is of the positive class."""
    counts, numbers = classifier.counts, bigrams.numbers
    positives, negatives = max(classifier.texts[POSITIVE], 1), max(classifier.texts[NEGATIVE], 1)
    # The scales have single precision, as in CRM114: their rounding decides what the floors below give.
    mean = (positives + negatives) / 2
    positive_scale, negative_scale = np.float32(mean / positives), np.float32(mean / negatives)
    total, above, below = 0.0, 1.0, 1.0
    for token in range(bigrams.starts[text], bigrams.starts[text + 1]):
        for distance in range(_WINDOW):
            number, weight = numbers[token, distance], _WEIGHTS[distance]
            positive = np.floor(counts[number, POSITIVE] * weight * positive_scale)
            negative = np.floor(counts[number, NEGATIVE] * weight * negative_scale)
            # p = 1/2 + (h - h') / (16 (h + h' + 1)) for each class; the denominators cancel in their ratio.
            above *= 9.0 * positive + 7.0 * negative + 8.0
            below *= 7.0 * positive + 9.0 * negative + 8.0
        if above > 1e200:
            total, above, below = total + np.log10(above / below), 1.0, 1.0
    return float(total + np.log10(above / below))


@kernel
def _stir(bits: np.uint64) -> np.uint64:
    """One round of Fibonacci hashing, with the well-mixed upper half folded into the lower."""
    bits *= np.uint64(0x9E37_79B9_7F4A_7C15)
    return bits ^ (bits >> np.uint64(32))


@kernel
def _hash_tokens(data: Array, ends: Array, starts: Array, tokens: Array) -> None:
    """Fill `tokens` with each token's 64-bit hash, and `starts` with each text's first. Texts end in a space."""
    count, position, state = 0, 0, np.uint64(0)
    for text in range(len(ends)):
        for byte in data[position : ends[text]]:
            inside = (byte > 32) & (byte != 127)
            tokens[count] = state
            count += (state != 0) & (not inside)
            state = _stir(state + np.uint64(byte)) * np.uint64(inside)
        position, starts[text + 1] = ends[text], count


@kernel
def _number_bigrams(tokens: Array, starts: Array, slots: Array, numbers: Array) -> int:
    """Number the bigrams as they first occur, which keeps one text's rare ones together in memory.

    `slots` is an empty hash table. A slot holds 33 bits of a bigram's hash, and its number plus one.
    """
    distinct, text, size, half = 0, 0, np.uint64(len(slots)), np.uint64(32)
    keys, seen = np.empty(_BATCH * _WINDOW, np.uint64), np.empty(_BATCH * _WINDOW, np.uint64)
    for first in range(0, starts[-1], _BATCH):
        count = 0
        for token in range(first, min(first + _BATCH, starts[-1])):
            while token >= starts[text + 1]:
                text += 1
            for distance in range(_WINDOW):
                earlier = tokens[token - distance - 1] if token - distance > starts[text] else np.uint64(0)
                keys[count] = _stir(_stir(earlier + np.uint64(distance)) + tokens[token])
                count += 1
        for i in range(count):  # with no branch between them, the cache misses of a batch overlap
            seen[i] = slots[(keys[i] >> half) * size >> half]
        for i in range(count):
            slot, mark, held = (keys[i] >> half) * size >> half, keys[i] << np.uint64(31), seen[i]
            if held & ~_NUMBER_BITS != mark or not held:
                while slots[slot] and slots[slot] & ~_NUMBER_BITS != mark:
                    slot = slot + np.uint64(1) if slot + np.uint64(1) < size else np.uint64(0)
                if not slots[slot]:
                    distinct += 1
                    slots[slot] = mark | np.uint64(distinct)
                held = slots[slot]
            numbers[first * _WINDOW + i] = (held & _NUMBER_BITS) - np.uint64(1)
    return distinct
