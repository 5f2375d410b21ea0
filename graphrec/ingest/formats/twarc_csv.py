"""twarc-csv's tweets and users. Each row is turned back into the flattened record that it was made from."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import polars as pl

from graphrec.ingest.contract import BadRecordError, Batch, Context, Record, Row
from graphrec.ingest.formats import twitter_v2

NAME = "twarc-csv"
_MARKS = ("referenced_tweets", "public_metrics_", "twarc_", "author_username", "edit_history_tweet_ids")


def recognises(titles: list[str], context: Context) -> bool:
    shaped = "id" in titles and ("text" in titles or "username" in titles)
    return shaped and any(title.startswith(_MARKS) for title in titles)


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    return context.by_row(frame, partial(_row, context))


def _row(context: Context, row: Record) -> Iterator[Row]:
    for title in ("id",) if "text" in row else ("id", "username"):
        if not row[title]:
            raise BadRecordError(f"{title} is empty")
    record = _tweet(row) if "text" in row else _user(row, "")
    request = {"url": row.get("twarc_url"), "retrieved_at": row.get("twarc_retrieved_at")}
    return twitter_v2.read(record | {"__twarc": request}, context)


def _tweet(row: Record) -> Record:
    links = {link["type"]: link["id"] for link in _list(row, "referenced_tweets")}
    links |= {
        kind: id for kind in ("replied_to", "retweeted", "quoted") if (id := row.get(f"referenced_tweets_{kind}_id"))
    }
    content = {
        "text": _lines(row["text"]) or "",
        "lang": row.get("lang"),
        "note_tweet": {"text": _lines(row["note_tweet_text"])} if row.get("note_tweet_text") else None,
        "entities": {
            "mentions": [_entity(item, "username") for item in _list(row, "entities_mentions")],
            "hashtags": [_entity(item, "tag") for item in _list(row, "entities_hashtags")],
        },
    }
    references = [{"type": kind, "id": id} for kind, id in links.items()]
    for link in references:
        if link["type"] == "retweeted" and row.get("retweeted_user_id"):
            link["author"] = {"id": row["retweeted_user_id"], "username": row.get("retweeted_username")}
    author = _user(row, "author_")
    if not author["id"] and author["username"]:
        author = {"id": f"@{author['username']}", "protected": author["protected"]}
    return content | {
        "id": row["id"],
        "author": author,
        "created_at": row.get("created_at"),
        "conversation_id": row.get("conversation_id"),
        "edit_history_tweet_ids": list(map(str, _list(row, "edit_history_tweet_ids"))),
        "referenced_tweets": references,
        "in_reply_to_user": {"id": row.get("in_reply_to_user_id"), "username": row.get("in_reply_to_username")},
    }


def _user(row: Record, prefix: str) -> Record:
    user: Record = {key: _lines(row.get(prefix + key)) for key in ("id", "username", "name", "description", "location")}
    return user | {"protected": str(row.get(f"{prefix}protected")).lower() in ("true", "1")}


def _lines(text: str | None) -> str | None:
    return text and text.replace("\\n", "\n")


def _list(row: Record, title: str) -> Any:
    try:
        return json.loads(row.get(title) or "[]")
    except ValueError:
        raise BadRecordError(f"{title} is not a JSON list") from None


def _entity(item: Any, key: str) -> Any:
    """Early versions kept the API's objects; later ones write "@name" and "#tag"."""
    return {key: item[1:]} if isinstance(item, str) else item
