"""Cold-start products."""

from operator import attrgetter
from textwrap import shorten
from typing import Annotated

import typer

from graphrec.api import GraphRec
from graphrec.cli.output import Json, say, show, show_json, warn
from graphrec.errors import InputError
from graphrec.results.products import PostVote, ProductEvaluation, ProductRecommendation, Products

app = typer.Typer()


@app.command()
def products(
    user: Annotated[str | None, typer.Argument(help="An id or an @handle.", show_default=False)] = None,
    text: Annotated[list[str] | None, typer.Option(help="A visitor's post. Repeat it for more.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Store RECOMMENDED edges for every account.")] = False,
    k: Annotated[int, typer.Option("-k", "--top", help="How many products.")] = 10,
    level: Annotated[int, typer.Option(help="The depth of the categories that get votes; 1 is the root.")] = 2,
    classifier: Annotated[str, typer.Option(help="svm, bayes or tree.")] = "svm",
    categories: Annotated[bool, typer.Option("--categories", help="List the categories instead.")] = False,
    votes: Annotated[bool, typer.Option("--votes", help="List the posts that voted instead.")] = False,
    as_json: Json = False,
) -> None:
    """Recommend products from an account's or a visitor's posts."""
    if (user is not None) + (text is not None) + everyone != 1:
        raise InputError("Say whom the products are for with exactly one of USER, --text and --all.")
    if categories + votes + everyone > 1:
        raise InputError("Give only one of --categories, --votes and --all.")
    with GraphRec() as graph:
        if everyone:
            stored = graph.products(all=True, k=k, level=level, classifier=classifier)
        else:
            found = graph.products(user, text=text, k=k, level=level, classifier=classifier)
    if everyone and as_json:
        show_json(stored)
    elif everyone:
        say(f"Accounts with a list: {stored.own:,} of their own, {stored.borrowed:,} borrowed.")
        say(f"Accounts with no evidence: {stored.without:,}.")
        say(f"RECOMMENDED edges: {stored.created:,} created, {stored.deleted:,} deleted.")
    elif categories:
        show(found.categories, as_json, {name: attrgetter(name) for name in ("category", "classrank", "votes")})
    elif votes:
        show(found.votes, as_json, {"category": attrgetter("category"), "weight": attrgetter("weight"), "post": _post})
    else:
        show_products(found, as_json)


def show_products(rows: Products, as_json: bool = False) -> None:
    columns = {"id": attrgetter("product.id"), "product": attrgetter("product")}
    scores = {name: attrgetter(name) for name in ("category", "classrank", "cosine", "rating")}
    show(rows, as_json, {**columns, **scores, "words": lambda row: " ".join(row.words), "because of": _post})


def show_evaluation(result: ProductEvaluation, as_json: bool) -> None:
    if as_json:
        show_json(result)
        for note in (*result.accuracy.notes, *result.ratings.notes):
            warn(note)
        return
    names = ("level", "categories", "classifier", "products", "accuracy")
    show(result.accuracy, False, {name: attrgetter(name) for name in names})
    if result.voting is not None:
        say(f"\nTaken as posts, {result.voting:.1%} of the hidden products' descriptions cast a vote.\n")
    titles = {"ratings": "pairs", "count": "count", "RMSE": "rmse", "exact": "exact"}
    show(result.ratings, False, {title: attrgetter(name) for title, name in titles.items()})


def _post(row: ProductRecommendation | PostVote) -> str:
    source = f"borrowed from {row.borrowed_from}" if row.borrowed_from else row.post.kind
    return f"{source}: {shorten(row.post.text, 60, placeholder='…')}"
