"""Similar accounts."""

import typer

app = typer.Typer()
