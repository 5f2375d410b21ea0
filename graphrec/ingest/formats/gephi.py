"""Gephi's edge table (Source, Target, Type, Weight) and node table (Id, Label)."""

from collections.abc import Iterator

import polars as pl

from graphrec.ingest.contract import Batch, Context
from graphrec.ingest.edges import edges, first_of
from graphrec.ingest.formats import plain

NAME = "Gephi table"
_DIRECTIONS = "(?i)^(directed|undirected|mutual|mixed)$"


def recognises(titles: list[str], context: Context) -> bool:
    """A node table that the plain tables can read is left to them, since they know more of its columns."""
    nodes = {"id", "label"} <= set(titles) and "source" not in titles and not plain.recognises(titles, context)
    return nodes or {"source", "target", "type"} <= set(titles)


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    if "source" not in frame.columns:
        return iter([("users", frame.select("line", "id", name="label"))])
    type = first_of(frame, "type")
    columns = {
        "label": pl.coalesce(pl.when(~type.str.contains(_DIRECTIONS)).then(type), first_of(frame, "kind")),
        "undirected": type.str.contains("(?i)^(undirected|mutual)$"),
        "weight": first_of(frame, "weight", "count"),
        "created_at": first_of(frame, "created_at"),
    }
    return edges(frame.select("line", "source", "target", **columns), context)
