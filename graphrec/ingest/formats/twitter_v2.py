"""Twitter API v2, as the API or twarc2 writes it: pages, stream events, flattened records and compliance events."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from graphrec.errors import InputError
from graphrec.ingest.contract import BadRecordError, Context, Record, Row
from graphrec.ingest.instants import milliseconds
from graphrec.ingest.lists import LISTINGS, implied_listing
from graphrec.ingest.platforms import twitter

NAME = "Twitter API v2"
_ENDPOINT = re.compile(r"/2/(?:users|tweets)/(\d+)/(\w+)")
_MARKS = {"__twarc", "edit_history_tweet_ids", "referenced_tweets", "public_metrics", "matching_rules"}
_ITEM_MARKS = {"author_id", "dm_conversation_id", "sender_id", "tweet_count"}
_REACTIONS = {"liking_users": "likes", "retweeted_by": "retweets"}


def recognises(record: Record) -> bool:
    if not _MARKS.isdisjoint(record) or _is_batch_result(record):
        return True
    if isinstance(meta := record.get("meta"), dict) and "result_count" in meta:
        return True
    if "data" not in record:
        author = record.get("author")
        flattened = isinstance(author, dict) and "username" in author and "author_id" in record
        return flattened or _is_error(record)
    first = next(iter(_items(record)), None)
    keys = set(first) if isinstance(first, dict) else set()
    is_user = {"id", "name", "username"} <= keys and "bio" not in keys
    return "includes" in record or is_user or not keys.isdisjoint(_MARKS | twitter.EVENTS | _ITEM_MARKS)


def read(record: Record, context: Context) -> Iterator[Row]:
    if _is_batch_result(record):
        raise InputError(
            f"{context.path} holds the results of a compliance job, which do not say whether their ids are tweets "
            "or accounts. Import them as a table with the columns id and kind (posts or users), named deletions.csv."
        )
    items, includes, twarc = _items(record), record.get("includes") or {}, record.get("__twarc") or {}
    if any("tweet_count" in item for item in items):
        raise InputError(f"{context.path} holds counts of tweets, not tweets. Import the output of a search instead.")
    ages = (twitter.posted_at(twitter.identifier(item["id"])) or 0 for item in items if "text" in item)
    endpoint = _ENDPOINT.search(twarc.get("url") or "")
    subject, action = endpoint.groups() if endpoint else ("", "")
    page = _Page(
        context,
        seen=milliseconds(twarc.get("retrieved_at")) or max(ages, default=None),
        tweets={tweet["id"]: tweet for tweet in includes.get("tweets") or ()},
        users={user["id"]: user for user in includes.get("users") or ()},
        hidden={e.get("resource_id") for e in record.get("errors") or () if "not-authorized" in e.get("type", "")},
        author=subject if action == "tweets" else "",
    )
    page.users.update((item["id"], item) for item in items if "username" in item)
    yield from map(page.profile, page.users.values())
    for tweet in page.tweets.values():
        yield from page.tweet(tweet)
    for item in items:
        if "event_type" in item or "dm_conversation_id" in item:
            context.left_out["direct messages"] += 1
        elif "id" not in item and not twitter.EVENTS.isdisjoint(item):
            yield from _event(*next(iter(item.items())))
        elif "text" in item:
            yield from page.tweet(item, required=True)
            if action == "liked_tweets" and not page.is_protected(item):
                yield "likes", {"user": subject, "post": page.first_version(item)}
        elif "username" not in item:
            raise BadRecordError("neither a tweet, an account nor a compliance event")

    accounts = [item["id"] for item in items if "username" in item]
    if action in LISTINGS:
        yield from LISTINGS[action].rows(subject, accounts, context)
    elif action in _REACTIONS:
        yield from ((_REACTIONS[action], {"user": account, "post": subject}) for account in accounts)
    elif accounts and not twarc.get("url") and (listing := implied_listing(context)):
        yield from listing.rows(context.owner(), accounts, context)


@dataclass
class _Page:
    """A page keeps beside its tweets what a flattened record keeps inside them."""

    context: Context
    seen: int | None
    tweets: dict[str, Record]
    users: dict[str, Record]
    hidden: set[str]
    """Tweets that the API withheld because their author is protected or suspended."""
    author: str
    """Whose timeline it is."""

    def profile(self, user: Record) -> Row:
        return twitter.profile(user["id"], user.get("username"), user, self.seen)

    def is_protected(self, tweet: Record) -> bool:
        author = tweet.get("author") or self.users.get(tweet.get("author_id", "")) or {}
        return bool(author.get("protected")) or tweet["id"] in self.hidden

    def first_version(self, tweet: Record) -> str:
        return str(twitter.identifier((tweet.get("edit_history_tweet_ids") or [tweet["id"]])[0]))

    def tweet(self, tweet: Record, required: bool = False) -> Iterator[Row]:
        note = tweet.get("note_tweet") or tweet.get("note_post") or {}
        entities, more = tweet.get("entities") or {}, note.get("entities") or {}
        mentions = [*(entities.get("mentions") or ()), *(more.get("mentions") or ())]
        links = tweet.get("referenced_tweets") or ()
        inside = [
            tweet.get("author"),
            tweet.get("in_reply_to_user"),
            *mentions,
            *(link.get("author") for link in links),
        ]
        yield from (self.profile(user) for user in inside if user and user.get("id") and user.get("username"))
        author = _author(tweet) or (self.author if required else "")
        if not author and required:
            raise BadRecordError("the tweet names no author; request it with expansions=author_id")
        if self.is_protected(tweet):
            self.context.left_out[twitter.PROTECTED] += 1
            return
        linked = {}
        for link in links:
            linked[link["type"]] = self.tweets.get(link["id"], link)
            if "text" in link:
                yield from self.tweet(link)
        ids = {kind: self.first_version(other) for kind, other in linked.items()}
        original = linked.get("retweeted", {})
        if original and (self.is_protected(original) or not author):
            return
        if "text" in original:
            yield twitter.retweet(tweet["id"], author, ids["retweeted"], tweet.get("created_at"))
            return
        details = {
            "created_at": tweet.get("created_at"),
            "language": tweet.get("lang"),
            "conversation": tweet.get("conversation_id"),
            "reply_to": ids.get("replied_to"),
            "quote_of": ids.get("quoted"),
            "hashtags": [tag["tag"] for tag in entities.get("hashtags") or ()],
        }
        yield from twitter.Tweet(
            twitter.identifier(tweet["id"]),
            author,
            twitter.plain(note.get("text") or tweet["text"]),
            details,
            [(user.get("id"), user["username"]) for user in mentions] or None,
            tweet.get("edit_history_tweet_ids") or (),
            twitter.Extent.LONG if note else twitter.Extent.USUAL,
            retweet_of=ids.get("retweeted"),
            retweeted_author=_author(original),
        ).rows(self.seen)


def _author(tweet: Record) -> Any:
    return tweet.get("author_id") or (tweet.get("author") or {}).get("id")


def _event(event: str, body: Record) -> Iterator[Row]:
    id, at = (body.get("tweet") or body["user"])["id"], milliseconds(body.get("event_at"))
    if event == "user_profile_modification":
        yield twitter.profile(id, None, {body["profile_field"].removeprefix("profile."): body["new_value"]}, at)
    yield from twitter.compliance(event, id, at)


def _items(record: Record) -> list[Record]:
    data = record.get("data") or ([record] if "id" in record else [])
    return data if isinstance(data, list) else [data]


def _is_error(record: Record) -> bool:
    return ".com/2/problems/" in str(record.get("errors"))


def _is_batch_result(record: Record) -> bool:
    return record.get("action") == "delete" and "reason" in record and "id" in record
