"""Communities."""

from pathlib import Path
from typing import Annotated

import typer

from graphrec import GraphRec
from graphrec.cli.output import Json, show, warn

app = typer.Typer()
_TABLE_ROWS = 30


@app.command()
def communities(
    user: Annotated[str | None, typer.Option(help="Find the community around this id or @handle.")] = None,
    top: Annotated[
        int | None, typer.Option("--top", "-k", help=f"List this many. Default: {_TABLE_ROWS}, or all as JSON.")
    ] = None,
    resolution: Annotated[float | None, typer.Option(help="Find them anew: the higher, the smaller.")] = None,
    save: Annotated[
        bool, typer.Option("--save", help="Store them and keep to --resolution; without one, derive it again.")
    ] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a map of them all, as one page.")] = None,
    as_json: Json = False,
) -> None:
    """List the communities, draw their map, or find the one around an account."""
    with GraphRec() as graph:
        if user is not None:
            members = graph.communities(user, top=top, resolution=resolution, save=save, html=html)
            show(
                members,
                as_json,
                {"account": lambda m: m.user, "name": lambda m: m.user.name, "pagerank": lambda m: m.pagerank},
            )
            return
        top = _TABLE_ROWS if top is None and not as_json else top
        show(
            graph.communities(top=top, resolution=resolution, save=save, html=html),
            as_json,
            {
                "id": lambda c: c.id,
                "size": lambda c: c.size,
                "label": lambda c: c.label,
                "central": lambda c: c.central,
            },
        )
    if html:
        warn(f"The map is in {html}")
