"""The `graphrec` command. It only parses and prints: the work is in GraphRec."""

import os
import sys

import typer

from graphrec.cli import communities, evaluate, explore, follow, imports, interests, products, server, similar, upkeep
from graphrec.cli.output import report_progress, warn
from graphrec.errors import GraphRecError

app = typer.Typer(
    help="Who to follow, similar accounts, communities, interests and products for a social graph in Neo4j.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for area in (server, imports, follow, evaluate, communities, similar, interests, products, explore, upkeep):
    app.add_typer(area.app)


def main() -> None:
    report_progress()
    try:
        app()
    except GraphRecError as error:
        warn(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        where = f": {os.fsdecode(error.filename)}" if error.filename else ""
        warn(f"Error: {error.strerror or error}{where}. Put that right and run the command again.")
        sys.exit(1)
