"""The tables that every format gives."""

from dataclasses import dataclass
from typing import Literal

import polars as pl

Kind = Literal["id", "account", "text", "time", "number", "count", "flag", "list", "accounts"]

TYPES: dict[Kind, pl.DataType] = {
    "id": pl.String(),
    "account": pl.String(),
    "text": pl.String(),
    "time": pl.Int64(),  # milliseconds since 1970, UTC
    "number": pl.Float64(),
    "count": pl.Int64(),
    "flag": pl.Boolean(),
    "list": pl.List(pl.String()),
    "accounts": pl.List(pl.String()),
}


@dataclass(frozen=True)
class Table:
    key: tuple[str, ...]
    """The columns that no row may lack. Rows that agree in them describe one thing."""
    columns: dict[str, Kind]

    @property
    def schema(self) -> dict[str, pl.DataType]:
        return {name: TYPES[kind] for name, kind in self.columns.items()}

    def of_kind(self, *kinds: Kind) -> list[str]:
        return [name for name, kind in self.columns.items() if kind in kinds]


# `record` is the id by which a stream later deletes the row. Of two versions, the higher `revision` wins.
TABLES = {
    "users": Table(
        ("id",),
        {
            "id": "account",
            "handle": "text",
            "name": "text",
            "bio": "text",
            "location": "text",
            "language": "text",
            "gender": "text",
            "discoverable": "flag",
            "interests": "list",  # becomes rows of `interests`
            "revision": "count",
        },
    ),
    "follows": Table(
        ("follower", "followee"),
        {"follower": "account", "followee": "account", "weight": "number", "created_at": "time", "record": "id"},
    ),
    "posts": Table(
        ("id",),
        {
            "id": "id",
            "author": "account",
            "text": "text",
            "created_at": "time",
            "language": "text",
            "conversation": "id",
            "reply_to": "id",
            "quote_of": "id",
            "retweet_of": "id",  # makes the row one of `retweets`
            "hashtags": "list",  # besides those in the text
            "mentions": "accounts",  # in place of those in the text: ids, or @names
            "record": "id",  # a second id, by which a deletion may name the post
            "revision": "count",
        },
    ),
    "retweets": Table(("user", "post"), {"user": "account", "post": "id", "created_at": "time", "record": "id"}),
    "likes": Table(("user", "post"), {"user": "account", "post": "id", "created_at": "time", "record": "id"}),
    "interactions": Table(
        ("source", "target", "kind"), {"source": "account", "target": "account", "kind": "text", "count": "count"}
    ),
    "blocks": Table(("blocker", "blocked"), {"blocker": "account", "blocked": "account", "record": "id"}),
    "mutes": Table(("muter", "muted"), {"muter": "account", "muted": "account"}),
    "interests": Table(("user", "interest"), {"user": "account", "interest": "text"}),
    "products": Table(
        ("id",),
        {
            "id": "id",
            "name": "text",
            "description": "text",
            "category": "text",  # "Audio > Headphones > Wireless"
            "tags": "list",
            "price": "number",
            "url": "text",
            "available": "flag",
        },
    ),
    "pages": Table(("user", "page"), {"user": "account", "page": "id", "name": "text", "category": "text"}),
    "ratings": Table(("user", "product"), {"user": "account", "product": "id", "rating": "number"}),
    "deletions": Table(("id", "kind"), {"id": "id", "kind": "text"}),
}

DELETIONS = ("users", "posts", "posts_by", "follows", "retweets", "likes", "blocks")
"""The kinds of deletion. `posts_by` names an account whose posts and retweets go; the last four name a `record`."""

LEVEL_SEPARATOR = " > "
