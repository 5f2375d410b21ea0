"""Erasing what graphrec wrote about one account, and nothing that anyone else wrote."""

from functools import partial
from typing import Any

from graphrec.store.database import Database, Row, Transaction
from graphrec.store.mapping import DERIVED, LABELS, TYPES

_BATCH = 20_000
_BOOKKEEPING = ("handle_key", "revision", "record", "also_from")


class Erasure:
    """Each step is safe to repeat, and the account goes last, so an erasure that was cut short can be run again."""

    def __init__(self, db: Database, user: str) -> None:
        mapping, sources = db.queries.mapping, db.one("schema/format")["sources"]
        ours = {kind: ["graphrec"] if kind in DERIVED else sources for kind in TYPES}
        ours |= {"INTERESTED_IN": [*sources, "graphrec"], "DISMISSED": [*sources, "user"]}
        written = {mapping.property(label, name) for label in LABELS for name in LABELS[label].split()}
        keys = {mapping.property(label, "id") for label in LABELS}
        self._db = db
        self._parameters: dict[str, Any] = {
            "user": user,
            "sources": sources,
            "ours": {mapping.name(kind): origins for kind, origins in ours.items()},
            "labels": [mapping.name(label) for label in LABELS],
            "known": [*written, *_BOOKKEEPING, "origin"],
            "personal": [*written - keys, *_BOOKKEEPING],
        }

    def survey(self) -> Row:
        return self._db.one("forget/survey", **self._parameters)

    def run(self) -> None:
        self._db.change("communities/leave", user=self._parameters["user"])
        # A post is found through its link to the account, so all of its relationships go in one transaction.
        while self._db.write(partial(self._step, "forget/posts", 1 << 62))[0]:
            pass
        while self._db.write(partial(self._step, "forget/account", _BATCH))[1] == _BATCH:
            pass

    def _step(self, query: str, limit: int, tx: Transaction) -> tuple[int, int]:
        """Erase the nodes that a query finds. Returns their number, and that of the relationships deleted."""
        nodes = tx.one(query, **self._parameters)["nodes"]
        unlinked = tx.one("forget/unlink", nodes=nodes, limit=limit, **self._parameters)
        if unlinked["count"] < limit:
            tx.rows("forget/strip", nodes=nodes, **self._parameters)
        tx.rows("forget/delete", nodes=list({*nodes, *unlinked["dependents"]}), **self._parameters)
        return len(nodes), unlinked["count"]
