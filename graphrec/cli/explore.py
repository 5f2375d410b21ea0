"""Neo4j Browser and exports."""

import typer

app = typer.Typer()
