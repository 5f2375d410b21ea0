"""Cold-start products."""

import typer

app = typer.Typer()
