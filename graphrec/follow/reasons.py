"""Reasons in plain words. Each states a fact of the present graph."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

lazy import numpy as np

from graphrec.text.function_words import FUNCTION_WORDS
lazy from graphrec.arrays import Model
lazy from graphrec.follow.fuzzy_system.inference import fired

_WORD = re.compile(r"\S+://\S+|[#&]\w+|(@\w[\w.@-]*\w|[^\W\d_]{4,}(?!['’]?\w))")
_STOP = frozenset(" ".join(FUNCTION_WORDS.values()).split())
_VERBS = {"mention": "mentioned", "retweet": "retweeted", "reply": "replied to", "quote": "quoted", "like": "liked"}
_ALIKE = 0.03
"""Below this cosine of their tweets, what two accounts' texts share is chance."""


@dataclass
class Writing:
    """A sample of what one account posts."""

    hashtags: list[str | None] = field(default_factory=list)
    texts: list[str | None] = field(default_factory=list)

    @cached_property
    def tags(self) -> Counter[str]:
        return Counter(f"#{tag}" for tag in self.hashtags if tag)

    @cached_property
    def words(self) -> Counter[str]:
        found = _WORD.findall(" ".join(filter(None, self.texts)).lower())
        return Counter(word for word in found if word and word not in _STOP)


@dataclass
class Facts:
    """What links a user to one other account."""

    followees: int
    """How many accounts the user follows."""
    via: int
    """How many of them follow the other."""
    via_names: list[str]
    shared: int
    """How many of them the other follows."""
    follows_back: bool
    followers: int
    given: list[str]
    """The kinds of the user's interactions with the other."""
    received: list[str]
    writing: tuple[Writing, Writing] = field(default_factory=lambda: (Writing(), Writing()))
    lookalike: tuple[str, int] | None = None
    """A follower of the other, and how many followees that follower shares with the user."""

    @property
    def close(self) -> bool:
        return bool(self.via or self.shared > 1 or self.follows_back or self.given)


def reasons(facts: Facts, tweet_sim: float) -> tuple[str, ...]:
    """Never empty: where nothing links the two, it says that the account is merely popular."""
    found = (*_links(facts), *_interactions(facts), *_texts(*facts.writing, tweet_sim))
    if found:
        return found
    if facts.followers:
        return (f"Popular: followed by {_counted(facts.followers, 'account')}",)
    return ("Fills the list: nothing links you directly",)


def fuzzy_reasons(model: Model, cosines: Sequence[Sequence[float]]) -> list[str]:
    """For each row of three similarities, the rule that fires most strongly."""
    return [f"Fuzzy rule: {rule}" for rule in fired(model, np.array(cosines))] if cosines else []


def _links(facts: Facts) -> Iterator[str]:
    if facts.follows_back:
        yield "Follows you"
    if more := facts.via - len(facts.via_names):
        yield f"Followed by {', '.join(facts.via_names)} and {more} more that you follow"
    elif facts.via:
        yield f"Followed by {_listed(facts.via_names)}, whom you follow"
    if facts.shared:
        yield f"Similar to you: follows {facts.shared} of the accounts that you follow"
    if facts.lookalike:
        name, shared = facts.lookalike
        yield f"Followed by {name}, who is similar to you: you share {_counted(shared, 'followee')}"


def _interactions(facts: Facts) -> Iterator[str]:
    if verbs := [verb for kind, verb in _VERBS.items() if kind in facts.given]:
        yield f"You have {_listed(verbs)} {'their posts' if 'like' in facts.given and len(verbs) == 1 else 'them'}"
    if verbs := [verb for kind, verb in _VERBS.items() if kind in facts.received]:
        yield f"They have {_listed(verbs)} {'your posts' if 'like' in facts.received and len(verbs) == 1 else 'you'}"


def _texts(own: Writing, other: Writing, tweet_sim: float) -> Iterator[str]:
    if tags := _shared(own.tags, other.tags):
        yield f"You both use {_listed(tags)}"
    elif tweet_sim >= _ALIKE and (words := _shared(own.words, other.words)):
        if topics := [word for word in words if not word.startswith("@")]:
            yield f"You both write about {_listed(topics)}"
        if names := [word for word in words if word.startswith("@")]:
            yield f"You both mention {_listed(names)}"


def _shared(first: Mapping[str, int], second: Mapping[str, int]) -> list[str]:
    """The three that both use most. Of equals the longer, which is likelier to be rare."""
    both = first.keys() & second.keys()
    return sorted(both, key=lambda term: (-min(first[term], second[term]), -len(term), term))[:3]


def _listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
