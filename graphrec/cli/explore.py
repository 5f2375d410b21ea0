"""Neo4j Browser and exports."""

import os
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from graphrec import GraphRec
from graphrec.cli.output import Json, say, show_json
from graphrec.cli.server import Demo
from graphrec.results.explore import export_kinds
lazy from graphrec.server.local import LocalServer

app = typer.Typer()


@app.command()
def browser(
    user: Annotated[str | None, typer.Option(help="The id or @handle that the queries start from.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--export", metavar="FOLDER", help="Where the saved queries and the style go.")
    ] = None,
    address: Annotated[str | None, typer.Option(help="Browser's address, if not the one that Neo4j gives.")] = None,
    launch: Annotated[bool, typer.Option("--open/--no-open", help="Open the link. --json never does.")] = True,
    demo: Demo = False,
    as_json: Json = False,
) -> None:
    """Open Neo4j Browser with a first query, and write the saved queries and the style for it."""
    with _demo_graph() if demo else GraphRec() as graph:
        kit = graph.browser(user, folder, address)
    if as_json:
        show_json(kit)
        return
    opened = launch and webbrowser.open(kit.url)
    say(f"Opened           {kit.url.partition('?')[0]}" if opened else f"Open this link:\n\n{kit.url}\n")
    if demo or not os.environ.get("NEO4J_URI"):
        say(f"Password         printed by `graphrec db password{' --demo' * demo}`")
    say(f"Classic Browser  drop {kit.queries_zip} on its window")
    say(f"New Browser      import {kit.queries_csv} under Saved Cypher")
    say(f"Style            drop {kit.style} on the classic Browser, or upload it in the new one")


@app.command()
def export(
    kind: Annotated[str, typer.Argument(help=f"One of {', '.join(export_kinds())}.", show_default=False)],
    file: Annotated[Path, typer.Argument(help="Ending in .csv, .parquet or .graphml.", show_default=False)],
    as_json: Json = False,
) -> None:
    """Write stored results as CSV, Parquet or GraphML."""
    with GraphRec() as graph:
        done = graph.export(kind, file)
    if as_json:
        show_json(done)
    else:
        say(f"Wrote {done.rows:,} rows of {done.kind} to {done.path}")


def _demo_graph() -> GraphRec:
    server = LocalServer.for_demo()
    return GraphRec(server.start().uri, server.auth, database="neo4j", config={})
