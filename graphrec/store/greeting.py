"""The first contact with a database: is it there, can graphrec use it, and does the mapping fit?"""

import logging
import re
from dataclasses import replace

from graphrec.errors import DatabaseError
from graphrec.store.database import Database
from graphrec.store.failures import TOO_OLD
from graphrec.store.mapping import DERIVED, LABELS
from graphrec.store.queries import Queries
from graphrec.store.schema import refuse_newer

_OLDEST = (5, 26)
log = logging.getLogger(__name__)


def greet(db: Database) -> Database:
    """Check the database, and return it with its name and the types of its ids filled in."""
    # No managed transaction: that would retry for 30 s, which suits a restart in mid-run but not a wrong address.
    with db.session() as session:
        result = session.run(db.queries["schema/format"])
        stamp, summary = result.single(strict=True), result.consume()
    version = tuple(map(int, re.findall(r"\d+", summary.server.agent.partition("/")[2])[:2]))
    if version and version < _OLDEST:
        raise DatabaseError(f"{summary.server.agent.replace('/', ' ')} at {db.address} {TOO_OLD}")
    refuse_newer(stamp["version"])
    _warn_of_absent_names(db)
    mapping = db.queries.mapping
    integer_ids = dict.fromkeys(db.one("schema/integer_ids")["labels"], True) | mapping.integer_ids
    db.name, db.queries = summary.database, Queries(replace(mapping, integer_ids=integer_ids))
    return db


def _warn_of_absent_names(db: Database) -> None:
    """A misspelt name matches nothing, and Cypher says nothing about it."""
    mapping = db.queries.mapping
    if not (mapping.names or mapping.properties):
        return
    present = db.one("schema/names")
    if mapping.name("User") not in present["labels"]:  # still to be imported, or `no_accounts` will say more
        return
    absent = {name for name in mapping.properties.values() if name not in present["properties"]}
    for kind, name in mapping.names.items():
        if kind not in (*DERIVED, "DISMISSED") and name not in present["labels" if kind in LABELS else "types"]:
            absent.add(name)
    if absent:
        log.warning("The mapping names %s, which the database lacks. Check the spelling.", ", ".join(sorted(absent)))
