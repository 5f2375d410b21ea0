"""Who to follow."""

import typer

app = typer.Typer()
