"""The fuzzy system's rules."""

from pathlib import Path
from typing import Annotated

import typer

from graphrec import GraphRec
from graphrec.cli.output import Json, say, show_json, warn

app = typer.Typer()


@app.command("fuzzy-rules")
def fuzzy_rules(
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the rules to a new text file.")] = None,
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="Use this file's rules from now on.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Drop the rules that you loaded.")] = False,
    as_json: Json = False,
) -> None:
    """Print the fuzzy method's rules in words, or export, load or reset them."""
    with GraphRec() as graph:
        rules = graph.fuzzy_rules(export=export, load=load, reset=reset)
    if as_json:
        show_json(list(rules))
    elif export or load or reset:
        own = sum(rule.loaded for rule in rules)
        say(f"{own} of the {len(rules)} rules are yours, and {len(rules) - own} are fitted to the graph.")
        say(f"Wrote them to {export}" if export else "Apply them with `graphrec refresh --method fuzzy`.")
    else:
        say("\n".join(map(str, rules)))
        warn("\n".join(rules.notes))
