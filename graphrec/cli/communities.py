"""Communities."""

import typer

app = typer.Typer()
