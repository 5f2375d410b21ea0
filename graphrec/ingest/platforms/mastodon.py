"""Mastodon's accounts, which are URLs in one export and addresses in another."""

import re
from urllib.parse import urlsplit

from graphrec.ingest.contacts import without_contacts
from graphrec.ingest.contract import Context, Row
from graphrec.ingest.markup import html_to_text

PRIVATE = "followers-only posts and direct messages"
_PROFILE = re.compile(r"https?://(?P<host>[^/]+)/(?:@|users/|u/)(?P<name>[\w.-]+(?:@[^/]+)?)(?:/|$)")


def address(name: str, url: str | None = None) -> str:
    """The lower-case user@host. A server leaves its own host out of a name, so that comes from the account's URL."""
    name = name.strip().removeprefix("acct:").removeprefix("@")
    return (name if "@" in name or not url else f"{name}@{urlsplit(url).netloc}").lower()


def address_in(url: str) -> str | None:
    """The account in the URL of a profile or post. Some servers put a number there, or nothing."""
    found = _PROFILE.match(url)
    return address(found["name"], url) if found else None


def typed_address(text: str) -> str:
    """An account as someone copied it: an address or a profile's URL. Any other id stays as it is."""
    return address_in(text) or (address(text) if "@" in text[1:] else text)


def owner(context: Context) -> str:
    return typed_address(context.owner())


def profile(id: str, name: str | None, note: str | None, discoverable: bool | None) -> Row:
    texts = {"name": without_contacts(name), "bio": text(note)}
    return "users", {"id": id, "handle": id, "discoverable": discoverable, **texts}


def text(html: str | None, warning: str | None = None) -> str | None:
    """A post as read, below its content warning."""
    return without_contacts("\n".join(filter(None, [warning, html_to_text(html)]))) or None
