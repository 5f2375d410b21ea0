"""Reading a query for all accounts as one table. The query names its columns in a comment."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import polars as pl

from graphrec.store.database import Database
from graphrec.store.schema import no_accounts

_TYPES = {"string": pl.String(), "float": pl.Float64(), "integer": pl.Int64(), "boolean": pl.Boolean()}
_PAGE = 2_000
"""Accounts to a query. Collected lists count against the server's transaction memory."""


def account_ids(db: Database) -> pl.Series:
    """The ids of all accounts but stubs, ascending."""
    ids = pl.Series("id", db.one("network/ids", stubs=False)["ids"], pl.String, strict=False)
    if ids.is_empty():
        raise no_accounts(db)
    return ids.drop_nulls().sort()


def read_table(db: Database, query: str, ids: pl.Series) -> pl.DataFrame:
    """The `rows` that a query collects, a page of `ids` at a time; or at once, if it takes no ids."""
    text = db.queries[query]
    (columns,) = re.findall(r"^// Columns: (.+)", text, re.MULTILINE)
    schema = {name: _TYPES[kind] for name, kind in map(str.split, columns.split(","))}

    def page(start: int) -> pl.DataFrame:
        rows = db.one(query, ids=ids[start : start + _PAGE].to_list())["rows"]
        values: Iterable[tuple[object, ...]] = zip(*rows, strict=True) if rows else [()] * len(schema)
        return pl.DataFrame(dict(zip(schema, values, strict=True)), schema, strict=False)

    with ThreadPoolExecutor(2) as pool:
        return pl.concat(pool.map(page, range(0, max(len(ids), 1) if "$ids" in text else 1, _PAGE)))
