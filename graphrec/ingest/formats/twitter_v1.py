"""Twitter API v1.1: tweets, users, pages of either or of ids, and the notices of a stream."""

from collections.abc import Iterator
from typing import Any

from graphrec.errors import InputError
from graphrec.ingest.contract import BadRecordError, Context, Record, Row
from graphrec.ingest.lists import implied_listing
from graphrec.ingest.platforms import twitter

NAME = "Twitter API v1.1"
_NOTICES = twitter.EVENTS | {"limit", "warning", "disconnect"}
_MESSAGES = {"direct_message", "message_create", "sender_screen_name"}
_PAGES = ("statuses", "results", "users", "events")


def recognises(record: Record) -> bool:
    if _is_tweet(record) or _is_user(record) or not _MESSAGES.isdisjoint(record) or _notice(record):
        return True
    if "search_metadata" in record or ("next_cursor" in record and ("ids" in record or "users" in record)):
        return True
    return any(isinstance(item, dict) and recognises(item) for item in _page(record)[:1])


def read(record: Record, context: Context) -> Iterator[Row]:
    if not _MESSAGES.isdisjoint(record):
        context.left_out["direct messages"] += 1
    elif _is_tweet(record):
        yield from _status(record, record["user"], twitter.posted_at(_id(record)), context)
    elif _is_user(record):
        yield twitter.profile(_id(record), record["screen_name"], record)
        if status := record.get("status"):
            yield from _status(status, record, None, context)
        if listing := implied_listing(context):
            yield from listing.rows(context.owner(), [_id(record)], context)
    elif event := _notice(record):
        about = record[event].get("status", record[event])
        if "id" in about or "id_str" in about:
            at = record[event].get("timestamp_ms")
            yield from twitter.compliance(event, _id(about), at and int(at))
    elif "ids" in record:
        if not (listing := implied_listing(context)):
            raise InputError(f"{context.path} is a list of ids. Say whose it is with --owner.")
        yield from listing.rows(context.owner(), map(twitter.identifier, record["ids"]), context)
    elif recognises(record):
        for item in _page(record):
            yield from read(item, context)
    elif "errors" not in record:
        raise BadRecordError("neither a tweet with its user, an account nor a stream notice")


def parse(status: Record, author: str) -> twitter.Tweet:
    """A tweet without those embedded in it. Archives hold the same objects."""
    body = status.get("extended_tweet") or status
    entities = body.get("entities") or {}
    mentions = entities.get("user_mentions")
    details = {
        "created_at": status.get("created_at"),
        "language": status.get("lang"),
        "reply_to": _id(status, "in_reply_to_status_id"),
        "quote_of": _id(status, "quoted_status_id"),
        "hashtags": [tag["text"] for tag in entities.get("hashtags") or ()],
    }
    return twitter.Tweet(
        _id(status),
        author,
        twitter.plain(body.get("full_text") or body.get("text")),
        details,
        None if mentions is None else [(_id(user), user["screen_name"]) for user in mentions],
        _versions(status),
        twitter.Extent.CUT if body is status and status.get("truncated") is True else twitter.Extent.USUAL,
    )


def _status(status: Record, user: Record, seen: int | None, context: Context) -> Iterator[Row]:
    yield twitter.profile(_id(user), user.get("screen_name"), user, seen)
    original = status.get("retweeted_status")
    if user.get("protected"):
        context.left_out[twitter.PROTECTED] += 1
    elif original and "user" in original:
        yield from _status(original, original["user"], seen, context)
        if not original["user"].get("protected"):
            first, *_ = _versions(original) or [_id(original)]
            yield twitter.retweet(_id(status), _id(user), first, status.get("created_at"))
    else:
        tweet = parse(status, _id(user))
        tweet.retweet_of = _id(original) if original else None
        if (quoted := status.get("quoted_status")) and "user" in quoted:
            tweet.details["quote_of"], *_ = _versions(quoted) or [_id(quoted)]
            yield from _status(quoted, quoted["user"], seen, context)
        yield from tweet.rows(seen)


def _versions(status: Record) -> list[str]:
    return list(map(twitter.identifier, (status.get("edit_history") or {}).get("edit_tweet_ids") or ()))


def _id(record: Record, key: str = "id") -> Any:
    """JavaScript tools round the number, so the text comes first."""
    return record.get(f"{key}_str") or twitter.identifier(record.get(key))


def _is_tweet(record: Record) -> bool:
    user = record.get("user")
    has_text = "text" in record or "full_text" in record
    return has_text and isinstance(user, dict) and ("id_str" in user or "screen_name" in user)


def _is_user(record: Record) -> bool:
    return "screen_name" in record and "id_str" in record and "text" not in record and "full_text" not in record


def _notice(record: Record) -> str | None:
    return next((key for key in _NOTICES.intersection(record) if isinstance(record[key], dict)), None)


def _page(record: Record) -> list[Any]:
    return next((record[key] for key in _PAGES if isinstance(record.get(key), list)), [])
