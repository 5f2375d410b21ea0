"""Reading what links an account to those suggested to it."""

from collections.abc import Sequence

from graphrec.follow.reasons import Facts, Writing
from graphrec.store.database import Database, Row
from graphrec.store.refreshes import LastRefresh

_OWN_POSTS, _OTHERS_POSTS = 500, 50
"""How many posts are searched for mentions, replies and the like."""


def read_stored_list(db: Database, user: str, k: int) -> tuple[LastRefresh | None, list[Row], dict[str, Facts]]:
    """The last refresh, the rows of cypher/who_to_follow.cypher, and the facts about them."""
    for found in db.rows("reasons/listed", user=user, k=k, limit=_OWN_POSTS):
        return LastRefresh.of(**found["state"]), found["rows"], _completed(db, user, found["near"])
    return None, [], {}


def read_facts(db: Database, user: str, others: Sequence[str]) -> dict[str, Facts]:
    return _completed(db, user, db.one("reasons/near", user=user, others=others, limit=_OWN_POSTS)["near"])


def _completed(db: Database, user: str, near: Row) -> dict[str, Facts]:
    facts = {id: Facts(*values) for id, *values in near["facts"]}
    writing = {id: Writing(*values) for id, *values in near["writing"]}
    for other, known in facts.items():
        known.given += [kind for target, kind in near["reactions"] if target == other]
        known.writing = writing.get(user, Writing()), writing.get(other, Writing())
    if distant := [other for other, known in facts.items() if not known.close]:
        for row in db.rows("reasons/reactions", sources=distant, targets=[user], limit=_OTHERS_POSTS):
            facts[row["source"]].received.append(row["kind"])
        for row in db.rows("reasons/lookalikes", user=user, others=distant):
            facts[row["id"]].lookalike = row["name"], row["shared"]
    return facts
