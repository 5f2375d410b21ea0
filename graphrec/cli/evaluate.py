"""Measuring the methods."""

import typer

app = typer.Typer()
