"""An import: read everything first, so that a file that cannot be used changes nothing, then write what differs."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from graphrec.errors import InputError
from graphrec.ingest.contract import Options
from graphrec.ingest.intake import Reading
from graphrec.ingest.reading import read
from graphrec.ingest.tables import TABLES
from graphrec.jobs.import_deletions import Deletions
from graphrec.jobs.import_replace import Replacement, check_replaceable
from graphrec.jobs.import_rows import Loader
from graphrec.results.imports import ImportReport, TableChange
from graphrec.store.database import Database
from graphrec.store.import_writer import Writer
from graphrec.store.lock import locked
from graphrec.store.schema import prepare, refuse_newer
lazy from graphrec.jobs.products import train_catalogue
lazy from graphrec.server.local import graphrec_home

_REPORTED = {name: name for name in TABLES} | {
    "references": "posts referred to",
    "stubs": "stubs",
    "authors": "authorships",
    "tags": "hashtag uses",
    "mentions": "mentions",
    "replies": "replies",
    "quotes": "quotes",
    "shelves": "product categories",
}

log = logging.getLogger("graphrec")


def run_import(
    db: Database,
    data: Iterable[Any],
    options: Options,
    *,
    source: str,
    replace: bool,
    dry_run: bool,
    rejects: Path | None,
) -> ImportReport:
    if not source.strip() or len(source) > 100 or not source.isprintable() or source in ("graphrec", "user"):
        raise InputError(f"{source[:100]!r} cannot name a source. Give a short name other than graphrec and user.")
    with ExitStack() as stack:
        rejects = rejects or (None if dry_run else _rejects_file(source))
        reading = stack.enter_context(closing(read(data, options, rejects)))
        if replace:
            check_replaceable(reading)
        stamp = db.one("schema/format")
        refuse_newer(stamp["version"])
        if not dry_run:
            prepare(db, source)
        writer = Writer(db, source, None if dry_run else stack.enter_context(locked(db, "import")))
        _write(writer, reading, replace)
        if not dry_run and reading.spool.rows["products"]:
            train_catalogue(db)
        report = _report(writer, reading)
    for warning in _warnings(report):
        log.warning("%s", warning)
    return report


def _write(writer: Writer, reading: Reading, replace: bool) -> None:
    deletions, replacement = Deletions(writer, reading), Replacement(writer, reading, replace)
    deletions.apply()
    loader = Loader(writer, reading, deletions, replacement)
    loader.load()
    replacement.remove_the_rest(loader.real)
    if replace or loader.revisited or reading.spool.rows["deletions"]:
        writer.drain("nodes/sweep")


def _rejects_file(source: str) -> Path:
    return graphrec_home() / "rejects" / (re.sub(r"\W", "_", source) + ".jsonl")


def _report(writer: Writer, reading: Reading) -> ImportReport:
    tables = (
        TableChange(title, *(writer.counts[name, what] for what in ("read", "added", "changed", "removed")))
        for name, title in _REPORTED.items()
    )
    notes = [f"Left out {count:,} {what}." for what, count in reading.left_out.items() if count]
    if skipped := reading.passed_over:
        more = f" and {len(skipped) - 5:,} more" if len(skipped) > 5 else ""
        notes.append(f"Passed over {', '.join(skipped[:5])}{more}: no table or export.")
    rejects = reading.rejects
    return ImportReport(
        source=writer.source,
        dry_run=writer.dry,
        files=tuple(reading.files),
        tables=tuple(table for table in tables if table != TableChange(table.table)),
        rejected=rejects.count,
        first_rejected=tuple(rejects.first),
        rejects_file=str(rejects.path) if rejects.count and rejects.path else None,
        refused=tuple(reading.refused),
        notes=tuple(notes),
    )


def _warnings(report: ImportReport) -> Iterator[str]:
    yield from report.refused
    yield from (f"{rejected}." for rejected in report.first_rejected)
    if report.rejected:
        saved = f" See {report.rejects_file}." if report.rejects_file else ""
        yield f"Rejected {report.rejected:,} {'record' if report.rejected == 1 else 'records'}.{saved}"
