"""Counting, forgetting and cleaning."""

import typer

app = typer.Typer()
