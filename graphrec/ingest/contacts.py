"""E-mail addresses and phone numbers that people type into their posts and profiles."""

import re

# An address after @ or / is a Mastodon account or part of a link.
_EMAIL = r"(?<![\w@/.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}"
_PHONE = (
    r"(?<![\w/=+.-])(?:"
    r"\+[1-9](?:[ .()-]{0,2}\d){8,14}"  # international
    r"|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}"  # North American
    r"|0[1-9](?:(?: \d\d){4}|(?=(?:[ -]?\d){8})\d{0,3}[ -]?\d{3,4}[ -]?\d{3,4})"  # with a trunk zero
    r")(?![\w/])"
)
_CONTACT = re.compile(f"{_EMAIL}|{_PHONE}")
_SUSPECT = re.compile(r"[\w.+-]@|\d\d")


def without_contacts(text: str | None) -> str | None:
    return _CONTACT.sub("", text) if text and _SUSPECT.search(text) else text
