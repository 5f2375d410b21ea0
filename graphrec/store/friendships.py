"""Writing FRIENDSHIP edges: whole accounts at a time, and only what differs."""

from collections import Counter
from contextlib import ExitStack
from itertools import count
from threading import Lock

import polars as pl

from graphrec.results.follow import SIMILARITIES
from graphrec.store.database import Database, Transaction

_SCORES = ("weight", "tie", *SIMILARITIES)
_STORED = {
    "source": pl.Int32(),
    "target": pl.String(),
    "edge": pl.String(),
    "weight": pl.Float64(),
    "tie": pl.Boolean(),
    **dict.fromkeys(SIMILARITIES, pl.Float64()),
}


def replace_friendships(
    db: Database, accounts: pl.Series, edges: pl.DataFrame, dry_run: bool, turn: Lock
) -> Counter[str]:
    """Make `edges` the stored edges of `accounts` in one transaction, and count what was or would be done.

    The comparison is part of the transaction, so a retry after a commit that did succeed finds nothing to do.
    Transactions that update edges take `turn`s: to create or delete one, Neo4j locks its neighbours in the store,
    which the other transaction may have updated, and the deadlock would undo a whole block.
    """
    attempts, lock, held = count(), f"friendships {accounts[0]}", ExitStack()

    def work(tx: Transaction) -> Counter[str]:
        held.close()
        if next(attempts) and not dry_run:  # wait for an attempt that is still committing
            tx.rows("locks/take", name=lock)
        stored = pl.DataFrame(tx.one("friendships/stored", ids=accounts.to_list()), schema=_STORED)
        stored = stored.with_columns(source=accounts.gather(stored["source"]))
        first = stored.unique(["source", "target"], keep="first")
        both = edges.join(first, on=["source", "target"], how="left", suffix="_stored", maintain_order="left")
        new, kept = both.filter(pl.col("edge").is_null()), both.drop_nulls("edge")
        gone = stored.join(kept, on="edge", how="anti")
        rescored = pl.any_horizontal(pl.col(name) != pl.col(f"{name}_stored") for name in _SCORES[1:])
        updated = kept.filter(rescored)
        reweighed = kept.filter(~rescored, pl.col("weight") != pl.col("weight_stored"))
        done = Counter(created=new.height, updated=updated.height + reweighed.height, deleted=gone.height)
        if done.total() and not dry_run:
            if done["updated"]:
                held.enter_context(turn)
            tx.rows("locks/take", name=lock)
            _create(tx, new)
            _run(tx, "update", updated.select("edge", *_SCORES))
            _run(tx, "reweigh", reweighed.select("edge", "weight"))
            _run(tx, "delete", gone.select("edge"))
        return done

    with held:
        return db.read(work) if dry_run else db.write(work)


def _create(tx: Transaction, edges: pl.DataFrame) -> None:
    ids = pl.concat([edges["source"], edges["target"]]).unique().sort()
    positions = (ids.search_sorted(edges[end]).alias(end) for end in ("source", "target"))
    _run(tx, "create", edges.select(*positions, *_SCORES), ids=ids.to_list())


def _run(tx: Transaction, query: str, columns: pl.DataFrame, **parameters: object) -> None:
    if columns.height:
        tx.rows(f"friendships/{query}", **columns.to_dict(as_series=False), **parameters)
