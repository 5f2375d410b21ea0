"""The paper's section V: an account's interests by mentions, and then by what the rules imply."""

import numpy as np
import polars as pl

from graphrec.arrays import Matrix, Pairs, matrix

HIT_RATES = (
    0.1742, 0.1532, 0.1400, 0.1311, 0.1130, 0.0940, 0.0920, 0.0850, 0.0890, 0.0690,
    0.0770, 0.0860, 0.0640, 0.0600, 0.0770, 0.0530, 0.0700, 0.0530, 0.0550, 0.0510,
)  # fmt: skip
"""r: how often the interest at each rank was a real one (Table VII). It is 0 beyond."""
INFLUENCE = 14
"""k: the least that gave the paper's best hit rate."""
TOP = 10


def places(*order: str) -> pl.Expr:
    """Each row's place, from 0, among its account's rows: highest in these columns first, then by interest."""
    keys = [*(-pl.col(column) for column in order), pl.col("interest")]
    return pl.int_range(pl.len()).over("account", order_by=keys)


def entries(counts: Matrix) -> pl.DataFrame:
    """A matrix of accounts by interests as rows of `account`, `interest` and `mentions`."""
    cells = counts.tocoo()
    return pl.DataFrame({"account": cells.row, "interest": cells.col, "mentions": cells.data}).cast(pl.Int64)


def rerank(mentions: pl.DataFrame, rules: pl.DataFrame, k: float = INFLUENCE) -> pl.DataFrame:
    """The mentioned and implied interests, each with its `weight` w + k·r and the interests that it is `implied_by`.

    Step 7 fires rules with one antecedent. Those with a lift below 1 speak against their consequent, and are left out.
    """
    single = rules.filter(pl.col("antecedents").list.len() == 1, pl.col("lift").round(9) >= 1, k > 0)
    single = single.select("consequent", interest=pl.col("antecedents").list.first())
    ranked = mentions.with_columns(place=places("mentions")).filter(pl.col("place") < len(HIT_RATES))
    ranked = ranked.with_columns(r=np.take(HIT_RATES, ranked["place"].to_numpy())).sort("account", "place")
    fired = ranked.join(single, on="interest", maintain_order="left").group_by("account", "consequent")
    implied = fired.agg(pl.col("r").sum(), implied_by="interest").rename({"consequent": "interest"})
    both = mentions.join(implied, on=["account", "interest"], how="full", coalesce=True)
    both = both.with_columns(pl.col("mentions", "r").fill_null(0), pl.col("implied_by").fill_null([]))
    return both.with_columns(weight=(pl.col("mentions") + k * pl.col("r")).round(4)).drop("r")


def mined_baskets(mentions: pl.DataFrame, shape: tuple[int, int]) -> Matrix:
    """Each account's most mentioned interests, which stand in for declared ones where there are none."""
    top = mentions.filter(places("mentions") < TOP)
    return matrix(Pairs(top["account"].to_numpy(), top["interest"].to_numpy()), shape)
