"""Tweets and accounts of X, whichever export they come from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any
from xml.sax.saxutils import unescape

from graphrec.ingest.contacts import without_contacts
from graphrec.ingest.contract import Record, Row
from graphrec.ingest.derive import HEARSAY

PROTECTED = "posts of protected accounts"
EVENTS = {
    *("delete", "drop", "undrop", "tweet_edit", "withheld", "status_withheld", "scrub_geo", "user_withheld"),
    *("user_delete", "user_undelete", "user_protect", "user_unprotect", "user_suspend", "user_unsuspend"),
    "user_profile_modification",
}
_NO_LANGUAGE = {"und", "zxx", "art", "qam", "qct", "qht", "qme", "qst"}
_RETWEET = re.compile(r"RT @(\w+): ?")
_EPOCH = 1_288_834_974_657


class Extent(IntEnum):
    """How much of a tweet's text a record holds. The fullest wins, in whatever order they come."""

    CUT = 1
    USUAL = 2
    LONG = 3


@dataclass
class Tweet:
    id: str
    author: str
    text: str | None
    """Already unescaped."""
    details: Record = field(default_factory=dict)
    """Further columns of the posts table."""
    mentioned: list[tuple[str | None, str]] | None = None
    """Ids, where known, and handles. None leaves it to the text."""
    versions: Sequence[str] = ()
    """The ids of all its edits, oldest first."""
    extent: Extent = Extent.USUAL
    retweet_of: str | None = None
    retweeted_author: str | None = None

    def rows(self, seen: int | None = None) -> Iterator[Row]:
        mentioned = [(id if id and id != "-1" else None, handle) for id, handle in self.mentioned or ()]
        yield from (("users", {"id": id, "handle": handle, "revision": seen}) for id, handle in mentioned if id)
        accounts = {handle.lower(): id or f"@{handle}" for id, handle in mentioned}
        text = without_contacts(self.text)
        prefix = _RETWEET.match(text or "")
        if prefix or self.retweet_of:
            # An archive does not name the original, so there the retweet's own id stands for it.
            original, author = self.retweet_of or self.id, self.retweeted_author
            if prefix:
                named = accounts.pop(prefix[1].lower(), f"@{prefix[1]}")
                author, text = author or named, prefix.string[prefix.end() :]
            yield retweet(self.id, self.author, original, self.details.get("created_at"))
            post = {
                "id": original,
                "author": author,
                "language": self.details.get("language"),
                "revision": HEARSAY,
            }
        else:
            versions = [*self.versions] if self.id in self.versions else [self.id]
            revision = len(Extent) * versions.index(self.id) + self.extent
            post = {**self.details, "id": versions[0], "author": self.author, "revision": revision}
            post["record"] = self.id if self.id != versions[0] else None
        if post.get("language") in _NO_LANGUAGE:
            post["language"] = None
        yield "posts", post | {"text": text, "mentions": None if self.mentioned is None else [*accounts.values()]}


def retweet(id: str, user: str, original: str, created_at: str | None) -> Row:
    return "retweets", {"user": user, "post": original, "created_at": created_at, "record": id}


def profile(id: str, handle: str | None, fields: Record, seen: int | None = None) -> Row:
    """An account, from `name`, `description` and `location`. `seen` is when it looked like this, in milliseconds."""
    typed = {"name": "name", "bio": "description", "location": "location"}
    texts = {column: without_contacts(plain(fields.get(key))) for column, key in typed.items()}
    return "users", {"id": id, "handle": handle, "revision": seen, **texts}


def plain(text: str | None) -> str | None:
    """X escapes &, < and > and nothing else, so "&copy" in a link stays as it is."""
    return text and unescape(text)


def identifier(value: Any) -> Any:
    """A whole number as text. Anything else is left for the checks of values to judge."""
    return str(value) if type(value) is int else value


def posted_at(id: str) -> int | None:
    """The time in a tweet's id, in milliseconds. Ids from before November 2010 hold none, but still sort by age."""
    return (int(id) >> 22) + _EPOCH if id.isdecimal() and len(id) < 20 else None


def compliance(event: str, id: str, at: int | None) -> Iterator[Row]:
    """What a notice about a tweet or an account asks of those who hold a copy."""
    if event in ("delete", "drop"):
        yield from (("deletions", {"id": id, "kind": kind}) for kind in ("posts", "retweets"))
    elif event == "user_delete":
        yield "deletions", {"id": id, "kind": "users"}
    elif event == "user_protect":
        yield "deletions", {"id": id, "kind": "posts_by"}
    elif event in ("user_suspend", "user_unsuspend"):
        yield "users", {"id": id, "discoverable": event == "user_unsuspend", "revision": at}
