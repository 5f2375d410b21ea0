"""Removing what a source gave before and no longer does. It comes last, so an interrupted import loses nothing."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import polars as pl

from graphrec.arrays import Array
from graphrec.errors import InputError
from graphrec.ingest.intake import Reading
from graphrec.ingest.tables import TABLES
from graphrec.store.import_links import LINKS, Stored, remove_links, write_links
from graphrec.store.import_nodes import blank_nodes, delete_nodes, release_nodes, unneeded_nodes
from graphrec.store.import_writer import Writer


def check_replaceable(reading: Reading) -> None:
    """What could not be read would be taken for what is gone."""
    why = [*reading.refused, *(f"{rejected}." for rejected in reading.rejects.first[:1])]
    why += [f"{file.path} has no rows." for file in reading.files if not file.rows and not file.rejected]
    if why:
        rejects = reading.rejects
        saved = (
            f" All {rejects.count:,} bad records are in {rejects.path}." if rejects.count > 1 and rejects.path else ""
        )
        raise InputError(
            f"--replace needs every file whole, so nothing was changed. {why[0]}{saved} "
            "Put that right, or import without --replace."
        )


class Replacement:
    """Remembers a hash of each row that the import gave. Without --replace it covers no table and does nothing."""

    def __init__(self, writer: Writer, reading: Reading, enabled: bool) -> None:
        self._writer = writer
        self._whole = reading.whole if enabled else {}
        self._lists: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for table, column, account in reading.lists if enabled else ():
            self._lists[table][column].add(account.lower() if account.startswith("@") else account)
        self._kept: dict[str, list[Array]] = defaultdict(lambda: [np.empty(0, np.uint64)])

    def erased(self, table: str) -> list[str]:
        """The columns in which an empty cell now means that the value is gone."""
        return sorted(self._whole.get(table, ()))

    def keep(self, table: str, rows: pl.DataFrame) -> None:
        if self._covers(table):
            self._kept[table].append(_hashes(rows))

    def remove_the_rest(self, real: dict[str, str]) -> None:
        """`real` gives the ids of @names."""
        for columns in self._lists.values():
            for accounts in columns.values():
                accounts |= {real[name] for name in accounts if name in real}
        for table in filter(self._covers, TABLES):
            if table in LINKS:
                self._links(table)
        for kind in filter(self._covers, ("posts", "products", "users")):
            self._nodes(kind)

    def _covers(self, table: str) -> bool:
        return table in self._whole or table in self._lists

    def _is_dropped(self, table: str) -> Callable[[pl.DataFrame], Array]:
        kept = np.sort(np.concatenate(self._kept.pop(table, [np.empty(0, np.uint64)])))

        def is_dropped(rows: pl.DataFrame) -> Array:
            hashes = _hashes(rows)
            return np.asarray(np.searchsorted(kept, hashes) == np.searchsorted(kept, hashes, "right"))

        return is_dropped

    def _links(self, table: str) -> None:
        whole, is_dropped = table in self._whole, self._is_dropped(table)
        sources, targets = (self._lists[table][column] for column in TABLES[table].key[:2])
        schema = dict.fromkeys(("source", "target", "kind"), pl.String)

        def choose(stored: list[Stored]) -> list[Stored]:
            stored = [it for it in stored if whole or it.source in sources or it.target in targets]
            rows = pl.DataFrame([it.identity for it in stored], schema, orient="row")
            dropped = is_dropped(rows if table == "interactions" else rows.drop("kind"))
            return [stored[row] for row in np.flatnonzero(dropped)]

        accounts = [id for (id,) in self._writer.pages("users/ids")] if whole or targets else sorted(sources)
        remove_links(self._writer, table, accounts, choose, release=True)

    def _nodes(self, kind: str) -> None:
        writer = self._writer
        if kind in self._whole:
            rows = writer.pages("nodes/held", kind=kind)
        else:
            rows = writer.pages("posts/by_author", ids=sorted(self._lists[kind]["author"]))
        held = pl.Series("id", [id for (id,) in rows], pl.String, strict=False).drop_nulls()
        ids = release_nodes(writer, kind, held.filter(self._is_dropped(kind)(held.to_frame())).to_list())
        if kind == "users":  # an account that other tables, sources or people still refer to stays
            ids = unneeded_nodes(writer, kind, ids)
            writer.counts[kind, "removed"] += len(ids)
        else:
            writer.counts[kind, "removed"] += blank_nodes(writer, kind, ids)
            bare = pl.DataFrame({"source": ids}, {"source": pl.String})
            for name in (name for name, link in LINKS.items() if link.source == kind):
                write_links(writer, name, bare.with_columns(target=pl.lit(None, pl.String), fresh=False))
        delete_nodes(writer, kind, ids)


def _hashes(rows: pl.DataFrame) -> Array:
    return (
        rows.select(name for name in ("id", "source", "target", "kind") if name in rows.columns).hash_rows().to_numpy()
    )
