"""The results of who to follow."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from graphrec.results.account import Account
from graphrec.results.rows import Rows
lazy from graphrec.results.subgraph import subgraph

SIMILARITIES = ("tweet_sim", "followee_sim", "followee_tweet_sim")
"""The names of the three cosines, in the order in which they are computed."""


@dataclass(frozen=True)
class Recommendation:
    user: Account
    weight: float
    """The predicted degree of friendship, from 0 to 1."""
    reasons: tuple[str, ...]
    tweet_sim: float
    followee_sim: float
    followee_tweet_sim: float


@dataclass(frozen=True)
class Explanation:
    """Why `other` is suggested to `user`, or why not."""

    user: Account
    other: Account
    suggested: bool
    rank: int | None
    """The place in the list, from 1."""
    weight: float
    reasons: tuple[str, ...]
    """What speaks for the pair."""
    why_not: tuple[str, ...]
    tweet_sim: float
    followee_sim: float
    followee_tweet_sim: float


@dataclass(frozen=True)
class Similarities:
    """The fuzzy paper's three cosines."""

    user: Account
    other: Account
    tweet_sim: float
    followee_sim: float
    followee_tweet_sim: float


@dataclass(frozen=True)
class RefreshSummary:
    """What a refresh did, or in a dry run would do."""

    method: str
    links: tuple[str, ...]
    accounts: int
    scored: int
    """The accounts whose edges were computed: all of them, or the changed ones."""
    edges: int
    """The FRIENDSHIP edges of those accounts."""
    created: int
    updated: int
    deleted: int
    community_writes: int
    interest_writes: int
    dry_run: bool
    seconds: float


@dataclass(frozen=True)
class Tweet:
    id: str
    account: str
    """The id of the account that wrote or retweeted it."""
    text: str | None


@dataclass(frozen=True)
class FriendOfFriend:
    user: Account
    via: int
    """How many followees follow this account."""


class Neighborhood(Rows[Any]):
    """The accounts, tweets or friends of friends around `user`."""

    def __init__(self, rows: Iterable[Account | Tweet | FriendOfFriend], user: Account, kind: str) -> None:
        super().__init__(rows)
        self.user, self.kind = user, kind

    def to_subgraph(self) -> Any:
        """The same as a py2neo Subgraph. Needs the `py2neo` extra."""
        return subgraph(self)
