"""Reading what links an account to those suggested to it."""

from collections.abc import Sequence

from graphrec.follow.reasons import Facts, Writing
from graphrec.store.database import Database

_OWN_POSTS, _OTHERS_POSTS = 500, 50
"""How many posts are searched for mentions, replies and the like."""


def read_facts(db: Database, user: str, others: Sequence[str]) -> dict[str, Facts]:
    near = db.one("reasons/near", user=user, others=others, limit=_OWN_POSTS)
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
