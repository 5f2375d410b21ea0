"""Accounts that are known only by an @name, and the real accounts behind them."""

import polars as pl

from graphrec.store.import_nodes import delete_nodes
from graphrec.store.import_writer import Writer, chunks


def settle_names(writer: Writer, unwritten: pl.DataFrame) -> dict[str, str]:
    """Merge each account known by name into the one real account with that handle. Returns ids by @name.

    `unwritten` has the `id` and `handle` of accounts that a dry run would have written.
    """
    rows = list(writer.pages("users/handles"))
    handles = {id: handle for id, handle, by_name in rows if not by_name and isinstance(id, str)}
    owners: dict[str, list[str]] = {}
    for id, handle in (handles | dict(unwritten.iter_rows())).items():
        if handle:
            owners.setdefault("@" + handle.lower().removeprefix("@"), []).append(id)
    real = {name: ids[0] for name, ids in owners.items() if len(ids) == 1}
    pairs = [[id, real[id]] for id, _, by_name in rows if by_name and id in real]
    for batch in chunks(pairs):
        writer.drain("users/absorb", pairs=batch)
    named = [name for name, _ in pairs]
    writer.counts["stubs", "removed"] += len(named)
    delete_nodes(writer, "users", named)
    return real
