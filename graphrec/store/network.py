"""Reading the social graph in bulk, as columns and in pages."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import polars as pl

from graphrec.arrays import Array
from graphrec.network import Network, link_kinds
from graphrec.store.database import Database
from graphrec.store.forgotten import forgotten
from graphrec.store.schema import no_accounts, repeated_ids

_PAGE = 200_000
"""Relationships to a query. Collected lists count against the server's transaction memory."""
_POST_COST = 5
_ACCOUNT_COST = 10
_NEIGHBORS = 1000
_FEW_LEFT = 50
"""Where an account has no more than these left to follow, its list can run short, so its stubs are read too."""

_POSITION = pl.Int32()
_INTERACTIONS = {"source": pl.String(), "target": _POSITION, "kind": pl.String(), "count": pl.Float32()}
_COLUMNS: dict[str, dict[str, pl.DataType]] = {
    "accounts": {
        "id": pl.String(),
        "handle": pl.String(),
        "stub": pl.Boolean(),
        "discoverable": pl.Boolean(),
        "follows": pl.Int64(),
        "posts": pl.Int64(),
    },
    "follows": {"source": _POSITION, "target": pl.String(), "weight": pl.Float32(), "created_at": pl.Int64()},
    "posts": {
        "account": _POSITION,
        "text": pl.String(),
        "retweet": pl.Boolean(),
        "reply": pl.Boolean(),
        "created_at": pl.Int64(),
    },
    "exclusions": {"source": _POSITION, "target": pl.String(), "reason": pl.String()},
    "totals": _INTERACTIONS,
    "mentions": _INTERACTIONS,
    "reactions": _INTERACTIONS,
}


def read_network(db: Database, links: Sequence[str] | None = None) -> Network:
    """The whole graph. Stubs are left out where follows give every account enough to choose from."""
    counts = db.one("network/counts")
    accounts = read_accounts(db, db.one("network/ids", stubs=False)["ids"])
    if accounts["stub"].all():
        raise no_accounts(db)
    if accounts["id"].n_unique() < accounts.height:
        raise repeated_ids(db)
    if link_kinds(links, counts["follows"] > 0) != ("follows",):
        stubs = db.one("network/ids", stubs=True)["ids"]
    else:
        needy = accounts.filter(pl.len() - pl.col("follows") <= _FEW_LEFT)["id"].to_list()
        stubs = db.one("network/stubs", ids=needy, limit=_FEW_LEFT)["ids"] if needy else []
    accounts = pl.concat([accounts, read_accounts(db, sorted(set(stubs) - set(accounts["id"].to_list())))])
    tables = read_tables(db, accounts, counts)
    return Network.of(tables.pop("accounts"), links, **tables)


def read_around(db: Database, ids: Sequence[str], former: Sequence[str]) -> dict[str, pl.DataFrame]:
    """The tables of these accounts, with the follows of their neighbours: all that lies two steps from them.

    `former` followers are read too, as they may have left.
    """
    tables = read_tables(db, read_accounts(db, ids), db.one("network/counts"))
    near = db.one("network/neighbors", ids=ids, limit=_NEIGHBORS)["ids"]
    others = read_accounts(db, sorted({*near, *former[:_NEIGHBORS]} - set(ids)))
    others = others.filter(pl.col("follows").cum_sum() <= _PAGE)
    return tables | {
        "accounts": pl.concat([tables["accounts"], others], how="diagonal"),
        "follows": pl.concat([tables["follows"], read_follows(db, others)]),
    }


def read_accounts(db: Database, ids: Sequence[str]) -> pl.DataFrame:
    """Those of the accounts that exist. The node of a forgotten one may remain, where someone else wrote it."""
    asked = pl.Series(ids, dtype=pl.String)
    asked = asked.filter(~asked.is_in(list(forgotten(db, ids))))
    accounts = _read(db, "accounts", asked, np.zeros(len(asked)))
    return accounts.with_columns(pl.col("handle").replace("", None))


def read_follows(db: Database, accounts: pl.DataFrame) -> pl.DataFrame:
    follows = _read(db, "follows", accounts["id"], accounts["follows"].to_numpy())
    return follows.with_columns(pl.col("created_at").replace(0, None))


def read_tables(db: Database, accounts: pl.DataFrame, counts: dict[str, int]) -> dict[str, pl.DataFrame]:
    """A network's tables, by id, for these accounts: what they do, and the interactions that they receive."""
    cost = accounts["posts"].to_numpy() * _POST_COST

    def read(query: str, present: int, **parameters: Any) -> pl.DataFrame:
        return _read(db, query, accounts["id"] if present else accounts["id"].clear(), cost, **parameters)

    posts = read("posts", counts["posts"], replies=counts["replies"] > 0)
    dated = posts.filter(pl.col("created_at") != 0, pl.col("created_at") <= time.time())
    last_posts = dated.group_by(id="account").agg(last_post=pl.col("created_at").max())
    return {
        "accounts": accounts.join(last_posts, on="id", how="left"),
        "follows": read_follows(db, accounts),
        "posts": posts,
        "exclusions": read("exclusions", counts["exclusions"]),
        "interactions": pl.concat(
            [
                read("totals", counts["totals"]),
                read("mentions", counts["mentions"]),
                read("reactions", counts["reactions"] + counts["replies"]),
            ]
        ),
    }


def _read(db: Database, query: str, ids: pl.Series, cost: Array, **parameters: Any) -> pl.DataFrame:
    """A query's columns for all ids, with positions turned back into ids. Two pages are under way at a time."""
    schema = _COLUMNS[query]

    def page(start: int, end: int) -> pl.DataFrame:
        asked = ids[start:end]
        row = db.one(f"network/{query}", ids=asked.to_list(), **parameters) if len(asked) else {}
        columns = (pl.Series(name, row.get(name), kind, strict=False) for name, kind in schema.items())
        return pl.DataFrame(
            [asked.gather(column).alias(column.name) if column.dtype == _POSITION else column for column in columns]
        )

    pages = np.cumsum(cost[: len(ids)] + _ACCOUNT_COST) // _PAGE
    bounds = [0, *(np.flatnonzero(np.diff(pages)) + 1).tolist(), len(ids)]
    with ThreadPoolExecutor(2) as pool:
        return pl.concat(pool.map(page, bounds[:-1], bounds[1:]))
