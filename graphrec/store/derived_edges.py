"""Replacing the derived edges of some accounts, writing only what differs."""

from collections import Counter

import polars as pl

from graphrec.store.database import Database, Transaction


def replace_edges(db: Database, area: str, update: str, accounts: pl.Series, edges: pl.DataFrame) -> Counter[str]:
    """Make `edges` (`source`, `target` and properties) the stored edges of `accounts`, and count what was done.

    The area has the queries `stored` and `create`. The comparison is part of the transaction, which is safe to repeat.
    """
    ends = ["source", "target"]

    def work(tx: Transaction) -> Counter[str]:
        tx.rows("locks/take", name=f"{area} {accounts[0]}")  # a retry waits for an attempt that is still committing
        stored = pl.DataFrame(tx.one(f"{area}/stored", ids=accounts.to_list()), {**edges.schema, "edge": pl.String})
        kept = edges.join(stored.unique(ends).select(*ends, "edge"), on=ends)
        steps = {
            "created": (f"{area}/create", edges.join(stored, on=ends, how="anti", maintain_order="left")),
            "updated": (update, kept.join(stored, on=kept.columns, how="anti").drop(ends)),
            "deleted": ("friendships/delete", stored.join(kept, on="edge", how="anti").select("edge")),
        }
        for query, rows in steps.values():
            if rows.height:
                tx.rows(query, **rows.to_dict(as_series=False))
        return Counter({done: rows.height for done, (_, rows) in steps.items()})

    return db.write(work)
