"""Constraints, indexes and the graph format's version."""

from graphrec.errors import NotReadyError
from graphrec.shipped import CYPHER
from graphrec.store.database import Database


def prepare(db: Database) -> None:
    """Create what is missing. Call it before the first write of a command."""
    for path in sorted((CYPHER / "schema" / "create").glob("*.cypher")):
        db.change(f"schema/create/{path.stem}")


def no_accounts(db: Database) -> NotReadyError:
    """The error for a database in which no account is found."""
    return NotReadyError("The database holds no accounts. Add some with `graphrec import PATH`.")
