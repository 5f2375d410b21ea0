"""Two ids a line with no header, as SNAP, KONECT and NetworkX write them. A weight, a time or a kind may follow."""

import re
from collections.abc import Iterator
from pathlib import PurePath

import polars as pl

from graphrec.ingest.contract import Batch, Context
from graphrec.ingest.edges import edges, first_of, meaning

NAME = "edge list"
_NUMBER = r"[+-]?\d[\d., ]*(?:[eE][+-]?\d+)?"
_EXTRA = re.compile(rf"{_NUMBER}|RT|MT|RE|\{{.*|.*\}}|\d{{4}}-\d\d-\d\d.*")
_TIME = r"^\d{9,13}(\.\d+)?$|^\d{4}-\d\d-\d\d"
_OTHER_TABLES = re.compile("user|post|product|rating|interest|page|label|feat|circle|cmty")


def recognises(titles: list[str], context: Context) -> bool:
    if titles[:2] != ["column_1", "column_2"] or len(titles) > 5 or "%MatrixMarket" in _comments(context):
        return False
    head = [[cell for cell in row if cell] for row in context.memory["head"]]
    fitting = sum(map(_is_edge, head))
    if fitting <= len(head) / 2 or _OTHER_TABLES.match(context.name):
        return False
    if _comments(context) or PurePath(context.name).suffix in (".edges", ".edgelist", ".el"):
        return True
    # Without such a sign the first line may be a header that we do not know, unless it is like the others.
    first, others = head[0][:2], {cell for row in head[1:] for cell in row[:2]}
    shapes = {re.sub(r"\d+", "0", cell) for cell in others} | {"0"}
    return not others.isdisjoint(first) or all(re.sub(r"\d+", "0", cell) in shapes for cell in first)


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    extras = [first_of(frame, f"column_{number}") for number in (3, 4, 5)]

    def extra(pattern: str) -> pl.Expr:
        return pl.coalesce(pl.when(cell.str.contains(pattern)).then(cell) for cell in extras)

    kind = meaning(context.name)
    plain = pl.when(~extras[0].str.contains(rf"{_TIME}|^\{{|^(RT|MT|RE)$")).then(extras[0])
    stated = pl.concat_str(extras, ignore_nulls=True).str.extract(r"'weight': *([^,}]+)")
    columns = {
        "source": pl.col("column_1"),
        "target": pl.col("column_2"),
        "label": extra("^(RT|MT|RE)$").fill_null("follows" if kind == "nothing" else kind),
        "undirected": pl.lit(bool(re.search(r"(?i)\bundirected\b|^\W*sym\b", _comments(context)))),
        "weight": pl.coalesce(plain, stated),
        "created_at": extra(_TIME),
    }
    return edges(frame.select("line", **columns), context)


def _is_edge(row: list[str]) -> bool:
    """Ids that hold a separator show that the line was split at a decimal comma."""
    return len(row) > 1 and not re.search(r"[;|\t]|\d \d", row[0]) and all(map(_EXTRA.fullmatch, row[2:]))


def _comments(context: Context) -> str:
    return "\n".join(context.memory.get("comments", ()))
