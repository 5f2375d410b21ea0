"""What a format offers, and what it is given. A format is a module with the members of one of these protocols.

A format only renames and reshapes. It passes values on as it finds them (text, numbers, booleans, lists of text or
None) and may leave out any column that is not in the table's key; values.py then parses and checks them all.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO, Any, Literal, Protocol

import polars as pl

from graphrec.errors import InputError
from graphrec.ingest.cells import from_records

Record = dict[str, Any]
Row = tuple[str, Record]
"""A table's name, and one row of it."""
Batch = tuple[str, pl.DataFrame]
"""A table's name, and rows of it. They keep the `line` column of the rows that they came from.

A row whose optional `problem` column is not null is rejected with that message.
"""
RECORD_ERRORS = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What reading a record of the wrong shape raises. An InputError is a ValueError too, but it stops the import."""


class BadRecordError(ValueError):
    """One record cannot be used. It goes to the rejects file with this message, and the import carries on."""


def why_rejected(error: Exception) -> str:
    if isinstance(error, BadRecordError):
        return str(error)
    if isinstance(error, KeyError):
        return f"the record has no {str(error)[:60]}"
    return "the record has a value of a kind that does not belong there"


@dataclass(frozen=True)
class Options:
    owner: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """Our column (`follower`, or `follows.follower`) to its title in the file."""
    dates: Literal["dmy", "mdy"] | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class File:
    """A file on disk or in an archive."""

    path: str
    """As messages show it."""
    name: str
    """In lower case, without folders or an ending such as .gz."""
    open: Callable[[], IO[bytes]]


@dataclass
class Context:
    """The reading of one file, sheet or data frame."""

    path: str
    name: str
    options: Options
    memory: dict[str, Any] = field(default_factory=dict)
    """For what a format must carry from one record or batch to the next."""
    lists: set[tuple[str, str, str]] = field(default_factory=set)
    left_out: Counter[str] = field(default_factory=Counter)
    """How many things of each kind, such as "direct messages", were passed over on purpose."""
    place: tuple[str, int] = ("", 0)
    """The file and line of the record that is being read."""
    reject: Callable[[str, int, str, object], None] = field(init=False)
    """Takes a file, a line, the reason and the record."""

    def each[T, U](self, records: Iterable[T], read: Callable[[T], Iterable[U]]) -> Iterator[U]:
        """What `read` gives for each record. One on which it fails gives nothing, and is rejected."""
        for record in records:
            try:
                found = list(read(record))
            except InputError:
                raise
            except RECORD_ERRORS as error:
                self.reject(*self.place, why_rejected(error), record)
            else:
                yield from found

    def by_row(self, frame: pl.DataFrame, read: Callable[[Record], Iterable[Row]]) -> Iterator[Batch]:
        """For a table format that reads one row at a time. Cells come without the blanks around them."""
        tables: dict[str, list[Record]] = {}
        for record in frame.with_columns(pl.col(pl.String).str.strip_chars().replace("", None)).iter_rows(named=True):
            self.place = self.path, record["line"]
            for table, row in self.each([record], read):
                tables.setdefault(table, []).append(row | {"line": record["line"]})
        for table, rows in tables.items():
            yield table, from_records(rows, set().union(*rows)).cast({"line": pl.Int64})

    def owner(self) -> str:
        """The account whose list this is, for a file that does not say."""
        if not self.options.owner:
            raise InputError(f"{self.path} does not say whose list it is. Name that account with --owner.")
        return self.options.owner

    def covers(self, table: str, column: str, account: str) -> None:
        """Say that the file holds only the table's rows with this account in this column, so --replace keeps others."""
        self.lists.add((table, column, account))


class RecordFormat(Protocol):
    """Reads JSON objects, one at a time. One that lacks a key or has a wrong type is rejected for it."""

    NAME: str

    def recognises(self, record: Record, /) -> bool: ...

    def read(self, record: Record, context: Context, /) -> Iterator[Row]: ...


class TableFormat(Protocol):
    """Reads batches of a CSV file, sheet, Parquet file, data frame or list of flat JSON objects.

    Titles are in lower case with `_` between words ("Body (HTML)" is `body_html`). Cells are text or null; each item of
    a list ends with cells.ITEM. The column `line` numbers the rows. A text file with no header has the titles
    `column_1`, `column_2`, ..., its leading comments in `memory["comments"]` and its first rows in `memory["head"]`.
    """

    NAME: str

    def recognises(self, titles: list[str], context: Context, /) -> bool: ...

    def read(self, frame: pl.DataFrame, context: Context, /) -> Iterator[Batch]: ...


class LineFormat(Protocol):
    """Reads the lines of a text file that is no table. Blank lines are passed over, and line ends are removed."""

    NAME: str

    def recognises(self, first_line: str, context: Context, /) -> bool: ...

    def read(self, line: str, context: Context, /) -> Iterator[Row]: ...


Records = Callable[[str, str | None], Iterator[Record]]
"""Streams the objects of the named file: all, or those of the array whose `[` ends the given pattern."""


class ArchiveFormat(Protocol):
    """Reads several files that belong together, packed or in a folder. Files that it does not ask for stay shut."""

    NAME: str

    def recognises(self, names: list[str], /) -> bool: ...

    def read(self, names: list[str], records: Records, context: Context, /) -> Iterator[Row]: ...
