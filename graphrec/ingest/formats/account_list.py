"""One account a line: Mastodon's follow, block and mute exports, and the ids that twarc lists."""

import re
from collections.abc import Iterator
from functools import partial

import polars as pl

from graphrec.ingest.contract import BadRecordError, Batch, Context, Record, Row
from graphrec.ingest.lists import FOLLOWING, MUTES, Listing, named_listing
from graphrec.ingest.platforms import mastodon

NAME = "list of accounts"
_ACCOUNT = re.compile(r"\d+|did:\S+|\S*@\S+|https?://\S+")


def recognises(titles: list[str], context: Context) -> bool:
    if titles[:1] != ["column_1"]:
        return "account_address" in titles
    # With a second account in its rows, the file is a list of edges.
    head = context.memory["head"]
    alone = sum(bool(_ACCOUNT.fullmatch(row[0])) and not any(map(_ACCOUNT.fullmatch, row[1:2])) for row in head)
    return alone > len(head) / 2 and named_listing(context) is not None


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    if "show_boosts" in frame.columns:
        listing = FOLLOWING
    else:
        listing = MUTES if "hide_notifications" in frame.columns else named_listing(context) or FOLLOWING
    return context.by_row(frame, partial(_row, listing, mastodon.owner(context), context))


def _row(listing: Listing, owner: str, context: Context, row: Record) -> Iterator[Row]:
    cell = row.get("account_address") or row.get("column_1") or ""
    if not _ACCOUNT.fullmatch(cell):
        raise BadRecordError(f"{cell[:40]!r} is neither an address, such as name@host, nor an id")
    member = mastodon.typed_address(cell)
    yield from listing.rows(owner, [member], context)
    yield from (("users", {"id": id, "handle": id}) for id in (owner, member) if "@" in id[1:])
