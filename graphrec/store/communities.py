"""Reading and writing Community nodes and MEMBER_OF edges. Only what differs is written."""

from dataclasses import dataclass

import polars as pl

from graphrec.store.database import Database

_COMMUNITIES = {"community": pl.String(), "label": pl.String(), "size": pl.Int64()}
_LISTS = {"account": pl.List(pl.String), "central": pl.List(pl.Int64)}
_BATCH = 15_000


@dataclass(frozen=True)
class Partition:
    communities: pl.DataFrame
    """The columns community, label and size."""
    members: pl.DataFrame
    """The columns account, community and central, which is a rank from 1 or else 0."""


def read_partition(db: Database) -> Partition:
    stored = pl.DataFrame(db.rows("communities/stored"), schema=_COMMUNITIES | _LISTS)
    members = stored.explode(*_LISTS).select("account", "community", "central").drop_nulls("account")
    return Partition(stored.select(*_COMMUNITIES), members)


def replace_partition(db: Database, stored: Partition, wanted: Partition) -> int:
    """Make `wanted` the stored partition, and count the communities and memberships that were written.

    An account leaves and joins in one transaction, and a community exists for as long as it has members.
    """
    described = wanted.communities.join(stored.communities, on=list(_COMMUNITIES), how="anti")
    once = stored.members.filter(pl.col("account").is_unique())
    moved = wanted.members.join(once, on=once.columns, how="anti", maintain_order="left")
    left = stored.members.join(wanted.members, on="account", how="anti").select("account")
    moved = pl.concat([moved, left], how="diagonal")
    empty = stored.communities.filter(pl.col("size").ne_missing(0))
    dissolved = empty.join(wanted.communities, on="community", how="anti").select("community")
    for query, table in (("describe", described), ("move", moved), ("dissolve", dissolved)):
        for batch in table.iter_slices(_BATCH):
            db.change(f"communities/{query}", **batch.to_dict(as_series=False))
    return described.height + moved.height + dissolved.height
