"""One account a line: Mastodon's follow, block and mute exports, and the ids that twarc lists."""

import re
from collections.abc import Iterator

import polars as pl

from graphrec.ingest.contract import Batch, Context
from graphrec.ingest.lists import FOLLOWING, MUTES, named_listing
from graphrec.ingest.platforms import mastodon

NAME = "list of accounts"
_ACCOUNT = re.compile(r"\d+|did:\S+|\S*@\S+")


def recognises(titles: list[str], context: Context) -> bool:
    if titles == ["column_1"]:
        return bool(named_listing(context) and _ACCOUNT.fullmatch(context.memory["head"][0][0]))
    return "account_address" in titles


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    if "show_boosts" in frame.columns:
        listing = FOLLOWING
    else:
        listing = MUTES if "hide_notifications" in frame.columns else named_listing(context) or FOLLOWING
    owner = mastodon.owner(context)
    context.covers(listing.table, listing.owner, owner)
    cells = pl.col("account_address" if "account_address" in frame.columns else "column_1")
    accounts = frame.select("line", id=cells.map_elements(mastodon.typed_address, pl.String))
    yield listing.table, accounts.select("line", pl.lit(owner).alias(listing.owner), pl.col("id").alias(listing.member))
    named = pl.concat([accounts, accounts.head(1).with_columns(id=pl.lit(owner))])
    yield "users", named.filter(pl.col("id").str.contains(".@")).with_columns(handle="id")
