"""The demo and the local server."""

import typer

app = typer.Typer()
