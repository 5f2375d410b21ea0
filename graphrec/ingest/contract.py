"""What a format offers, and what it is given. A format is a module with the members of one of these protocols.

A format only renames and reshapes. It passes values on as it finds them (text, numbers, booleans, lists of text or
None) and may leave out any column that is not in the table's key; values.py then parses and checks them all.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO, Any, Literal, Protocol

import polars as pl

from graphrec.errors import InputError

Record = dict[str, Any]
Row = tuple[str, Record]
"""A table's name, and one row of it."""
Batch = tuple[str, pl.DataFrame]
"""A table's name, and rows of it. They keep the `line` column of the rows that they came from."""


class BadRecordError(ValueError):
    """One record cannot be used. It goes to the rejects file with this message, and the import carries on."""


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

    Titles are in lower case with `_` between words ("Body (HTML)" is `body_html`). Cells are text or null; a list's
    items are joined by values.ITEM. The column `line` numbers the rows.
    """

    NAME: str

    def recognises(self, titles: list[str], context: Context, /) -> bool: ...

    def read(self, frame: pl.DataFrame, context: Context, /) -> Iterator[Batch]: ...


Records = Callable[[str, str | None], Iterator[Record]]
"""Streams the objects of the named file: all, or those of the array whose `[` ends the given pattern."""


class ArchiveFormat(Protocol):
    """Reads several files that belong together, packed or in a folder. Files that it does not ask for stay shut."""

    NAME: str

    def recognises(self, names: list[str], /) -> bool: ...

    def read(self, names: list[str], records: Records, context: Context, /) -> Iterator[Row]: ...
