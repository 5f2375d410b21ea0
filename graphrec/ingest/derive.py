"""Rows that stand for other rows: a post that is a retweet, interests on a profile, the entities in a text."""

import re
from collections.abc import Iterator

import polars as pl

from graphrec.ingest import limits
from graphrec.ingest.contract import Batch
from graphrec.ingest.markup import html_to_text
from graphrec.ingest.tables import LEVEL_SEPARATOR, TABLES
from graphrec.text.entities import entities

HEARSAY = -1
"""The revision of what is known only at second hand. It fills gaps and replaces nothing."""
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|&#?\w+;")
_ITEM = pl.element()


def derive(name: str, rows: pl.DataFrame) -> Iterator[Batch]:
    """The rows as they are stored, each with all of its table's columns."""
    rows = complete(name, rows)
    if name == "users":
        yield name, rows.with_columns(pl.col("handle").str.strip_prefix("@").replace("", None))
        listed = rows.select(user="id", interest="interests").explode("interest").drop_nulls()
        yield "interests", listed
    elif name == "posts":
        yield from _posts(rows)
    elif name == "products":
        levels = pl.col("category").str.replace_all("[›»\x1f]", ">").str.split(">").list.eval(_ITEM.str.strip_chars())
        path = levels.list.filter(_ITEM != "").list.join(LEVEL_SEPARATOR).replace("", None)
        yield name, rows.with_columns(path, description=pl.Series(map(_unmarked, rows["description"]), dtype=pl.String))
    elif name == "interactions":
        yield name, rows.with_columns(pl.col("kind").str.to_lowercase(), pl.col("count").fill_null(1))
    else:
        yield name, rows


def _unmarked(text: str | None) -> str | None:
    return html_to_text(text) if text and _MARKUP.search(text) else text


def complete(name: str, rows: pl.DataFrame) -> pl.DataFrame:
    schema = TABLES[name].schema
    absent = [pl.lit(None, kind).alias(column) for column, kind in schema.items() if column not in rows.columns]
    return rows.with_columns(absent).select(*schema)


def _posts(rows: pl.DataFrame) -> Iterator[Batch]:
    retweets = rows.filter(pl.col("retweet_of").is_not_null())
    if len(retweets):
        by_whom = retweets.select("created_at", user="author", post="retweet_of", record="id").drop_nulls("user")
        yield "retweets", complete("retweets", by_whom)
        text = pl.col("text").str.replace(r"^RT @\w+: ", "")
        originals = retweets.select(text, id="retweet_of", revision=pl.lit(HEARSAY, pl.Int64)).drop_nulls("text")
        rows = pl.concat([rows.filter(pl.col("retweet_of").is_null()), complete("posts", originals)])
    short = _ITEM.str.len_chars().is_between(2, limits.ID_LENGTH)
    rows = rows.with_columns(found=entities(pl.col("text")).list.filter(short))
    written = pl.col("found").list.filter(_ITEM.str.starts_with("#")).list.eval(_ITEM.str.slice(1))
    listed = pl.col("hashtags").list.eval(_ITEM.str.normalize("NFKC").str.to_lowercase().str.strip_chars_start("#"))
    listed = listed.list.filter(_ITEM.str.contains(r"\p{L}") & (_ITEM.str.len_chars() <= limits.ID_LENGTH))
    named = pl.col("mentions").list.eval(
        pl.when(_ITEM.str.starts_with("@")).then(_ITEM.str.to_lowercase()).otherwise(_ITEM)
    )
    tags = written.fill_null([]).list.concat(listed.fill_null([]))
    # Null lists leave a stored post's hashtags and mentions alone; empty ones remove them.
    rows = rows.with_columns(
        hashtags=pl.when(written.is_not_null() | (tags.list.len() > 0)).then(tags),
        mentions=pl.coalesce(named.list.filter(_ITEM != "@"), pl.col("found").list.filter(_ITEM.str.starts_with("@"))),
    )
    yield "posts", rows.drop("found")


def merged(name: str, rows: pl.DataFrame) -> pl.DataFrame:
    """One row a key. Each column takes the latest value that it has: by revision or record, then by order."""
    key = list(TABLES[name].key)
    others = [column for column in rows.columns if column not in key]
    if rows.n_unique(key) == len(rows):
        return rows
    repeated = pl.len().over(key) > 1
    once, again = rows.filter(~repeated), rows.filter(repeated)
    latest = {column: pl.col(column).drop_nulls().last() for column in others}
    if "revision" in others:
        rank = pl.col("revision").fill_null(0)
        again = again.sort(rank, maintain_order=True)
        latest["revision"] = pl.when(rank.max() != 0).then(rank.max()).otherwise(pl.col("revision").last())
    elif "record" in others:
        again = again.sort("record", maintain_order=True)
    if "count" in others:
        latest["count"] = pl.col("count").sum()
    return pl.concat([once, again.group_by(key).agg(**latest).select(rows.columns)])
