"""Similar accounts."""

from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

import typer

from graphrec.api import GraphRec
from graphrec.api.similar import CANDIDATES
from graphrec.cli.output import Json, say, show, show_json
from graphrec.errors import InputError
from graphrec.similar.weights import PRESETS, SIGNALS

app = typer.Typer()


@app.command()
def similar(
    user: Annotated[str | None, typer.Argument(help="An id or an @handle.", show_default=False)] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Store every account's list as SIMILAR_TO edges.")] = False,
    k: Annotated[int, typer.Option("-k", "--top", help="The length of a list.")] = 10,
    preset: Annotated[str | None, typer.Option(metavar="|".join(PRESETS), help="Which signals count.")] = None,
    weight: Annotated[
        list[str] | None, typer.Option(metavar="SIGNAL=W", help=f"Change one weight: {', '.join(SIGNALS)}.")
    ] = None,
    raw: Annotated[bool, typer.Option("--raw", help="Sum the paper's own scores, not on one scale.")] = False,
    candidates: Annotated[int, typer.Option(help="How many each of the first four signals brings.")] = CANDIDATES,
    names: Annotated[
        Path | None, typer.Option(metavar="PATH", help="First names in the SSA's format, to guess missing genders.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="With --all, score on a Dask cluster.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the accounts most like one, by seven signals, or store such lists for all."""
    if everyone == (user is not None):
        raise InputError("Name one account, or give --all.")
    if scheduler and not everyone:
        raise InputError("One account needs no cluster. Leave out --scheduler, or give --all.")
    weights = dict(map(_weight, weight or ()))
    options: dict[str, Any] = {
        "preset": preset,
        "weights": weights,
        "raw": raw,
        "candidates": candidates,
        "names": names,
    }
    with GraphRec() as graph:
        if user is not None:
            rows = graph.similar(user, k, **options)
            columns: dict[str, Callable[[Any], Any]] = {"account": attrgetter("user"), "weight": attrgetter("weight")}
            show(
                rows, as_json, columns | {name: attrgetter(f"signals.{name}") for name in SIGNALS if rows.weights[name]}
            )
            return
        done = graph.similar_all(k, scheduler=scheduler, **options)
    if as_json:
        show_json(done)
    else:
        say(
            f"Stored {done.edges:,} SIMILAR_TO edges for {done.accounts:,} accounts in {done.seconds:.1f} s: "
            f"{done.created:,} created, {done.updated:,} updated, {done.deleted:,} deleted."
        )


def _weight(text: str) -> tuple[str, float]:
    signal, _, number = text.partition("=")
    try:
        return signal.strip(), float(number)
    except ValueError:
        raise InputError(f"Write a weight as SIGNAL=NUMBER, such as --weight retweet=2.5, not {text!r}.") from None
