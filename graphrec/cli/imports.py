"""Importing data."""

import typer

app = typer.Typer()
