"""Reading what links an account to those suggested to it."""

from collections.abc import Sequence

from graphrec.follow.reasons import Facts, Writing
from graphrec.store.database import Transaction

_OWN_POSTS, _OTHERS_POSTS = 500, 50
"""How many posts are searched for mentions, replies and the like."""


def read_facts(tx: Transaction, user: str, others: Sequence[str]) -> dict[str, Facts]:
    facts = {row.pop("id"): Facts(**row) for row in tx.rows("reasons/facts", user=user, others=others)}
    writing = {row.pop("id"): Writing(**row) for row in tx.rows("reasons/posts", ids=[user, *facts])}
    for row in tx.rows("reasons/reactions", sources=[user], targets=list(facts), limit=_OWN_POSTS):
        facts[row["target"]].given.append(row["kind"])
    for other, known in facts.items():
        known.writing = writing.get(user, Writing()), writing.get(other, Writing())
    if distant := [other for other, known in facts.items() if not known.close]:
        for row in tx.rows("reasons/reactions", sources=distant, targets=[user], limit=_OTHERS_POSTS):
            facts[row["source"]].received.append(row["kind"])
        for row in tx.rows("reasons/lookalikes", user=user, others=distant):
            facts[row["id"]].lookalike = row["name"], row["shared"]
    return facts
