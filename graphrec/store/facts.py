"""Reading what links an account to those suggested to it."""

from collections.abc import Sequence
from typing import NamedTuple

from graphrec.follow.reasons import Facts, Writing
from graphrec.results.account import Account
from graphrec.store.accounts import User, find_account, possible_id
from graphrec.store.database import Database, Row
from graphrec.store.refreshes import LastRefresh

_OWN_POSTS, _OTHERS_POSTS = 500, 50
"""How many posts are searched for mentions, replies and the like."""


class StoredList(NamedTuple):
    account: Account
    last: LastRefresh | None
    rows: list[Row]
    """Those of cypher/who_to_follow.cypher."""
    facts: dict[str, Facts]


def read_stored_list(db: Database, user: User, k: int) -> StoredList:
    """An account that is named by its id needs no lookup of its own."""
    if (id := possible_id(user)) is not None and (found := _stored_list(db, id, k)):
        return found
    account = find_account(db, user)
    return _stored_list(db, account.id, k) or StoredList(account, None, [], {})


def _stored_list(db: Database, user: str, k: int) -> StoredList | None:
    for found in db.rows("reasons/listed", user=user, k=k, limit=_OWN_POSTS):
        facts = _completed(db, user, found["near"])
        return StoredList(Account(**found["account"]), LastRefresh.of(**found["state"]), found["rows"], facts)
    return None


def read_facts(db: Database, user: str, others: Sequence[str]) -> dict[str, Facts]:
    return _completed(db, user, db.one("reasons/near", user=user, others=others, limit=_OWN_POSTS)["near"])


def _completed(db: Database, user: str, near: Row) -> dict[str, Facts]:
    facts = {id: Facts(*values) for id, *values in near["facts"]}
    writing = {id: Writing(*values) for id, *values in near["writing"]}
    for other, known in facts.items():
        known.given += [kind for target, kind in near["reactions"] if target == other]
        known.writing = writing.get(user, Writing()), writing.get(other, Writing())
    if distant := [other for other, known in facts.items() if not known.close]:
        found = db.one("reasons/distant", user=user, others=distant, limit=_OTHERS_POSTS)
        for other, kind in found["reactions"]:
            facts[other].received.append(kind)
        for other, name, shared in found["lookalikes"]:
            facts[other].lookalike = name, shared
    return facts
