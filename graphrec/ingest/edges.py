"""Edges of a general graph as follows, interactions, blocks or mutes."""

import re
from collections.abc import Iterator

import polars as pl

from graphrec.ingest.contract import Batch, Context
from graphrec.ingest.tables import TABLES

_MEANINGS = {
    "mention": r"mention(s|ed)?|mt",
    "reply": r"repl(y|ies|ied)|comment(s|ed)?|re",
    "retweet": r"(retweet|repost|reblog|boost)(s|ed)?|rt",
    "quote": r"quote[sd]?",
    "like": r"like[sd]?",
    "blocks": r"block(s|ed)?",
    "mutes": r"mute[sd]?",
    "follows": r"follow(s|ed|ers?|ing)?|friends?",
    "nothing": r"tweet|post",
}


def meaning(label: str) -> str:
    """By the first word that has one, so NodeXL's MentionsInRetweet is a mention. Any other edge is a follow."""
    words = [word.lower() for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", label)]
    return next((name for word in words for name, forms in _MEANINGS.items() if re.fullmatch(forms, word)), "follows")


def edges(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    """From the columns line, source, target, label, undirected, weight and created_at."""
    foe = (pl.col("weight").cast(pl.Float64, strict=False) < 0).fill_null(False)
    if foes := frame.select(foe.sum()).item():
        context.left_out["edges of negative weight"] += foes
    frame = frame.filter(~foe)
    back = frame.filter("undirected", pl.col("source") != pl.col("target")).with_columns(
        source="target", target="source"
    )
    meanings = {label: meaning(label) for label in frame["label"].drop_nulls().unique()}
    kind = pl.col("label").replace_strict(meanings, default="follows", return_dtype=pl.String)
    for (name,), part in pl.concat([frame, back]).with_columns(kind=kind).group_by("kind", maintain_order=True):
        if name in TABLES:
            source, target = TABLES[name].key
            rest = ["weight", "created_at"] if name == "follows" else []
            yield name, part.select("line", pl.col("source").alias(source), pl.col("target").alias(target), *rest)
        elif name != "nothing":
            yield "interactions", part.select("line", "source", "target", "kind", count="weight")


def first_of(frame: pl.DataFrame, *titles: str) -> pl.Expr:
    """Each row's first cell that is filled, among those of these columns that the file has."""
    return pl.coalesce(
        *(title for title in titles if title in frame.columns), pl.lit(None, pl.String)
    ).str.strip_chars()
