"""Counting the interests that tweets mention: whole words and phrases, the longest first, outside links and @names."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import polars as pl

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.kernel import kernel

_GAP, _LETTER = 1, 2
_BASIS, _PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)
_LAST = 0xFFFF
_SPACE, _AT, _DOT, _SLASH, _COLON, _W = map(ord, " @./:w")
_POSTS_AT_ONCE = 1_000
"""Few enough for their code points to stay in the processor's cache."""


def count_mentions(posts: pl.DataFrame, phrases: Sequence[tuple[str, int]], shape: tuple[int, int]) -> Matrix:
    """How often each `account` mentions each interest in its `text`. `phrases` pairs a phrase with its interest."""
    slots, meanings = _phrase_table(phrases, shape[1])
    whole, found = np.diff(meanings.indptr) > 0, [np.empty(0, np.int64)]
    for part in posts.iter_slices(_POSTS_AT_ONCE):
        text = part["text"]
        ends = np.cumsum(text.str.len_chars().to_numpy().astype(np.int64) + 1) - 1
        post, slot = _scan(_codes(text.str.join(" ").item()), ends, _alphabet(), slots, whole)
        found.append(Pairs(part["account"].to_numpy()[post], slot).keys)
    return (matrix(Pairs.of_keys(np.concatenate(found)), (shape[0], len(slots))) @ meanings).sorted_indices()


def _codes(text: str) -> Array:
    """The text's code points, and spaces after them so that kernels may look ahead."""
    return np.frombuffer(f"{text}    ".encode("utf-32-le"), np.uint32)


@cache
def _alphabet() -> Array:
    """For each character of the basic plane, its plain lower-case form times four, plus its kind.

    Characters of scripts without spaces are not letters here, so each of them is a word.
    """
    characters = pl.Series([" " if 0xD800 <= code < 0xE000 else chr(code) for code in range(_LAST + 1)])
    lower = characters.str.to_lowercase()
    bare = lower.str.normalize("NFKD").str.extract("^([a-z0-9])[\u0300-\u036f]*$").fill_null(lower.str.head(1))
    unspaced = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー\ufe0f\u200d_"
    letter = characters.str.contains(rf"[\w--[{unspaced}]]").to_numpy()
    gap = characters.str.contains(r"[\p{Zs}\t_‐-]").to_numpy()
    plain = _codes(bare.replace("’", "'").str.join("").item())[: _LAST + 1]
    return np.where(gap, _SPACE * 4 + _GAP, plain * 4 + letter * _LETTER).astype(np.int32)


def _phrase_table(phrases: Sequence[tuple[str, int]], interests: int) -> tuple[Array, Matrix]:
    """A hash table of the phrases and their beginnings, and slots by interests: 1 where a phrase means that one.

    A phrase that means none has an explicit 0.
    """
    tags = [(f"#{phrase.replace(' ', '').replace('-', '')}", interest) for phrase, interest in phrases]
    texts, meant = zip(*phrases, *tags, ("", -1), strict=True)
    ends = np.cumsum([len(text) + 1 for text in texts]) - 1
    slots = np.zeros(1 << int(ends[-1] * 2).bit_length(), np.uint64)
    found = _enter(_codes("\n".join(texts)), ends, _alphabet(), slots)
    pairs = Pairs.union(Pairs(found, np.array(meant) + 1)[found >= 0])
    entries = Pairs(pairs.source, np.maximum(pairs.target - 1, 0))
    return slots, matrix(entries, (len(slots), interests), pairs.target > 0)


@kernel
def _unit(codes: Array, at: int, end: int, alphabet: Array, digest: np.uint64) -> tuple[int, np.uint64]:
    """Pass one word, run of gaps or other character, and add it to a 64-bit FNV hash."""
    entry = alphabet[min(codes[at], _LAST)]
    if not entry & _LETTER:
        plain = codes[at] if codes[at] > _LAST else entry >> 2
        at += 1
        while entry & _GAP and at < end and alphabet[min(codes[at], _LAST)] & _GAP:
            at += 1
        return at, (digest ^ np.uint64(plain)) * _PRIME
    while entry & _LETTER:
        digest = (digest ^ np.uint64(entry >> 2)) * _PRIME
        at += 1
        entry = alphabet[min(codes[np.uint64(at)], np.uint32(_LAST))]
    return at, digest


@kernel
def _slot(slots: Array, digest: np.uint64) -> int:
    """Where a hash is in the table, or the free slot where it would go."""
    slot = np.int64(digest * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)) & (len(slots) - 1)
    while slots[slot] and slots[slot] != digest:
        slot = (slot + 1) & (len(slots) - 1)
    return int(slot)


@kernel
def _enter(codes: Array, ends: Array, alphabet: Array, slots: Array) -> Array:
    """Put each phrase and its beginnings into the table. Returns the phrases' slots, -1 for an empty one."""
    found, at = np.full(len(ends), -1, np.int32), 0
    for phrase, end in enumerate(ends):
        digest = _BASIS
        while at < end:
            at, digest = _unit(codes, at, end, alphabet, digest)
            found[phrase] = _slot(slots, digest)
            slots[found[phrase]] = digest
        at = end + 1
    return found


@kernel
def _scan(codes: Array, ends: Array, alphabet: Array, slots: Array, whole: Array) -> tuple[Array, Array]:
    """The post and slot of each mention. `whole` tells a phrase's slot from that of a mere beginning."""
    posts, found = np.empty(len(codes), np.int32), np.empty(len(codes), np.int32)
    count, at = 0, 0
    for post, end in enumerate(ends):
        while at < end:
            start = at
            at, digest = _unit(codes, at, end, alphabet, _BASIS)
            link = codes[at] == _COLON and codes[at + 1] == _SLASH and codes[at + 2] == _SLASH
            link |= at - start == 3 and codes[at] == _DOT and codes[start] == codes[start + 1] == codes[start + 2] == _W
            if link or codes[start] == _AT:
                while at < end and _SPACE < codes[at] < 128:
                    at += 1
            elif codes[start] != _DOT or codes[start - 1] <= _SPACE:  # ".net" is not in "example.net"
                reached, best, slot = at, -1, _slot(slots, digest)
                while slots[slot]:
                    if whole[slot]:
                        at, best = reached, slot
                    if reached >= end:
                        break
                    reached, digest = _unit(codes, reached, end, alphabet, digest)
                    slot = _slot(slots, digest)
                if best >= 0:
                    posts[count], found[count] = post, best
                    count += 1
            at += codes[at] == _SPACE
        at = end + 1
    return posts[:count], found[:count]
