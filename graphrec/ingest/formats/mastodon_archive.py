"""The archive that Mastodon gives a user: actor.json, outbox.json and likes.json. Bookmarks stay shut."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from typing import Any

from graphrec.ingest.contract import Context, Record, Records, Row
from graphrec.ingest.derive import HEARSAY
from graphrec.ingest.instants import milliseconds
from graphrec.ingest.platforms import mastodon

NAME = "Mastodon archive"
_ITEMS = r'"orderedItems"\s*:\s*\['
_PUBLIC = {"https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public"}


def recognises(names: list[str]) -> bool:
    return any(PurePath(name).name.lower() in ("outbox.json", "actor.json") for name in names)


def read(names: list[str], records: Records, context: Context) -> Iterator[Row]:
    files = {PurePath(name).name.lower(): name for name in names}
    owner = None
    if "actor.json" in files:
        for row in context.each(records(files["actor.json"], None), _actor):
            owner = row[1]["id"]
            yield row
    if "outbox.json" in files:
        yield from context.each(records(files["outbox.json"], _ITEMS), partial(_activity, owner, context))
    if "likes.json" in files:
        owner = owner or context.memory.get("actor") or mastodon.owner(context)
        context.covers("likes", "user", owner)
        yield from context.each(records(files["likes.json"], _ITEMS), partial(_like, owner))


def _actor(actor: Record) -> list[Row]:
    address = mastodon.address(actor.get("webfinger") or actor["preferredUsername"], actor["id"])
    discoverable = False if actor.get("movedTo") else actor.get("discoverable")
    return [mastodon.profile(address, actor.get("name"), actor.get("summary"), discoverable)]


def _activity(owner: str | None, context: Context, activity: Record) -> Iterator[Row]:
    owner = context.memory["actor"] = owner or mastodon.address_in(activity["actor"]) or mastodon.owner(context)
    context.covers("posts", "author", owner)
    context.covers("retweets", "user", owner)
    thing = activity["object"]
    if not _is_public(activity) or (isinstance(thing, dict) and not _is_public(thing)):
        context.left_out[mastodon.PRIVATE] += 1
    elif activity["type"] == "Announce":
        post = thing if isinstance(thing, str) else thing["id"]
        yield "retweets", {"user": owner, "post": post, "created_at": activity.get("published")}
        profiles = (url for url in _listed(activity.get("cc")) if not url.endswith("/followers"))
        yield from _authorship(post, next(profiles, post))
    elif activity["type"] == "Create":
        yield "posts", _post(thing) | {"author": owner}


def _post(note: Record) -> Record:
    tags = _listed(note.get("tag"))
    return {
        "id": note["id"],
        "text": mastodon.text(note.get("content"), note.get("summary")),
        "created_at": note.get("published"),
        "language": next(iter(note.get("contentMap") or ()), None),
        "reply_to": note.get("inReplyTo"),
        "quote_of": note.get("quote") or note.get("quoteUri"),
        "hashtags": [tag["name"].removeprefix("#") for tag in tags if tag["type"] == "Hashtag"],
        "mentions": [f"@{mastodon.address(tag['name'], tag.get('href'))}" for tag in tags if tag["type"] == "Mention"],
        "revision": milliseconds(note.get("updated")) or 0,
    }


def _like(owner: str, post: Any) -> Iterator[Row]:
    yield "likes", {"user": owner, "post": post}
    yield from _authorship(post, post)


def _authorship(post: str, url: str) -> Iterator[Row]:
    """A server's web address may differ from its accounts' domain, so the author is only an @name."""
    if author := mastodon.address_in(url) or mastodon.address_in(post):
        yield "posts", {"id": post, "author": f"@{author}", "revision": HEARSAY}


def _is_public(thing: Record) -> bool:
    """Public posts are sent to everyone, and unlisted ones copied to everyone."""
    return not _PUBLIC.isdisjoint([*_listed(thing.get("to")), *_listed(thing.get("cc"))]) and not thing.get("localOnly")


def _listed(value: Any) -> list[Any]:
    """ActivityPub lets one item stand for a list of one."""
    return value if isinstance(value, list) else [value] if value else []
