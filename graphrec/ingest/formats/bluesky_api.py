"""Bluesky's API: feeds, threads, searches, profiles, follow, block and mute lists, likes, and listRecords."""

import json
import re
from collections.abc import Iterator

from graphrec.ingest.contract import BadRecordError, Context, Record, Row
from graphrec.ingest.instants import milliseconds
from graphrec.ingest.lists import LISTINGS, implied_listing
from graphrec.ingest.platforms import bluesky

NAME = "Bluesky API"
_LISTS = ("follows", "followers", "blocks", "mutes")
_PAGES = ("feed", "posts", "profiles", "actors", "records", "replies", "likes", "repostedBy", *_LISTS)


def recognises(record: Record) -> bool:
    if _is_profile(record) or str(record.get("uri")).startswith("at://"):
        return True
    inside = [record.get("subject"), record.get("post"), record.get("thread"), *_items(record)[:1]]
    return record.get("feed") == [] or any(isinstance(item, dict) and recognises(item) for item in inside)


def read(record: Record, context: Context) -> Iterator[Row]:
    if '"py_type"' in (text := json.dumps(record)):
        record = json.loads(text, object_hook=_in_camel_case)
    if not recognises(record):
        raise BadRecordError("neither a post, a profile nor a page of them")
    yield from _rows(record)
    if key := next((key for key in _LISTS if key in record), None):
        owner = record["subject"]["did"] if "subject" in record else context.owner()
        yield from LISTINGS[key].rows(owner, [account["did"] for account in record[key]], context)
    elif _is_profile(record) and (listing := implied_listing(context)):
        yield from listing.rows(context.owner(), [record["did"]], context)


def _rows(view: Record) -> Iterator[Row]:
    """Walks a view and those nested in it. Stubs of deleted or blocked posts have no record, and give nothing."""
    if _is_profile(view):
        yield bluesky.profile(view)
        return
    record = view.get("value") or view.get("record")
    if "uri" in view and isinstance(record, dict):
        yield from bluesky.rows(view["uri"], record, milliseconds(view.get("indexedAt")))
    reason = view.get("reason") or {}
    if "by" in reason:
        repost = {"user": reason["by"]["did"], "post": view["post"]["uri"], "created_at": reason.get("indexedAt")}
        yield "retweets", repost | {"record": reason.get("uri")}
    if f"/{bluesky.POST}/" in view.get("uri", ""):
        for like in view.get("likes") or ():
            yield "likes", {"user": like["actor"]["did"], "post": view["uri"], "created_at": like.get("indexedAt")}
        for account in view.get("repostedBy") or ():
            yield "retweets", {"user": account["did"], "post": view["uri"]}
    reply, quoted = view.get("reply") or {}, (view.get("embed") or {}).get("record") or {}
    nested = [view.get(key) for key in ("author", "actor", "subject", "post", "thread", "parent")]
    nested += [reason.get("by"), reply.get("parent"), reply.get("root"), quoted.get("record", quoted), *_items(view)]
    for other in filter(None, nested):
        yield from _rows(other)


def _in_camel_case(fields: Record) -> Record:
    """The Python SDK dumps its models with names such as created_at, and a py_type in each."""
    return {re.sub("_([a-z])", lambda found: found[1].upper(), key): value for key, value in fields.items()}


def _items(view: Record) -> list[Record]:
    return [item for key in _PAGES if isinstance(view.get(key), list) for item in view[key]]


def _is_profile(view: Record) -> bool:
    return "handle" in view and str(view.get("did")).startswith("did:")
