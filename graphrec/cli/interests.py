"""Interests and their rules."""

import typer

app = typer.Typer()
