"""Printing: results to standard output, the rest to standard error, and other people's text as plain text."""

import json
import logging
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from typing import Annotated, Any

import typer
lazy from rich.console import Console
lazy from rich.table import Table
lazy from rich.text import Text

from graphrec.results.rows import cell

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
UserArgument = Annotated[str, typer.Argument(help="An id or an @handle.", show_default=False)]

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Text with its terminal escapes and direction overrides spelled out."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(text: str = "") -> None:
    print(plain(text))


def warn(text: str) -> None:
    print(plain(text), file=sys.stderr)


def show_json(result: object) -> None:
    print(json.dumps(result, default=asdict, indent=2))


def show[T](rows: Iterable[T], as_json: bool, columns: Mapping[str, Callable[[T], Any]]) -> None:
    """Print rows as a JSON array, or as a table of the given columns. A list's notes go to standard error."""
    if as_json:
        show_json(list(rows))
    elif listed := list(rows):
        table = Table(box=None, pad_edge=False, header_style="bold")
        for title, value in columns.items():
            numeric = isinstance(value(listed[0]), int | float)
            table.add_column(Text(plain(title)), justify="right" if numeric else "left", overflow="fold")
        for row in listed:
            table.add_row(*(Text(plain(cell(value(row)))) for value in columns.values()))
        console = Console(width=None if sys.stdout.isatty() else 200)
        with console.capture() as capture:
            console.print(table)
        print("\n".join(line.rstrip() for line in capture.get().splitlines()))
    for note in getattr(rows, "notes", ()):
        warn(note)


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


def report_progress() -> None:
    """Send graphrec's log, which holds its progress and warnings, to standard error."""
    log = logging.getLogger("graphrec")
    log.handlers = [_Progress()]
    log.setLevel(logging.INFO)
