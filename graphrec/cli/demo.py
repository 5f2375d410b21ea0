"""The demo."""

import shlex
import shutil
import sys
from contextlib import suppress

import typer

from graphrec.api import GraphRec
from graphrec.cli.follow import show_recommendations
from graphrec.cli.output import Json, say, warn
from graphrec.errors import UnknownUserError
from graphrec.shipped import SEED
lazy from graphrec.server.local import LocalServer

app = typer.Typer()

_USER = "@newton"


@app.command()
def demo(as_json: Json = False) -> None:
    """Import a synthetic network into a database of its own, refresh it and show recommendations."""
    server = LocalServer.for_demo()
    state = server.start()
    with GraphRec(state.uri, server.auth, database="neo4j", config={}) as graph:
        with suppress(UnknownUserError):  # someone may have tried `forget` on it since the last demo
            graph.unforget(_USER)
        graph.load(SEED)
        graph.refresh()
        found, rows = graph.stats(), graph.recommend(_USER, k=5)
    tell = warn if as_json else say
    tell(
        f"\nA synthetic network: {found.accounts:,} accounts, {found.follows:,} follows and {found.posts:,} posts, "
        f"in {found.derived.communities} communities.\n\nWho {_USER} should follow:\n"
    )
    show_recommendations(rows, as_json)
    command = _command()
    tell(
        f"\nTo see the graph, open {state.browser}?dbms={state.uri} and sign in as {state.username}.\n"
        f"  {command} db password --demo    prints the password\n"
        f"  {command} db stop --demo        stops the demo's Neo4j, which is still running\n"
        f"To try other commands on this network, such as `{command} explain {_USER} {rows[0].user}`, first run:\n"
        f"  export NEO4J_URI={state.uri} NEO4J_PASSWORD=$({command} db password --demo)"
    )


def _command() -> str:
    """graphrec as it was called. After `make demo` it is not on the PATH."""
    if shutil.which("graphrec"):
        return "graphrec"
    return shlex.join([sys.executable, "-m", "graphrec"] if sys.argv[0].endswith(".py") else sys.argv[:1])
