"""Small tables that are not part of the graph, such as word lists, read as tolerantly as an import."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from graphrec.errors import InputError
from graphrec.ingest import delimited, files, sheets
from graphrec.ingest.contract import Context, File, Options, TableFormat
from graphrec.ingest.formats import plain


def read_side_table(
    source: object, fits: Callable[[list[str]], bool], wanted: str
) -> Iterator[tuple[str, pl.DataFrame]]:
    """The text cells of a file, workbook or data frame whose titles fit, in batches, each with a name for messages.

    A file without a header has the titles column_1, column_2... Of a folder or zip, the .txt and .csv files are read.
    """

    def recognise(titles: list[str], _: Context) -> TableFormat | None:
        return plain if fits(titles) else None

    found = False
    for sheet in _sheets(source, recognise):
        for piece in sheet.pieces if sheet.format else ():
            if isinstance(piece, tuple):
                raise InputError(f"{sheet.context.path}, line {piece[0]}, {piece[1].reason}.")
            found = True
            yield sheet.context.path, piece.with_columns(pl.col(pl.String).str.strip_chars().replace("", None))
    if not found:
        name = source if isinstance(source, str | os.PathLike) else "The data frame"
        raise InputError(f"{name} holds no rows of {wanted}.")


def _sheets(source: object, recognise: sheets.Recognise) -> Iterator[sheets.Sheet]:
    if not isinstance(source, str | os.PathLike):
        yield sheets.typed_sheet(sheets.frame_batches(source, "source"), _context("The data frame"), recognise)
    elif (path := Path(source).expanduser()).is_dir():
        yield from _text_sheets([files.on_disk(file) for file in sorted(path.iterdir())], recognise)
    elif not path.is_file():
        raise InputError(f"{path} is not a file. Check the path.")
    else:
        try:
            yield from _file_sheets(files.on_disk(path), files.allowance_for(path), recognise)
        except files.DAMAGE as error:
            raise InputError(f"{path} is damaged or cut short. Save or download it again.") from error


def _file_sheets(file: File, allowance: files.Allowance, recognise: sheets.Recognise) -> Iterator[sheets.Sheet]:
    with files.members(file, allowance) as members:
        if members is None:
            yield from _text_sheet(file, recognise)
        elif "xl/workbook.xml" in members:
            yield from sheets.workbook_sheets(file, lambda *_: _context(file.path), recognise)
        else:
            yield from _text_sheets(list(members.values()), recognise)


def _text_sheets(found: list[File], recognise: sheets.Recognise) -> Iterator[sheets.Sheet]:
    for file in found:
        if file.name.endswith((".txt", ".csv")) and not file.name.startswith("."):
            yield from _text_sheet(file, recognise)


def _text_sheet(file: File, recognise: sheets.Recognise) -> Iterator[sheets.Sheet]:
    with files.open_text(file, None) as stream:
        yield sheets.text_sheet(delimited.lines(stream, file.path), _context(file.path), recognise)


def _context(path: str) -> Context:
    return Context(path, "", Options())
