"""Importing data."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from graphrec.api import GraphRec
from graphrec.cli.output import Json, say, show, show_json, warn
from graphrec.errors import InputError
from graphrec.results.imports import ImportReport

app = typer.Typer()

INCOMPLETE = 3
"""The exit status when some records or files were refused and the rest went in."""


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


@app.command("import")
def load(
    paths: Annotated[list[Path], typer.Argument(help="Files, folders or archives.", show_default=False)],
    source: Annotated[str, typer.Option(metavar="NAME", help="Stored as the origin of what is created.")] = "import",
    owner: Annotated[str | None, typer.Option(metavar="USER", help="Whose list a file is, if it does not say.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Remove what this source gave for these tables and no longer does.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")] = False,
    column: Annotated[
        list[str] | None, typer.Option(metavar="OURS=TITLE", help="Map a column, as in follower=Who. Repeatable.")
    ] = None,
    dates: Annotated[DateOrder | None, typer.Option(help="Whether 01/02/2024 has the day or month first.")] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="For text in neither Unicode nor cp1252.")
    ] = None,
    rejects: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to save bad records.")] = None,
    as_json: Json = False,
) -> None:
    """Import tables and exports. Exits with 3 if some records were rejected and the rest went in."""
    for pair in column or ():
        if "=" not in pair:
            raise InputError(f"--column takes OURS=TITLE, as in follower=Who, not {pair!r}.")
    with GraphRec() as graph:
        report = graph.load(
            *paths,
            source=source,
            owner=owner,
            replace=replace,
            dry_run=dry_run,
            columns={ours.strip(): title for ours, _, title in (pair.partition("=") for pair in column or ())},
            dates=dates.value if dates else None,
            encoding=encoding,
            rejects=rejects,
        )
    if as_json:
        show_json(report)
    else:
        _show(report)
    for note in report.notes:
        warn(note)
    if not report.complete:
        raise typer.Exit(INCOMPLETE)


def _show(report: ImportReport) -> None:
    show(report.files, False, {"file": lambda it: it.path, "format": lambda it: it.format, "rows": lambda it: it.rows})
    say()
    show(
        report.tables,
        False,
        {
            "table": lambda it: it.table,
            "read": lambda it: it.read,
            "added": lambda it: it.added,
            "changed": lambda it: it.changed,
            "removed": lambda it: it.removed,
        },
    )
    say()
    if report.dry_run:
        say("This was a dry run: nothing was changed.")
    elif not report.changed:
        say("The database held all of this already.")
    elif all(it.table.startswith("product") for it in report.tables):
        say("Next: graphrec products --text TEXT")
    else:
        say("Next: graphrec refresh")
