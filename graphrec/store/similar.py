"""Reading what TSim's signals need, for a few accounts or for all, as columns and in pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
import polars as pl

from graphrec.store.database import Database
from graphrec.store.forgotten import forgotten

_PAGE = 40_000
"""Tweets to a query. An account counts as four."""
_TEXT, _NUMBER = pl.String(), pl.Float64()
_SCORED = dict.fromkeys(("source", "target", "kind"), _TEXT) | dict.fromkeys(("score", "seen", "total"), _NUMBER)
_PROFILE = {
    **dict.fromkeys(("id", "handle", "name", "gender", "language", "location"), _TEXT),
    **dict.fromkeys(("stub", "discoverable"), pl.Boolean()),
    **dict.fromkeys(("follows", "posts"), pl.Int64()),
}


def read_profiles(db: Database, ids: Sequence[str]) -> pl.DataFrame:
    """Sorted by id. What a profile lacks is empty, and a forgotten account that others still hold is as a stub."""
    asked = pl.DataFrame({"id": ids}, {"id": _TEXT}).with_columns(posts=0)
    profiles = _read(db, "similar/accounts", asked, _PROFILE).unique("id").sort("id")
    return profiles.with_columns(pl.col("stub") | pl.col("id").is_in(list(forgotten(db, ids))))


def read_interactions(db: Database, accounts: pl.DataFrame) -> pl.DataFrame:
    """What the accounts did: each pair's `score` from the tweets, how many were `seen`, and its imported `total`."""
    mentions = _read(db, "similar/mentions", accounts.filter(pl.col("posts") > 0), _SCORED)
    return pl.concat([mentions, _read(db, "similar/reactions", accounts, _SCORED)])


def read_barred(db: Database, accounts: pl.DataFrame) -> pl.DataFrame:
    """The pairs with a block, a mute or a dismissal between them."""
    found = (
        pl.DataFrame(db.one("network/exclusions", ids=ids), {"source": pl.Int64, "target": _TEXT, "reason": _TEXT})
        .with_columns(pl.lit(pl.Series(ids, dtype=_TEXT)).gather("source").alias("source"))
        for ids in (page["id"].to_list() for page in pages(accounts))
    )  # fmt: skip
    return pl.concat(found)


def read_interests(db: Database, accounts: pl.DataFrame) -> pl.DataFrame:
    """Those that the accounts declare or mention."""
    rows = [
        (account, interest, mentions)
        for page in pages(accounts.with_columns(posts=0))
        for account, interest, declared, _, mentions, *_ in db.one("interests/of_accounts", ids=page["id"].to_list())[
            "rows"
        ]
        if declared or mentions
    ]
    return pl.DataFrame(rows, {"id": _TEXT, "interest": _TEXT, "mentions": pl.Int64}, orient="row")


def read_tagged(db: Database, accounts: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `id` and `text` of their tweets with hashtags, and each `hashtag` with the position of its `tweet`."""
    row = db.one("similar/tagged", ids=accounts["id"].to_list())
    lists = row.pop("hashtags")  # polars takes long over lists of lists
    tags = {"tweet": np.repeat(np.arange(len(lists)), list(map(len, lists))), "hashtag": list(chain(*lists))}
    return pl.DataFrame(row, {"id": _TEXT, "text": _TEXT}), pl.DataFrame(tags, {"tweet": pl.Int64, "hashtag": _TEXT})


def read_stances(db: Database, accounts: pl.DataFrame) -> pl.DataFrame:
    """A row of lists for each account whose stored stances are up to date."""
    schema = {"id": _TEXT, "hashtag": pl.List(_TEXT), "stance": pl.List(_NUMBER)}
    return _read(db, "similar/stances", accounts.with_columns(posts=pl.col("posts") // 20), schema)


def pages(accounts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Runs of accounts with a bounded number of `posts`. There is always one, if only an empty one."""
    starts = np.flatnonzero(np.diff(np.cumsum(accounts["posts"].to_numpy() + 4) // _PAGE)) + 1
    for start, end in zip([0, *starts], [*starts, accounts.height], strict=True):
        yield accounts[int(start) : int(end)]


def _read(db: Database, query: str, accounts: pl.DataFrame, schema: Mapping[str, pl.DataType]) -> pl.DataFrame:
    found = (db.one(query, ids=page["id"].to_list()) if page.height else None for page in pages(accounts))
    return pl.concat(pl.DataFrame(columns, schema, strict=False) for columns in found)
