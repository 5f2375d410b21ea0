"""Interests and their rules."""

from operator import attrgetter
from pathlib import Path
from typing import Annotated

import typer

from graphrec.api import GraphRec
from graphrec.cli.output import Json, UserArgument, say, show, show_json, warn
from graphrec.results.interests import InterestEvaluation
from graphrec.results.rows import Rows

app = typer.Typer()
_TABLE_ROWS = 20
Clear = Annotated[bool, typer.Option("--clear", help="Remove your own list.")]


@app.command()
def interests(user: UserArgument, as_json: Json = False) -> None:
    """List an account's declared, mined and suggested interests, with the evidence for each."""
    with GraphRec() as graph:
        show(graph.interests(user), as_json, {name: attrgetter(name) for name in ("interest", "weight", "evidence")})


@app.command()
def rules(
    support: Annotated[
        float | None, typer.Option(help="The least share of accounts. Default: one that gives up to 5,000 rules.")
    ] = None,
    confidence: Annotated[float, typer.Option(help="The least confidence.")] = 0.2,
    lift: Annotated[float, typer.Option(help="The least lift.")] = 0.0,
    antecedents: Annotated[int | None, typer.Option(help="The most. Default: any with --support, else 2.")] = None,
    top: Annotated[
        int | None, typer.Option("--top", "-k", min=1, help=f"List this many. Default: {_TABLE_ROWS}, or all as JSON.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Store nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Mine the association rules among interests, and store them."""
    with GraphRec() as graph:
        found = graph.rules(support, confidence, lift=lift, antecedents=antecedents, dry_run=dry_run)
    measures = {name: attrgetter(name) for name in ("accounts", "support", "confidence", "expectation", "lift")}
    show(Rows(found[: top or (None if as_json else _TABLE_ROWS)], found.notes), as_json, {"rule": str, **measures})


@app.command()
def synonyms(
    file: Annotated[Path | None, typer.Argument(help="A table of `spelling` and `interest`.")] = None,
    clear: Clear = False,
    as_json: Json = False,
) -> None:
    """List the spellings of interests that are merged, or correct them with your own synonyms."""
    with GraphRec() as graph:
        merges = graph.synonyms(file, clear=clear)
    show(merges, as_json, {name: attrgetter(name) for name in ("spelling", "interest", "accounts")})


@app.command()
def lexicon(
    file: Annotated[Path | None, typer.Argument(help="A table of `interest` and `words`.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Use the file alone, not beside graphrec's.")] = False,
    clear: Clear = False,
    as_json: Json = False,
) -> None:
    """List the words that mention each interest, or add your own."""
    with GraphRec() as graph:
        entries = graph.lexicon(file, replace=replace, clear=clear)
    if (file or clear) and not as_json:
        say(f"The lexicon now has {len(entries):,} interests.")
    else:
        show(entries, as_json, {name: attrgetter(name) for name in ("interest", "words")})


def show_evaluation(result: InterestEvaluation, as_json: bool) -> None:
    if as_json:
        show_json(result)
    else:
        if result.mining:
            say(f"Mined interests of {result.mining_accounts:,} accounts against those that they declare")
            setting = {name: attrgetter(name) for name in ("support", "confidence", "rules", "k")}
            top = {f"{name}@10": attrgetter(name.lower()) for name in ("recall", "precision", "F1")}
            hits = {"hit rates by place": lambda test: " ".join(f"{rate:.2f}" for rate in test.hit_rates)}
            show(result.mining, False, setting | top | hits)
            say()
        if result.suggestions:
            say(f"Share of {result.hidden:,} hidden interests in the top {result.k} suggestions")
            titles = {"method": "method", "hit rate": "hit_rate", "±": "margin"}
            show(result.suggestions, False, {title: attrgetter(name) for title, name in titles.items()})
    for note in (*result.mining.notes, *result.suggestions.notes):
        warn(note)
