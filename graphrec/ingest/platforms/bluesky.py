"""Bluesky's records, which its stream and its API both carry."""

import re
from collections.abc import Iterator
from typing import Any

from graphrec.ingest.contacts import without_contacts
from graphrec.ingest.contract import Record, Row
from graphrec.ingest.instants import milliseconds

POST = "app.bsky.feed.post"
PROFILE = "app.bsky.actor.profile"
TABLES = {
    POST: "posts",
    "app.bsky.feed.like": "likes",
    "app.bsky.feed.repost": "retweets",
    "app.bsky.graph.follow": "follows",
    "app.bsky.graph.block": "blocks",
}
_URI = re.compile(r"at://([^/]+)/([^/]+)/[^/]+")
_DAY = 86_400_000
_YEAR_2002, _YEAR_2100 = 1_009_843_200_000, 4_102_444_800_000


def rows(uri: str, record: Record, seen: int | None) -> Iterator[Row]:
    """What one record says. `seen` is when the network saw this version, in milliseconds. Other apps' give nothing."""
    did, collection = _parts(uri)
    table = TABLES.get(collection)
    edge = {"created_at": created_at(record.get("createdAt"), seen), "record": uri} if table else {}
    if collection == PROFILE:
        yield profile({**record, "did": did, "handle": None}, seen)
    elif table == "posts":
        yield from _post(uri, did, record, seen)
    elif table == "follows":
        yield table, {"follower": did, "followee": record["subject"], **edge}
    elif table == "blocks":
        yield table, {"blocker": did, "blocked": record["subject"], "record": uri}
    elif table and (post := _post_uri(record["subject"])):
        yield table, {"user": did, "post": post, **edge}
        yield _authorship(post)


def profile(account: Record, seen: int | None = None) -> Row:
    handle = account.get("handle")
    return "users", {
        "id": account["did"],
        "handle": None if handle == "handle.invalid" else handle,
        "name": without_contacts(account.get("displayName")),
        "bio": without_contacts(account.get("description")),
        "revision": seen,
    }


def created_at(claimed: object, seen: int | None) -> int | None:
    """Clients write any date they like. One that is unreadable or implausible gives way to `seen`."""
    time = milliseconds(claimed)
    return time if time and _YEAR_2002 < time < (seen + _DAY if seen else _YEAR_2100) else seen


def _post(uri: str, author: str, record: Record, seen: int | None) -> Iterator[Row]:
    features = [feature for facet in record.get("facets") or () for feature in facet.get("features") or ()]
    reply, embedded = record.get("reply") or {}, (record.get("embed") or {}).get("record") or {}
    links = {"reply_to": _post_uri(reply.get("parent")), "quote_of": _post_uri(embedded.get("record", embedded))}
    post = {
        "id": uri,
        "author": author,
        "text": without_contacts(record.get("text")),
        "created_at": created_at(record.get("createdAt"), seen),
        "language": next(iter(record.get("langs") or ()), None),
        "conversation": _post_uri(reply.get("root")),
        "hashtags": [*(record.get("tags") or ()), *(feature["tag"] for feature in features if "tag" in feature)],
        "mentions": [feature["did"] for feature in features if str(feature.get("did")).startswith("did:")],
        "revision": seen,
    }
    yield "posts", post | links
    yield from (_authorship(other) for other in links.values() if other)


def _authorship(post: str) -> Row:
    """A post's key names its author, so a like or reply ties two accounts even if the post itself was not captured."""
    return "posts", {"id": post, "author": _parts(post)[0]}


def _post_uri(reference: Any) -> str | None:
    """Feeds, lists and starter packs are liked and embedded too."""
    found = _URI.fullmatch((reference or {}).get("uri") or "")
    return found[0] if found and found[2] == POST and found[1].startswith("did:") else None


def _parts(uri: str) -> tuple[str, str]:
    _, _, did, collection, _ = uri.split("/")
    return did, collection
