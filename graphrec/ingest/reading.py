"""Reading all that an import was given: paths, folders, archives and data frames. No database is needed."""

import codecs
import logging
import os
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any

import polars as pl

from graphrec.errors import InputError
from graphrec.ingest import cells, files, limits, sheets
from graphrec.ingest.contract import Context, File, Options
from graphrec.ingest.files import Allowance
from graphrec.ingest.formats import plain
from graphrec.ingest.intake import Reading
from graphrec.ingest.recognise import (
    UnrecognisedError,
    archive_format,
    read_archive,
    read_json,
    read_sheet,
    read_text,
    table_format,
)
from graphrec.ingest.rejects import Rejects
from graphrec.ingest.tables import TABLES

_NEVER_DATA = re.compile(r"^[.~]|^(?:readme|licen[cs]e|copying|changelog|notice)\b|^(?:thumbs\.db|desktop\.ini)$|~$")
_TABLE_ENDINGS = r"csv|tsv|psv|tab|parquet|pq|xlsx|xlsm|xls|ods|json|jsonl|ndjson|edges|edgelist"
_DATA = re.compile(rf"\.(?:{_TABLE_ENDINGS}|zip|tar|tgz|gz|bz2|xz|zst)$")
_OF_ARCHIVES = re.compile(r"\.js$|^(?:actor|outbox|likes|bookmarks)\.json$")
"""Beside an archive's files, these are for its format alone to open."""
_MAYBE_DATA = re.compile(r"\.(?:txt|dat|el|log)$|^[^.]+$|^out\.")

log = logging.getLogger("graphrec")


def read(data: Iterable[Any], options: Options | None = None, rejects: Path | None = None) -> Reading:
    """Read paths, and mappings from a table's name to a data frame or a path. Close the result when done."""
    reading = Reading(options or Options(), Rejects(rejects))
    try:
        _check(reading.options)
        paths: list[Path] = []
        for item in data:
            if isinstance(item, Mapping):
                for name, table in item.items():
                    _read_named(reading, name, table)
            elif isinstance(item, str | os.PathLike):
                paths.append(Path(item).expanduser())
            else:
                raise InputError("Give paths, or data frames by table name, as in load(follows=frame).")
        _read_paths(reading, list({path.resolve(): path for path in paths}.values()))
        _check_read(reading)
    except BaseException:
        reading.close()
        raise
    return reading


def read_table(data: Any, name: str) -> pl.DataFrame:
    """One table from a path or data frame, whatever the file is called. Any bad row is an error."""
    with closing(read([{name: data}])) as reading:
        if reading.rejects.count:
            raise InputError(f"{reading.rejects.first[0]}.")
        if not reading.spool.rows[name]:
            raise InputError(f"{reading.files[0].path} holds no {name}.")
        return reading.table(name)


def _check(options: Options) -> None:
    plain.check_columns(options.columns)
    if options.dates not in (None, "dmy", "mdy"):
        raise InputError(f"dates must be dmy or mdy, not {options.dates!r}.")
    try:
        b" ".decode(options.encoding or "utf-8", "ignore")
        codecs.getincrementaldecoder(options.encoding or "utf-8")(errors="surrogateescape")
    except (LookupError, ValueError) as error:
        raise InputError(f"No encoding is called {options.encoding!r}. Try one such as cp1251 or shift_jis.") from error


def _check_read(reading: Reading) -> None:
    for ours, title in reading.options.columns.items():
        if cells.titles([title])[0] not in reading.titles:
            raise InputError(f"No table has a column {title!r}, which was given for {ours}. Check its spelling.")
    if reading.spool.rows:
        return
    why = [*reading.refused, *(f"{rejected}." for rejected in reading.rejects.first[:1])]
    why += [f"It holds only {what}, which are never imported." for what in reading.left_out]
    why = why or [f"{file.path} has no rows." for file in reading.files]
    why = why or ["No table or export was found. Only the top level of a folder is read."]
    raise InputError(f"Nothing was imported. {' '.join(why[:3])}")


def _read_named(reading: Reading, name: str, table: Any) -> None:
    if name not in TABLES:
        raise InputError(f"There is no table {name!r}. The tables are {', '.join(TABLES)}.")
    if isinstance(table, str | os.PathLike):
        with _opened(Path(table).expanduser()) as (file, allowance):
            _read_file(reading, replace(file, name=name), allowance, 0)
    else:
        context = Context(f"the data frame {name}", name, reading.options)
        batches = sheets.frame_batches(table, name)
        read_sheet(reading, sheets.typed_sheet(batches, context, table_format))


def _read_paths(reading: Reading, paths: list[Path]) -> None:
    loose: dict[Path, dict[str, Path]] = defaultdict(dict)
    for path in paths:
        if path.is_dir():
            _read_folder(reading, path)
        elif not path.exists():
            raise InputError(f"{path} does not exist. Check the path.")
        elif len(paths) == 1 or not _NEVER_DATA.search(path.name.lower()):
            loose[path.parent][path.name] = path
    for folder, named in loose.items():
        if reader := archive_format(list(named)):
            read_archive(reading, str(folder), {name: files.on_disk(path) for name, path in named.items()}, reader)
            named = {name: path for name, path in named.items() if not _OF_ARCHIVES.search(name.lower())}
        for path in named.values():
            with _opened(path) as (file, allowance):
                _read_file(reading, file, allowance, 0)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[File, Allowance]]:
    """A pipe, such as /dev/stdin, can be read only once, so it is copied."""
    if not path.exists() or path.is_dir():
        raise InputError(f"{path} is not a file. Check the path.")
    if path.is_file():
        yield files.on_disk(path), files.allowance_for(path)
        return
    with tempfile.TemporaryDirectory() as folder:
        with path.open("rb") as stream, (copy := Path(folder, "copy")).open("wb") as target:
            shutil.copyfileobj(stream, target)
        yield replace(files.on_disk(copy), path=str(path), name=path.name), files.allowance_for(copy)


def _read_folder(reading: Reading, folder: Path) -> None:
    inside = [*sorted(folder.iterdir()), *sorted(folder.glob("data/*")), *sorted(folder.glob("data/js/tweets/*"))]
    paths = {path.relative_to(folder).as_posix(): path for path in inside if path.is_file()}
    allowance = Allowance(str(folder), limits.unpacked_bytes(sum(path.stat().st_size for path in paths.values())))
    _read_together(reading, str(folder), {name: files.on_disk(path) for name, path in paths.items()}, allowance, 0, 1)


def _read_together(
    reading: Reading, path: str, found: Mapping[str, File], allowance: Allowance, depth: int, level: int
) -> None:
    """A platform's archive, or else each file whose name has `level` parts."""
    found = {name: file for name, file in found.items() if not _NEVER_DATA.search(file.name)}
    top = [file for name, file in sorted(found.items()) if len(PurePosixPath(name).parts) == level]
    if reader := archive_format(list(found)):
        log.info("Reading %s", path)
        read_archive(reading, path, found, reader)
        top = [file for file in top if _DATA.search(file.name) and not _OF_ARCHIVES.search(file.name)]
    for file in top:
        try:
            if not (_DATA.search(file.name) or _MAYBE_DATA.search(file.name)):
                reading.passed_over.append(file.path)
                continue
            _read_file(reading, file, allowance, depth)
        except UnrecognisedError as error:
            if (_DATA.search(file.name) or plain.tables_named(file.name)) and not reader:
                reading.refused.append(str(error))
            else:
                reading.passed_over.append(file.path)


def _read_file(reading: Reading, file: File, allowance: Allowance, depth: int) -> None:
    if depth > limits.PACKING_DEPTH:
        raise InputError(f"{file.path} is packed more than {limits.PACKING_DEPTH} times, which is the limit.")
    try:
        if inner := files.decompressed(file, allowance):
            return _read_file(reading, inner, allowance, depth + 1)
        with files.members(file, allowance) as found:
            if found is None:
                return _read_unpacked(reading, file)
            if "xl/workbook.xml" in found:
                return _read_workbook(reading, file, found)
            found = {name: member for name, member in found.items() if not name.startswith("__MACOSX/")}
            level = _top_level(found)
            before = len(reading.files) + len(reading.refused)
            _read_together(reading, file.path, found, allowance, depth + 1, level)
            if before == len(reading.files) + len(reading.refused):
                raise UnrecognisedError(f"{file.path} holds no table or export that graphrec knows at its top level.")
    except (*files.DAMAGE, NotImplementedError, OSError) as error:
        if isinstance(error, OSError) and error.errno not in (None, 22):
            raise
        raise InputError(f"{file.path} is damaged or cut short ({error}). Save or download it again.") from error


def _top_level(names: Iterable[str]) -> int:
    """Where an archive's contents begin: below the folders that hold all of them."""
    folders = zip(*(PurePosixPath(name).parent.parts for name in names), strict=False)
    return 1 + sum(1 for _ in takewhile(lambda level: len(set(level)) == 1, folders))


def _read_unpacked(reading: Reading, file: File) -> None:
    log.info("Reading %s", file.path)
    start, context = files.head(file), Context(file.path, file.name, reading.options)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnrecognisedError(f"{file.path} is an old or encrypted Excel file. Save it as .xlsx or .csv.")
    if re.match(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0\x1e]*(?:\{|\[[\s\0]*(?:[\[{\]]|$))", start):
        return read_json(reading, file)
    if not start.startswith(b"PAR1"):
        return read_text(reading, file)
    with sheets.parquet_sheet(file, context, table_format) as sheet:
        return read_sheet(reading, sheet)


def _read_workbook(reading: Reading, file: File, parts: Mapping[str, File]) -> None:
    def context_of(title: str, count: int) -> Context:
        name = file.name if count == 1 and not plain.tables_named(title.lower()) else title.lower()
        return Context(f"{file.path} [{title}]", name, reading.options)

    log.info("Reading %s", file.path)
    for part in parts.values():  # openpyxl unpacks them itself, and would not stop at the limit
        with part.open() as stream:
            while stream.read(1 << 20):
                pass
    unknown, before = [], len(reading.files)
    for sheet in sheets.workbook_sheets(file, context_of, table_format):
        try:
            read_sheet(reading, sheet)
        except UnrecognisedError as error:
            unknown += [(sheet.context.path, error)] if sheet.titles else []
    if len(reading.files) == before:
        raise unknown[0][1] if unknown else UnrecognisedError(f"{file.path} is empty.")
    reading.passed_over += [path for path, _ in unknown]
