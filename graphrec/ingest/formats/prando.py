"""The four files of Prando et al.'s experiment (their Table 2): fields between semicolons, and usually no header."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b

from graphrec.ingest.cells import titles
from graphrec.ingest.contract import BadRecordError, Context, Row

NAME = "Prando et al."
_FILE = re.compile(r"(user|product|social[_ -]?data|assessment)s?\.txt")
_HEADERS = {
    "user": ["user_id", "gender", "age", "source"],
    "product": ["product_id", "name", "description", "category"],
    "social": ["user_id", "bow_of_data"],
    "assessment": ["user_id", "product_id", "assessment"],
}
_TITLES = {"id", "sku", "user", "handle", "title", "text", "rating", "user_id", "product_id", "name", "gender"}
_GENDERS = {"m": "male", "f": "female"}


def recognises(first_line: str, context: Context) -> bool:
    """A file with any other header is an ordinary table."""
    if not _FILE.fullmatch(context.name) or ";" not in first_line:
        return False
    fields = titles(filter(None, _fields(first_line)))
    return fields == _HEADERS[_kind(context)] or not _TITLES.intersection(fields)


def read(line: str, context: Context) -> Iterator[Row]:
    kind, fields = _kind(context), _fields(line)
    header = _HEADERS[kind]
    while len(fields) > len(header) and not fields[-1]:
        fields.pop()
    if not any(fields) or titles(fields) == header:
        return
    if kind == "user":
        id, gender, *_ = *fields, ""
        yield "users", {"id": id, "gender": _GENDERS.get(gender.lower(), gender)}
    elif kind == "social":
        yield from _posts(fields[0], fields[1:], context.memory.setdefault("posts", Counter()))
    elif len(fields) < len(header) or (kind == "assessment" and len(fields) > len(header)):
        raise BadRecordError(f"the line must have the fields {'; '.join(header)}")
    elif kind == "assessment":
        yield "ratings", dict(zip(("user", "product", "rating"), fields, strict=True))
    else:
        id, name, *description, category = fields  # descriptions have semicolons of their own
        yield "products", {"id": id, "name": name, "description": "; ".join(description), "category": category}


def _posts(user: str, bags: list[str], seen: Counter[tuple[str, str]]) -> Iterator[Row]:
    """Each bag of words is one post. Its id comes from its content, so a second import adds nothing."""
    if not user:
        raise BadRecordError("the user id is empty")
    for text in filter(None, bags):
        seen[user, text] += 1
        id = blake2b(f"{user}\0{text}\0{seen[user, text]}".encode(), digest_size=12).hexdigest()
        yield "posts", {"id": id, "author": user, "text": text}


def _kind(context: Context) -> str:
    return next(kind for kind in _HEADERS if context.name.startswith(kind))


def _fields(line: str) -> list[str]:
    try:
        return [field.strip() for field in next(csv.reader([line], delimiter=";", skipinitialspace=True))]
    except csv.Error:
        return line.split(";")
