"""Measuring the methods."""

from collections.abc import Callable
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

import typer

from graphrec.api import GraphRec
from graphrec.cli.output import Json, say, show, show_json, warn
from graphrec.errors import InputError
from graphrec.results.evaluate import MethodScore, PaperTests
from graphrec.results.follow import SIMILARITIES
from graphrec.results.rows import Rows

app = typer.Typer()
Columns = dict[str, Callable[[Any], Any]]


def _option(text: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, show_default=False)


@app.command(context_settings={"allow_extra_args": True})
def evaluate(
    context: typer.Context,
    methods: Annotated[list[str] | None, _option("As NAME or NAME:VARIANT. Default: all.", metavar="METHOD...")] = None,
    truth: Annotated[Path | None, _option("A table of what to find. Without it, some data is hidden.")] = None,
    share: Annotated[float | None, _option("The share of the links to hide. Default: 0.1.")] = None,
    k: Annotated[int | None, _option("The length of a list. Default: 10.", "-k")] = None,
    links: Annotated[list[str] | None, _option("Of follows,retweets,mentions,replies.", metavar="KINDS")] = None,
    popularity: Annotated[str | None, _option("Settings of the dial to compare, such as 1,0.5,0.")] = None,
    threshold: Annotated[float | None, _option("The least weight to suggest. Default: each method's own.")] = None,
    follow_backs: Annotated[bool, typer.Option(help="Whether an account's own followers count as finds.")] = True,
    sample: Annotated[int | None, _option("Measure on only so many accounts, for speed.")] = None,
    seed: Annotated[int | None, _option("Chooses the hidden links and the samples. Default: 0.")] = None,
    protocol: Annotated[str, _option("Hidden links, or the papers' own tests.", metavar="hidden|paper")] = "hidden",
    task: Annotated[
        str | None, _option("Default: what there is data for.", metavar="follows|interests|products")
    ] = None,
    plot: Annotated[Path | None, _option("Also draw the result in this PNG, SVG or PDF file.")] = None,
    as_json: Json = False,
) -> None:
    """Measure which method works on your graph. Nothing in the database changes."""
    if context.args and not methods:
        raise InputError(f"{context.args[0]!r} belongs to no option. Put commas between values: --links a,b.")
    try:
        dials = None if popularity is None else [float(dial) for dial in popularity.split(",")]
    except ValueError:
        raise InputError(f"popularity must be numbers from 0 to 1, such as 1,0.5,0, not {popularity!r}.") from None
    with GraphRec() as graph:
        task = task or graph.default_task()
        result = graph.evaluate(
            [*(methods or ()), *context.args],
            truth=truth,
            share=share,
            k=k,
            links=links,
            popularity=dials,
            threshold=threshold,
            follow_backs=follow_backs,
            sample=sample,
            seed=seed,
            protocol=protocol,
            task=task,
            plot=plot,
        )
    if task != "follows":
        import_module(f"graphrec.cli.{task}").show_evaluation(result, as_json)
    elif isinstance(result, PaperTests):
        _show_paper_tests(result, as_json)
    else:
        _show_scores(result, as_json)


def _show_scores(rows: Rows[MethodScore], as_json: bool) -> None:
    if as_json:
        show(rows, as_json, {})
        return
    first = rows[0]
    name = _fields("method", *(["popularity"] if any(row.popularity != 1 for row in rows) else []))
    measures = {f"nDCG@{first.k}": "ndcg", "precision": "precision", "recall": "recall", "position": "position"}
    _section(f"All {first.accounts:,} accounts with a link to find", rows, name | _fields(**measures))
    if first.few_follows:
        few = _fields(**{title: f"few_follows.{field}" for title, field in measures.items()})
        _section(f"\nThe {first.few_follows.accounts:,} of them with few follows", rows, name | few)
    spread = _fields("filled", "coverage", Gini="gini") | {"median followers": lambda row: round(row.median_followers)}
    _section("\nThe lists", rows, name | spread | _fields("seconds"))
    for note in rows.notes:
        warn(note)


def _show_paper_tests(tests: PaperTests, as_json: bool) -> None:
    if as_json:
        show_json(tests)
    else:
        rows = tests.sample_networks
        inputs = _fields(*SIMILARITIES)
        _section(f"Accuracy on {rows[0].networks:,} sample networks", rows, _fields("method", "accuracy", "seconds"))
        _section("\nCorrelation of each input with the weight", rows, _fields("method") | inputs)
        shares = _fields("method", "group", "targets", "positive", "recommended")
        _section("\nShares of tweets classed positive", tests.positive_shares, shares)
        precision = _fields("method", "k", "precision", "chance", "position")
        _section("\nFinding one's own followees among those of all targets", tests.pool_precision, precision)
    for note in (*tests.sample_networks.notes, *tests.positive_shares.notes):
        warn(note)


def _fields(*names: str, **titled: str) -> Columns:
    return {title: attrgetter(name) for title, name in ({name: name for name in names} | titled).items()}


def _section(heading: str, rows: Rows[Any], columns: Columns) -> None:
    if rows:
        say(heading)
        show(list(rows), False, columns)
