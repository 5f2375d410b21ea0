"""Mastodon's API: statuses, accounts, threads, search results and the events of its streams."""

import json
from collections.abc import Iterator

from graphrec.ingest.contract import BadRecordError, Context, Record, Row
from graphrec.ingest.instants import milliseconds
from graphrec.ingest.lists import implied_listing
from graphrec.ingest.platforms import mastodon

NAME = "Mastodon API"
_PARTS = ("ancestors", "descendants", "statuses")
_REMEMBERED = 100_000


def recognises(record: Record) -> bool:
    shapes = ({"ancestors", "descendants"}, {"accounts", "statuses", "hashtags"}, {"event", "payload"})
    return _is_status(record) or _is_account(record) or any(shape <= record.keys() for shape in shapes)


def read(record: Record, context: Context) -> Iterator[Row]:
    if _is_status(record):
        yield from _status(record, context)
    elif _is_account(record):
        yield _account(record)
        if listing := implied_listing(context):
            yield from listing.rows(mastodon.owner(context), [_address(record)], context)
    elif "event" in record:
        yield from _event(record, context)
    elif recognises(record):
        yield from map(_account, record.get("accounts") or ())
        for status in (status for part in _PARTS for status in record.get(part) or ()):
            yield from _status(status, context)
    else:
        raise BadRecordError("neither a status, an account nor a stream event")


def _event(event: Record, context: Context) -> Iterator[Row]:
    if event["event"] == "delete":
        yield from (("deletions", {"id": _local(event["payload"]), "kind": kind}) for kind in ("posts", "retweets"))
    elif event["event"] in ("update", "status.update"):
        status = json.loads(event["payload"]) if isinstance(event["payload"], str) else event["payload"]
        # A stream shows profiles as they were at the event, so a replay must not undo later changes to them.
        seen = milliseconds(status.get("edited_at") or status.get("created_at"))
        for table, row in _status(status, context):
            yield table, row | {"revision": seen} if table == "users" else row


def _status(status: Record, context: Context) -> Iterator[Row]:
    if not _is_public(status):
        context.left_out[mastodon.PRIVATE] += 1
        return
    yield _account(status["account"])
    author, record = _address(status["account"]), _local(status["id"])
    if boosted := status.get("reblog"):
        yield from _status(boosted, context)
        if _is_public(boosted):
            boost = {"user": author, "post": boosted["uri"], "created_at": status.get("created_at")}
            yield "retweets", boost | {"record": record}
        return
    quote = status.get("quote") or {}
    if quoted := quote.get("quoted_status") or (quote if _is_status(quote) else None):
        yield from _status(quoted, context)
    post = {
        "id": status["uri"],
        "record": record,
        "author": author,
        "text": mastodon.text(status.get("content"), status.get("spoiler_text")),
        "created_at": status.get("created_at"),
        "language": status.get("language"),
        "quote_of": quoted["uri"] if quoted and _is_public(quoted) else None,
        "hashtags": [tag["name"] for tag in status.get("tags") or ()],
        "mentions": [f"@{_address(account)}" for account in status.get("mentions") or ()],
        "revision": milliseconds(status.get("edited_at")) or 0,
    }
    yield "posts", post
    yield from _replies(status, context)


def _replies(status: Record, context: Context) -> Iterator[Row]:
    """A reply names its parent by the server's own id, so it is linked when both are near each other in the file."""
    uris, waiting = context.memory.setdefault("uris", {}), context.memory.setdefault("waiting", {})
    if len(uris) > _REMEMBERED:
        uris.clear()
        waiting.clear()
    uris[status["id"]] = status["uri"]
    for reply in waiting.pop(status["id"], ()):
        yield "posts", {"id": reply, "reply_to": status["uri"]}
    if (parent := status.get("in_reply_to_id")) in uris:
        yield "posts", {"id": status["uri"], "reply_to": uris[parent]}
    elif parent:
        waiting.setdefault(parent, []).append(status["uri"])


def _account(account: Record) -> Row:
    gone = account.get("moved") or account.get("suspended")
    discoverable = False if gone else account.get("discoverable")
    return mastodon.profile(_address(account), account.get("display_name"), account.get("note"), discoverable)


def _address(account: Record) -> str:
    return mastodon.address(account.get("fqn") or account["acct"], account.get("url") or account.get("uri"))


def _local(id: object) -> str:
    """Set apart from the ids of tweets, which are numbers too."""
    return f"mastodon:{id}"


def _is_public(status: Record) -> bool:
    return status["visibility"].strip().lower() in ("public", "unlisted") and not status.get("local_only")


def _is_status(record: Record) -> bool:
    return "uri" in record and isinstance(record.get("account"), dict)


def _is_account(record: Record) -> bool:
    return "acct" in record and "username" in record
