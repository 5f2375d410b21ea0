"""Where the rows of every format arrive: they are checked, and kept or rejected."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import polars as pl

from graphrec.ingest import cells, values
from graphrec.ingest.contract import Context, Options, Record, Row
from graphrec.ingest.derive import derive
from graphrec.ingest.records import Broken
from graphrec.ingest.rejects import Rejects
from graphrec.ingest.spool import Spool
from graphrec.ingest.tables import TABLES
from graphrec.ingest.times import Times
from graphrec.results.imports import FileRead

_PENDING = 20_000


@dataclass
class Reading:
    """All that an import's files hold."""

    options: Options = field(default_factory=Options)
    rejects: Rejects = field(default_factory=Rejects)
    spool: Spool = field(default_factory=Spool)
    files: list[FileRead] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    """Why each file of a folder or archive that looks like data was not read."""
    passed_over: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    titles: set[str] = field(default_factory=set)
    whole: dict[str, set[str]] = field(default_factory=dict)
    """The tables that were given in full, and not as someone's list, with the columns that they had."""
    lists: set[tuple[str, str, str]] = field(default_factory=set)
    acting: set[str] = field(default_factory=set)
    """The @names that stand for accounts in their own right. Any other is a stub."""

    def table(self, name: str) -> pl.DataFrame:
        """One whole table, in memory."""
        return pl.concat([pl.DataFrame(schema=TABLES[name].schema), *self.spool.parts(name)])

    def close(self) -> None:
        self.spool.close()
        self.rejects.close()


class Intake:
    """Takes the rows of one file. In a person's own table a bad date is a mistake; in an export it is only unknown."""

    def __init__(self, reading: Reading, context: Context, format_name: str, *, own_table: bool = False) -> None:
        self.reading, self.context, self.format_name, self.own_table = reading, context, format_name, own_table
        context.reject = self.reject
        self._times = Times(context.path, context.options.dates)
        self._pending: dict[str, list[tuple[str, int, Record]]] = defaultdict(list)
        self._columns: dict[str, set[str]] = defaultdict(set)
        self._waiting = self._rows = self._rejected = 0

    def reject(self, path: str, line: int, reason: str, record: object) -> None:
        self._rejected += 1
        self.reading.rejects.add(path, line, reason, record)

    def add_rows(self, rows: Iterable[Row]) -> None:
        for table, row in rows:
            self._pending[table].append((*self.context.place, row))
            self._waiting += 1
            if self._waiting >= _PENDING:
                self._flush()

    def placed[T](self, path: str, records: Iterable[tuple[int, T | Broken]]) -> Iterator[T]:
        """Rejects the broken records, and keeps the context's place at the one that it hands out."""
        for line, record in records:
            self.context.place = path, line
            if isinstance(record, Broken):
                self.reject(path, line, f"the record {record.reason}", record.text)
            else:
                yield record

    def add_frame(self, table: str, frame: pl.DataFrame) -> None:
        """Rows with a `line` column, and a `file` column if they are not all from the context's."""
        if frame.is_empty():
            return
        text = cells.as_text(
            frame.select(name for name in frame.columns if name in (*TABLES[table].columns, "problem"))
        )
        text = text if text.width else frame.select("line")
        rows, problems = values.parse(table, text, self._times, strict_times=self.own_table)
        if problems.count():
            bad = problems.is_not_null()
            places = frame.filter(bad).iter_rows(named=True)
            for place, row, problem in zip(places, text.filter(bad).to_dicts(), problems.drop_nulls(), strict=True):
                row.pop("problem", None)
                self.reject(place.get("file", self.context.path), place.get("line") or 0, problem, row)
            rows = rows.filter(~bad)
        self._rows += len(rows)
        for name, derived in derive(table, rows):
            if len(derived):
                self._columns[name].update(rows.columns if name == table else ())
                self._note_acting(name, derived)
                self.reading.spool.add(name, derived)

    def finish(self) -> None:
        self._flush()
        reading, context = self.reading, self.context
        reading.files.append(FileRead(context.path, self.format_name, self._rows, self._rejected))
        reading.left_out += context.left_out
        reading.lists |= context.lists
        if not context.lists:
            for table, columns in self._columns.items():
                reading.whole[table] = reading.whole.get(table, columns) & columns

    def _flush(self) -> None:
        for table, pending in self._pending.items():
            paths, lines, rows = zip(*pending, strict=True)
            given = set().union(*rows)
            frame = cells.from_records(rows, (name for name in TABLES[table].columns if name in given))
            self.add_frame(table, pl.DataFrame([*frame, cells.column("file", paths), pl.Series("line", lines)]))
        self._pending.clear()
        self._waiting = 0

    def _note_acting(self, table: str, rows: pl.DataFrame) -> None:
        """An export names an author by @name only where it read the name in a text, as in "RT @name:"."""
        columns = TABLES[table].of_kind("account")[: 2 if table == "follows" else 1]
        for column in columns if self.own_table or table != "posts" else ():
            self.reading.acting.update(rows[column].filter(rows[column].str.starts_with("@")).unique())
