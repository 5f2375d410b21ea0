"""Tables from text files, workbooks, Parquet files and data frames, as batches of text cells."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import polars as pl
lazy import openpyxl

from graphrec.errors import InputError
from graphrec.ingest import cells, delimited, limits
from graphrec.ingest.contract import Context, File, TableFormat
from graphrec.ingest.delimited import Line
from graphrec.ingest.files import seekable
from graphrec.ingest.records import Broken

BATCH = 50_000
Piece = pl.DataFrame | tuple[int, Broken]
Recognise = Callable[[list[str], Context], TableFormat | None]

_HEAD = 40
_BATCH_LENGTH = 16_000_000
_COMMENTS = ("#", "%")


@dataclass
class Sheet:
    context: Context
    titles: list[str]
    format: TableFormat | None = None
    pieces: Iterable[Piece] = field(default_factory=list)


def text_sheet(source: Iterator[str], context: Context, recognise: Recognise) -> Sheet:
    """The header and the separator are those under which some format knows the most titles."""
    head = list(islice(source, _HEAD * 5))
    readings = {it: list(islice(_filled(delimited.rows(iter(head), it)), _HEAD)) for it in delimited.SEPARATORS}
    readings[" "] = [(number, row) for number, row in readings[" "] if not row[0].startswith(_COMMENTS)]
    headers = [(_header(rows, context, recognise), separator) for separator, rows in readings.items()]
    (sheet, header_line), separator = max(headers, key=lambda found: _rank(found[0][0], found[1]))
    if sheet.format is None and (bare := _headerless(head, source, context, recognise)):
        return bare
    sheet.pieces = _pieces(delimited.rows(chain(head, source), separator), sheet.titles, header_line)
    return sheet


def _rank(sheet: Sheet, separator: str) -> tuple[bool, bool, int]:
    width = sum(not title.startswith("__") for title in sheet.titles)
    return sheet.format is not None, width > 1 and separator != " ", width


def _filled(rows: Iterable[Line]) -> Iterator[tuple[int, list[str]]]:
    return ((number, row) for number, row in rows if isinstance(row, list) and any(row))


def _header(rows: list[tuple[int, list[str]]], context: Context, recognise: Recognise) -> tuple[Sheet, int]:
    """The widest of the first rows that a format knows, so that a title above it is passed over."""
    candidates = sorted(rows, key=lambda row: -sum(map(bool, row[1])))
    for number, row in candidates:
        titles = cells.titles(row[: limits.COLUMNS])
        if found := recognise(titles, context):
            return Sheet(context, titles, found), number
    return Sheet(context, cells.titles(candidates[0][1][: limits.COLUMNS]) if candidates else []), 0


def _headerless(head: list[str], rest: Iterator[str], context: Context, recognise: Recognise) -> Sheet | None:
    context.memory["comments"] = [line.strip() for line in head if line.startswith(_COMMENTS)]
    while len(head) < 10_000 and head and head[-1].startswith(_COMMENTS) and (line := next(rest, "")):
        head.append(line)
    readings = {
        separator: [row for _, row in islice(_filled(delimited.rows(iter(head), separator, _COMMENTS)), _HEAD)]
        for separator in delimited.SEPARATORS
    }
    split = {separator: sum(len(row) > 1 for row in rows) for separator, rows in readings.items()}
    for separator in (it for it in readings if split[it] == max(split.values())):
        context.memory["head"] = rows = [[cell.strip() for cell in row] for row in readings[separator]]
        titles = [f"column_{number + 1}" for number in range(min(max(map(len, rows), default=0), limits.COLUMNS))]
        if titles and (found := recognise(titles, context)):
            lines = delimited.rows(chain(head, rest), separator, _COMMENTS)
            return Sheet(context, titles, found, _pieces(lines, titles, 0))
    return None


def _pieces(rows: Iterable[Line], titles: list[str], header_line: int) -> Iterator[Piece]:
    width, length, header = len(titles), 0, None
    numbers: list[int] = []
    batch: list[list[str]] = []
    for number, row in rows:
        if number <= header_line:
            header = row
        elif isinstance(row, Broken):
            yield number, row
        elif (text := "".join(row).strip()) and row != header:
            if len(row) < width and text.startswith(("#", "```")):
                continue
            if len(row) > width and "".join(row[width:]).strip():
                problem = f"has {len(row)} cells, but the table has {width}. Quote a cell that holds the separator"
                yield number, Broken(problem, " | ".join(row))
                continue
            numbers.append(number)
            batch.append(row if len(row) == width else (row + [""] * width)[:width])
            length += len(text) + 16 * width
            if len(batch) == BATCH or length > _BATCH_LENGTH:
                yield _frame(batch, titles, numbers)
                numbers, batch, length = [], [], 0
    if batch:
        yield _frame(batch, titles, numbers)


def _frame(rows: list[list[str]], titles: list[str], numbers: list[int]) -> pl.DataFrame:
    frame = pl.DataFrame(rows, dict.fromkeys(titles, pl.String), orient="row")
    return frame.select(pl.all().replace("", None), line=pl.Series(numbers, dtype=pl.Int64))


def workbook_sheets(file: File, context_of: Callable[[str, int], Context], recognise: Recognise) -> Iterator[Sheet]:
    """The visible sheets. `context_of` takes a sheet's title and the number of sheets."""
    with seekable(file) as stream, warnings.catch_warnings(action="ignore", category=UserWarning):
        try:
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise _unreadable(file) from error
        visible = [page for page in book.worksheets if page.sheet_state == "visible"]
        for page in visible:
            rows = _sheet_rows(page, file)
            head = list(islice(_filled(rows), _HEAD))
            sheet, header_line = _header(head, context_of(page.title, len(visible)), recognise)
            sheet.pieces = _pieces(chain(head, rows), sheet.titles, header_line)
            yield sheet


def _sheet_rows(page: Any, file: File) -> Iterator[Line]:
    page.reset_dimensions()  # some programs write a wrong size, and rows would be lost
    try:
        for number, row in enumerate(page.iter_rows(), 1):
            yield number, [_shown(cell) for cell in row]
    except Exception as error:
        raise _unreadable(file) from error


def _shown(cell: Any) -> str:
    """Excel keeps 15 digits of a number, and shows leading zeros through a format."""
    value = cell.value
    if type(value) in (int, float):
        if abs(value) >= 1e15:
            return f"{value:.14E}"
        if re.fullmatch("00+", cell.number_format or ""):
            return (cells.cell(value) or "").zfill(len(cell.number_format))
    return (cells.cell(value) or "").replace("_x000D_", "")


def _unreadable(file: File) -> InputError:
    return InputError(f"{file.path} is damaged. Save or download it again.")


@contextmanager
def parquet_sheet(file: File, context: Context, recognise: Recognise) -> Iterator[Sheet]:
    with seekable(file) as stream:
        try:
            table = pl.scan_parquet(stream)
            count = table.select(pl.len()).collect().item()
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            raise _unreadable(file) from error

        def frames() -> Iterator[pl.DataFrame]:
            for start in range(0, max(count, 1), 5 * BATCH):
                try:
                    yield table.slice(start, 5 * BATCH).collect()
                except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
                    raise _unreadable(file) from error

        yield typed_sheet(frames(), context, recognise)


def typed_sheet(frames: Iterator[pl.DataFrame], context: Context, recognise: Recognise) -> Sheet:
    """A table that has a schema. Its rows are numbered from 1."""

    def pieces() -> Iterator[pl.DataFrame]:
        start = 1
        for frame in map(cells.as_text, frames):
            frame.columns = cells.titles(frame.columns)
            yield frame.with_columns(line=pl.int_range(start, start + len(frame), eager=True))
            start += len(frame)

    rest = pieces()
    first = next(rest)
    return Sheet(context, first.columns[:-1], recognise(first.columns[:-1], context), chain([first], rest))


def frame_batches(frame: Any, name: str) -> Iterator[pl.DataFrame]:
    """A polars or pandas frame, or a list of dicts."""
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    elif isinstance(frame, list) and all(isinstance(row, dict) for row in frame):
        frame = cells.from_records(frame, dict.fromkeys(key for row in frame for key in row))
    elif type(frame).__module__.startswith("pandas") and hasattr(frame, "columns"):
        named = [level for level in frame.index.names if level is not None and level not in frame.columns]
        frame = frame.reset_index(named) if named else frame
        columns = zip(cells.titles(frame.columns), (values for _, values in frame.items()), strict=True)
        frame = pl.DataFrame([_from_pandas(title, values) for title, values in columns])
    if not isinstance(frame, pl.DataFrame):
        raise InputError(f"{name} is of type {type(frame).__name__}. Give a polars or pandas data frame, or a path.")
    return (frame.slice(start, 5 * BATCH) for start in range(0, max(len(frame), 1), 5 * BATCH))


def _from_pandas(title: str, values: Any) -> pl.Series:
    """Through Python's own values, which needs no pyarrow and copes with a column of mixed types."""
    pairs = zip(values.tolist(), values.isna().tolist(), strict=True)
    return cells.column(title, (None if gap else v.tolist() if hasattr(v, "tolist") else v for v, gap in pairs))
