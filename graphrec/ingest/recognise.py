"""Telling which format a file is in, and running that format on it."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import PurePath
from typing import Any

import polars as pl

from graphrec.errors import InputError
from graphrec.ingest import cells, delimited, formats, limits
from graphrec.ingest.contract import (
    RECORD_ERRORS,
    ArchiveFormat,
    Context,
    File,
    Record,
    RecordFormat,
    Row,
    TableFormat,
    why_rejected,
)
from graphrec.ingest.files import UNDECODED, WRONG_ENCODING, open_text
from graphrec.ingest.formats import category_levels, plain
from graphrec.ingest.intake import Intake, Reading
from graphrec.ingest.records import Broken, json_records
from graphrec.ingest.sheets import Piece, Sheet, frame_batches, text_sheet, typed_sheet

_LOOK_AHEAD = 200


class UnrecognisedError(InputError):
    """No format knows the file."""


def table_format(titles: list[str], context: Context) -> TableFormat | None:
    """A file that is called blocks.csv or interactions.csv is ours, even with columns that an edge table has."""
    named = plain.tables_named(context.name)[:1] not in ([], ["follows"], ["users"], ["posts"], ["products"])
    first: list[TableFormat] = [category_levels, plain] if context.options.columns else [plain] if named else []
    return next((it for it in (*first, *formats.TABLE_FORMATS, plain) if it.recognises(titles, context)), None)


def read_sheet(reading: Reading, sheet: Sheet) -> None:
    context = sheet.context
    reading.titles.update(sheet.titles)
    if sheet.format is None:
        raise UnrecognisedError(plain.why_not(sheet.titles, context))
    intake = Intake(reading, context, sheet.format.NAME, own_table=sheet.format is plain)
    for piece in sheet.pieces:
        if isinstance(piece, tuple):
            intake.reject(context.path, piece[0], f"the row {piece[1].reason}", piece[1].text)
        else:
            for table, frame in sheet.format.read(piece, context):
                intake.add_frame(table, frame)
    intake.finish()


def read_json(reading: Reading, file: File) -> None:
    context = Context(file.path, file.name, reading.options)
    with open_text(file, reading.options.encoding) as stream:
        records = json_records(stream, file.path)
        head: list[tuple[int, Any]] = []
        for line, record in islice(records, _LOOK_AHEAD):
            head.append((line, record))
            if found := _record_format(record):
                return _read_records(Intake(reading, context, found.NAME), found, chain(head, records))
        objects = [record for _, record in head if isinstance(record, dict)]
        if head and not objects:
            raise UnrecognisedError(f"{file.path} cannot be read: line {head[0][0]} {head[0][1].reason}.")
        if len(head) == 1 and (tables := _tables_within(objects[0])):
            for key, rows in tables.items():
                inner = Context(f"{file.path} [{key}]", key if plain.tables_named(key) else file.name, reading.options)
                read_sheet(reading, typed_sheet(frame_batches(list(map(_flat, rows)), key), inner, table_format))
            return None
        keys = dict.fromkeys(key for record in objects for key in _flat(record))
        titles = cells.titles(keys)
        pieces = _flat_pieces(chain(head, records), keys)
        return read_sheet(reading, Sheet(context, titles, table_format(titles, context), pieces))


def _record_format(record: object) -> RecordFormat | None:
    for candidate in formats.RECORD_FORMATS:
        try:
            if isinstance(record, dict) and candidate.recognises(record):
                return candidate
        except RECORD_ERRORS:
            continue
    return None


def _read_records(intake: Intake, usual: RecordFormat, records: Iterator[tuple[int, Any]]) -> None:
    context = intake.context

    def read(record: Record) -> Iterator[Row]:
        reader = usual if usual.recognises(record) else _record_format(record) or usual
        return reader.read(record, context)

    intake.add_rows(context.each(intake.placed(context.path, records), read))
    intake.finish()


def read_text(reading: Reading, file: File) -> None:
    context = Context(file.path, file.name, reading.options)
    with open_text(file, reading.options.encoding) as stream:
        lines = delimited.lines(stream, file.path)
        head = list(islice(lines, _LOOK_AHEAD))
        first = next(filter(None, map(str.strip, head)), "")
        reader = next((it for it in formats.LINE_FORMATS if it.recognises(first, context)), None)
        if reader is None:
            return read_sheet(reading, text_sheet(chain(head, lines), context, table_format))
        intake = Intake(reading, context, reader.NAME)
        numbered = (
            (number, Broken(WRONG_ENCODING, line) if UNDECODED.search(line) else line.rstrip("\n"))
            for number, line in enumerate(chain(head, lines), 1)
            if line.strip()
        )
        intake.add_rows(context.each(intake.placed(file.path, numbered), lambda line: reader.read(line, context)))
        return intake.finish()


def _tables_within(record: Record) -> dict[str, list[Record]]:
    """The lists in an object such as {"users": [...], "follows": [...]} or {"data": [...]}."""
    return {
        key.lower(): rows
        for key, rows in record.items()
        if (plain.tables_named(key.lower()) or key in ("data", "items", "rows", "records", "results"))
        and isinstance(rows, list)
        and rows
        and all(isinstance(row, dict) for row in rows)
        and "id" not in record
    }


def _flat(record: Record) -> Record:
    """{"author": {"id": 1}} has the column `author.id`."""
    flat = {key: value for key, value in record.items() if not isinstance(value, dict)}
    nested = ((key, value) for key, value in record.items() if isinstance(value, dict))
    return flat | {f"{key}.{name}": item for key, value in nested for name, item in value.items()}


def _flat_pieces(records: Iterator[tuple[int, Any]], keys: dict[str, None]) -> Iterator[Piece]:
    while batch := list(islice(records, 10_000)):
        yield from ((line, record) for line, record in batch if isinstance(record, Broken))
        if rows := [(line, _flat(record)) for line, record in batch if isinstance(record, dict)]:
            keys |= dict.fromkeys(key for _, row in rows for key in row)
            names = list(islice(keys, limits.COLUMNS))
            columns = zip(cells.titles(names), names, strict=True)
            frame = pl.DataFrame([cells.column(title, (row.get(key) for _, row in rows)) for title, key in columns])
            yield frame.with_columns(line=pl.Series([line for line, _ in rows]))


def archive_format(names: list[str]) -> ArchiveFormat | None:
    return next((it for it in formats.ARCHIVE_FORMATS if it.recognises(names)), None)


def read_archive(reading: Reading, path: str, files: Mapping[str, File], reader: ArchiveFormat) -> None:
    context = Context(path, PurePath(path).name.lower(), reading.options)
    intake = Intake(reading, context, reader.NAME)

    def records(name: str, after: str | None) -> Iterator[Record]:
        with open_text(files[name], reading.options.encoding) as stream:
            yield from intake.placed(files[name].path, json_records(stream, files[name].path, after))

    try:
        intake.add_rows(reader.read(list(files), records, context))
    except InputError:
        raise
    except RECORD_ERRORS as error:
        file, line = context.place
        raise InputError(f"{file}, line {line}: {why_rejected(error)}. Download the archive again.") from error
    intake.finish()
