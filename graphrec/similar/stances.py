"""Signal 5: how an account feels about each hashtag that it uses, and how far two accounts agree."""

import numpy as np
import polars as pl

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.text.sentiment import sentiment

_OFFSET = 4
"""Added to a stance, so that a sparse matrix can tell a neutral one from none."""


def stances(tweets: pl.DataFrame, tags: pl.DataFrame) -> pl.DataFrame:
    """Each account's mean sentiment by hashtag, from rows of `id` and `text`, and rows of `tweet` and `hashtag`."""
    scored = tweets.select("id", score=(sentiment(tweets["text"]) * 1000).round().astype(np.int64))
    uses = scored[tags["tweet"]].with_columns(tags["hashtag"]).drop_nulls()
    means = uses.group_by("id", "hashtag").agg(stance=pl.col("score").mean() / 1000)
    return means.sort("id", "hashtag")


def stance_values(stance: pl.Expr) -> pl.Expr:
    return stance + _OFFSET


def agreement(held: Matrix, pairs: Pairs) -> Array:
    """Over the hashtags of both, 1 / (1 + the gap between their stances). `held` is accounts by `stance_values`."""
    own, other = held[pairs.source], held[pairs.target]
    shared, product = own.minimum(other), own.multiply(other).tocsr()
    shared.data = 1 / (1 + product.data / shared.data - shared.data)  # the product over the lower is the higher
    return np.asarray(shared.sum(axis=1))
