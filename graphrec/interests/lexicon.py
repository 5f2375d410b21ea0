"""The word lists that ship with graphrec, and how the user's own join them."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator

from graphrec.shipped import SEED

Pair = tuple[str, str]


def shipped(name: str) -> list[Pair]:
    with (SEED / "lexicon" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return [(left, right) for left, right in csv.reader(file)][1:]


def lexicon_of(rows: Iterable[Pair]) -> dict[str, list[str]]:
    """Each interest's words, from rows of an interest and a list. An interest without any is its own word."""
    words: dict[str, list[str]] = defaultdict(list)
    for interest, listed in rows:
        words[interest] += list(_split(listed)) or [interest]
    return {interest: list(dict.fromkeys(listed)) for interest, listed in sorted(words.items())}


def _split(listed: str) -> Iterator[str]:
    return filter(None, map(str.strip, listed.translate(str.maketrans(",|\n", ";;;")).split(";")))
