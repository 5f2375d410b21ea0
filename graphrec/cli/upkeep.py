"""Counting, forgetting and cleaning."""

from collections.abc import Mapping
from typing import Annotated

import typer

from graphrec.api import GraphRec
from graphrec.cli.output import Json, UserArgument, say, show_json, warn
from graphrec.results.upkeep import Forgotten

app = typer.Typer()

DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would go, and change nothing.")]


@app.command()
def stats(as_json: Json = False) -> None:
    """Count what the database holds, and what graphrec derived from it."""
    with GraphRec() as graph:
        found = graph.stats()
    if as_json:
        show_json(found)
    else:
        _counts(f"Graph, imported as {', '.join(found.sources)}" if found.sources else "Graph", vars(found))
        _counts("Derived", vars(found.derived))
    for note in found.notes:
        warn(note)


@app.command()
def clean(dry_run: DryRun = False, as_json: Json = False) -> None:
    """Remove all that graphrec derived. Imported data and your own stay."""
    with GraphRec() as graph:
        cleaned = graph.clean(dry_run=dry_run)
    if as_json:
        show_json(cleaned)
    else:
        _counts("Would remove" if dry_run else "Removed", vars(cleaned.removed))
    for note in cleaned.notes:
        warn(note)


@app.command()
def forget(
    user: UserArgument,
    undo: Annotated[bool, typer.Option("--undo", help="Let imports bring the account in again.")] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Erase an account, and keep it out of later imports."""
    if undo and dry_run:
        raise typer.BadParameter("--undo erases nothing, so it takes no --dry-run.")
    with GraphRec() as graph:
        if undo:
            graph.unforget(user)
        result = {"user": user, "forgotten": False} if undo else graph.forget(user, dry_run=dry_run)
    if as_json:
        show_json(result)
    elif isinstance(result, Forgotten):
        _show_forgotten(result, dry_run)
    else:
        say(f"The next import may bring {user} in again.")


def _show_forgotten(forgotten: Forgotten, dry_run: bool) -> None:
    if forgotten.erased or forgotten.left:
        _counts(f"{'Would erase' if dry_run else 'Erased'} about {forgotten.user}", forgotten.erased)
    else:
        say(f"{forgotten.user} is forgotten already.")
    for remainder in forgotten.left:
        say(f"{'Would leave' if dry_run else 'Left'} {remainder}.")
    if not dry_run:
        say("Imports will skip this account. `graphrec forget USER --undo` lets it in again.")


def _counts(title: str, fields: Mapping[str, object]) -> None:
    counts = {name: count for name, count in fields.items() if isinstance(count, int) and count}
    say(f"{title}:" if counts else f"{title}: nothing.")
    for name, count in counts.items():
        say(f"{count:>12,}  {name.replace('_', ' ') if name.islower() else name}")
