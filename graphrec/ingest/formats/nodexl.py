"""NodeXL's Edges and Vertices sheets. An account's id is its name in the sheet."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

import polars as pl

from graphrec.ingest.contract import Batch, Context, Record, Row
from graphrec.ingest.edges import edges, first_of
from graphrec.ingest.platforms import twitter

NAME = "NodeXL table"


def recognises(titles: list[str], context: Context) -> bool:
    return {"vertex_1", "vertex_2"} <= set(titles) or ("vertex" in titles and "group" not in titles)


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    if "vertex_1" not in frame.columns:
        yield from context.by_row(frame, _vertex)
        return
    frame = frame.filter(first_of(frame, "visibility").str.to_lowercase().ne_missing("skip"))
    # A spreadsheet rounds the id, but not the link that holds it too.
    link = first_of(frame, "twitter_page_for_tweet").str.extract(r"/status(?:es)?/(\d+)")
    stated = pl.when(first_of(frame, "tweet").is_not_null()).then(first_of(frame, "imported_id").str.strip_chars("'"))
    relationship = first_of(frame, "relationship")
    frame = frame.with_columns(tweet_id=pl.coalesce(link, stated))
    yield from context.by_row(frame.filter(pl.col("tweet_id").is_not_null()), _tweet)
    others = frame.filter(pl.col("tweet_id").is_null()).select(
        "line",
        source="vertex_1",
        target="vertex_2",
        label=relationship,
        undirected=False,
        weight=first_of(frame, "edge_weight", "weight"),
        created_at=pl.lit(None, pl.String),
    )
    yield from edges(others, context)


def _tweet(row: Record) -> Iterator[Row]:
    """Every row of a tweet gives the same post, since the text names all the accounts that it has rows for."""
    yield from (("users", {"id": name, "handle": name}) for name in (row["vertex_1"], row["vertex_2"]))
    details = {
        "created_at": _time(row["tweet_id"], row.get("tweet_date_utc") or row.get("relationship_date_utc")),
        "language": row.get("language"),
        "reply_to": _intact(row.get("in_reply_to_tweet_id")),
        "quote_of": _intact(row.get("quoted_status_id")),
        "hashtags": (row.get("hashtags_in_tweet") or "").split(),
    }
    original = _intact(row.get("retweet_id"))
    retweeted = row["vertex_2"] if str(row.get("relationship")).lower() == "retweet" else None
    yield from twitter.Tweet(
        row["tweet_id"],
        row["vertex_1"],
        twitter.plain(row.get("tweet")),
        details,
        retweet_of=original or (row["tweet_id"] if retweeted else None),
        retweeted_author=retweeted,
    ).rows()


def _vertex(row: Record) -> Iterator[Row]:
    name = row["vertex"]
    fields = {**row, "name": row.get("name") or row.get("label")}
    yield twitter.profile(name, name if re.fullmatch(r"\w+", name) else None, fields)


def _time(id: str, cell: str | None) -> str | int | None:
    """The cell's order of day and month depends on who saved it. The id holds the same time, unless it is very old."""
    if cell and (time := twitter.posted_at(id)) and re.match(r"\d\d?\D\d\d?\D", cell):
        date = datetime.fromtimestamp(time / 1000, UTC)
        if sorted(map(int, re.split(r"\D", cell)[:2])) == sorted([date.day, date.month]):
            return time
    return cell


def _intact(id: str | None) -> str | None:
    return id.strip("'") if id and id.strip("'").isdecimal() else None
