"""What `stats`, `clean` and `forget` report."""

from dataclasses import dataclass

from graphrec.results.account import Account


@dataclass(frozen=True)
class Derived:
    """How much graphrec has derived. Other people's data under the same names is not counted."""

    friendships: int
    communities: int
    memberships: int
    similar_accounts: int
    inferred_interests: int
    rules: int
    recommended_products: int
    models: int


@dataclass(frozen=True)
class Stats:
    """What a database holds. `sources` are the names of its imports."""

    accounts: int
    stubs: int
    follows: int
    posts: int
    retweets: int
    likes: int
    mentions: int
    hashtags: int
    interactions: int
    blocks: int
    mutes: int
    dismissals: int
    declared_interests: int
    products: int
    ratings: int
    pages: int
    forgotten: int
    derived: Derived
    sources: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Cleaned:
    removed: Derived
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Forgotten:
    """`erased` counts the account, its posts and their relationships by type. `left` says what others wrote."""

    user: Account
    erased: dict[str, int]
    left: tuple[str, ...]
