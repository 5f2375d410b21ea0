"""The local server."""

import os
from typing import Annotated

import typer

from graphrec.cli.output import Json, say, show_json, warn
from graphrec.results.server import ServerStatus
lazy from graphrec.server.local import LocalServer

app = typer.Typer()
db = typer.Typer(help="Run a local Neo4j, without Docker or Java.", no_args_is_help=True)
app.add_typer(db, name="db")

Demo = Annotated[bool, typer.Option("--demo", help="The demo's server, not yours.")]
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="Insist on this port.", show_default=False)]


@db.command()
def start(bolt_port: Port = None, http_port: Port = None, demo: Demo = False, as_json: Json = False) -> None:
    """Start the local server. Other commands do this themselves when NEO4J_URI is not set."""
    _show(_server(demo).start(bolt_port, http_port), demo, as_json)


@db.command()
def stop(demo: Demo = False, as_json: Json = False) -> None:
    """Stop the local server. Its data stays."""
    server = _server(demo)
    stopped = server.stop()
    if as_json:
        show_json(server.status())
    else:
        say("Neo4j has stopped." if stopped else "Neo4j was not running.")


@db.command()
def status(demo: Demo = False, as_json: Json = False) -> None:
    """Say whether the local server runs, and where."""
    _show(_server(demo).status(), demo, as_json)


@db.command()
def password(demo: Demo = False) -> None:
    """Print the local server's password, for Neo4j Browser. No other command prints it."""
    say(_server(demo).auth[1])


def _server(demo: bool) -> LocalServer:
    return LocalServer.for_demo() if demo else LocalServer()


def _show(state: ServerStatus, demo: bool, as_json: bool) -> None:
    option = " --demo" if demo else ""
    if as_json:
        show_json(state)
    elif state.running:
        say(f"Neo4j {state.version} is running in {state.folder}")
        say(f"URI       {state.uri}")
        say(f"Browser   {state.browser}")
        say(f"Username  {state.username}")
        say(f"Password  printed by `graphrec db password{option}`")
    else:
        say(f"Neo4j is not running in {state.folder}. Start it with `graphrec db start{option}`.")
    if os.environ.get("NEO4J_URI") and not demo:
        warn("NEO4J_URI is set, so other commands use that server and not this one.")
