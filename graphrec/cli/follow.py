"""Who to follow."""

from typing import Annotated

import typer

from graphrec.api import GraphRec
from graphrec.cli.output import Json, UserArgument, say, show, show_json
from graphrec.follow.methods import DEFAULT_METHOD, METHODS
from graphrec.results.follow import Recommendation
from graphrec.results.rows import Rows

app = typer.Typer()
_Method = Annotated[str | None, typer.Option(help=f"One of {', '.join(METHODS)}; some take a :variant.")]


@app.command()
def refresh(
    method: Annotated[
        str | None, typer.Option(help=f"One of {', '.join(METHODS)}. [default: {DEFAULT_METHOD}]")
    ] = None,
    top: Annotated[int | None, typer.Option(help="Suggestions to store for each account. [default: 10]")] = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Score only what has changed, with the last model and settings.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count what would be written.")] = False,
    links: Annotated[
        list[str] | None, typer.Option(help="What counts as a link: follows, retweets, mentions, replies.")
    ] = None,
    popularity: Annotated[
        float | None, typer.Option(help="From 1, the most accurate, to 0, for little-known accounts. [default: 1]")
    ] = None,
    dormant_after: Annotated[
        float | None, typer.Option(metavar="DAYS", help="Do not suggest accounts silent for this long.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Score on this Dask cluster.")] = None,
    as_json: Json = False,
) -> None:
    """Store FRIENDSHIP edges, communities and interests."""
    with GraphRec() as graph:
        done = graph.refresh(
            method,
            top,
            changed=changed,
            dry_run=dry_run,
            scheduler=scheduler,
            links=",".join(links) if links else None,
            popularity=popularity,
            dormant_after=dormant_after,
        )
    if as_json:
        show_json(done)
        return
    say(f"Scored {done.scored:,} of {done.accounts:,} accounts with {done.method} in {done.seconds:.1f} s.")
    if done.links != ("follows",):
        say(f"Links: {', '.join(done.links)}.")
    counts = f"{done.created:,} created, {done.updated:,} updated, {done.deleted:,} deleted"
    say(f"FRIENDSHIP edges: {done.edges:,}, {'which would take' if dry_run else 'with'} {counts}.")
    if dry_run:
        say("Nothing was written. A refresh would also bring communities and interests up to date.")
    else:
        say(f"Changes to communities: {done.community_writes:,}; to interests: {done.interest_writes:,}.")


@app.command()
def recommend(
    user: UserArgument,
    k: Annotated[int, typer.Option("-k", help="How many.")] = 10,
    method: _Method = None,
    live: Annotated[bool, typer.Option("--live", help="Score now, from the present graph.")] = False,
    as_json: Json = False,
) -> None:
    """Who to follow, and why."""
    with GraphRec() as graph:
        show_recommendations(graph.recommend(user, k, method=method, live=live), as_json)


def show_recommendations(rows: Rows[Recommendation], as_json: bool = False) -> None:
    show(
        rows,
        as_json,
        {
            "Account": lambda row: row.user,
            "Name": lambda row: row.user.name,
            "Weight": lambda row: row.weight,
            "Why": lambda row: "\n".join(row.reasons),
        },
    )


@app.command()
def explain(user: UserArgument, other: UserArgument, method: _Method = None, as_json: Json = False) -> None:
    """Why OTHER is suggested to USER, or why not."""
    with GraphRec() as graph:
        found = graph.explain(user, other, method=method)
    if as_json:
        show_json(found)
        return
    place = f"suggestion {found.rank} for" if found.suggested else "not suggested to"
    say(f"{found.other} is {place} {found.user}. Weight: {found.weight:.4f}")
    for title, lines in (("Why not", found.why_not), ("Why" if found.suggested else "In favour", found.reasons)):
        if lines:
            say("\n  ".join([f"{title}:", *lines]))
    say(
        f"Similarity of tweets {found.tweet_sim:.3f}, of followees {found.followee_sim:.3f}, "
        f"of followees' tweets {found.followee_tweet_sim:.3f}"
    )


@app.command()
def dismiss(
    user: UserArgument,
    other: UserArgument,
    undo: Annotated[bool, typer.Option("--undo", help="Take a dismissal back.")] = False,
    as_json: Json = False,
) -> None:
    """Never suggest OTHER to USER again."""
    with GraphRec() as graph:
        account, target = graph.dismiss(user, other, undo=undo)
    if as_json:
        show_json({"user": account, "other": target, "dismissed": not undo})
    else:
        say(f"{target} {'may again' if undo else 'will no longer'} be suggested to {account}.")
