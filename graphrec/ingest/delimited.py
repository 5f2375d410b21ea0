"""The rows of a text table, with their line numbers. A broken row costs only its own line."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from typing import IO

from graphrec.errors import InputError
from graphrec.ingest import limits
from graphrec.ingest.files import UNDECODED, WRONG_ENCODING
from graphrec.ingest.records import Broken

SEPARATORS = ",\t;| "
Line = tuple[int, list[str] | Broken]

_QUOTES = 'has a quote that is not closed, or not doubled. Inside a quoted cell, write " as ""'


def lines(stream: IO[str], path: str) -> Iterator[str]:
    first = stream.readline(limits.RECORD_LENGTH).removeprefix("\ufeff")
    line = first
    while line:
        if len(line) >= limits.RECORD_LENGTH - 1:
            raise InputError(f"{path} has a line longer than the limit of {limits.RECORD_LENGTH:,} characters.")
        yield line
        line = stream.readline(limits.RECORD_LENGTH)


def rows(source: Iterator[str], separator: str, comments: tuple[str, ...] = ()) -> Iterator[Line]:
    """Rows that start with one of `comments` are dropped. A space as the separator stands for any run of blanks."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_LENGTH))
    again: deque[str] = deque()
    taken: list[str] = []
    number = 1

    def feed() -> Iterator[str]:
        nonlocal number
        while line := again.popleft() if again else next(source, ""):
            if comments and not taken and line.lstrip(" ").startswith(comments):
                number += 1
                continue
            taken.append(line)
            yield line.replace("\t", " ").strip() if separator == " " else line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True):
                text = taken[0] if len(taken) == 1 else "".join(taken)
                yield number, cells if text.isascii() or not UNDECODED.search(text) else Broken(WRONG_ENCODING, text)
                number += len(taken)
                taken.clear()
        except csv.Error:
            yield number, _mended(taken[0].rstrip("\n"), separator)
            number += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()
        else:
            return


def _mended(line: str, separator: str) -> list[str] | Broken:
    """Tab-separated files often quote nothing, and people type spaces after a quoted cell."""
    if UNDECODED.search(line):
        return Broken(WRONG_ENCODING, line)
    tidy = re.sub(rf'" +(?=[{separator}]|$)', '"', line)
    try:
        return next(csv.reader([tidy], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return line.split("\t") if separator == "\t" else Broken(_QUOTES, line)
