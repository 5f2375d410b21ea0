"""One account's suggestions, with reasons. Reading the stored ones loads no scorer."""

from collections.abc import Sequence

from graphrec.errors import InputError, NotReadyError
from graphrec.follow.methods import find_method
from graphrec.follow.reasons import Facts, fuzzy_reasons, reasons
from graphrec.results.account import Account
from graphrec.results.follow import SIMILARITIES, Explanation, Recommendation
from graphrec.results.rows import Rows
from graphrec.store.accounts import User, find_account
from graphrec.store.database import Database, Row
from graphrec.store.facts import StoredList, read_facts, read_stored_list
from graphrec.store.refreshes import MODEL, last_refresh
lazy from graphrec.jobs.live import live_list, live_pair
lazy from graphrec.store.models import load_model

_OBJECTIONS = {
    "self": "An account is not suggested to itself",
    "followed": "{user} follows {other} already",
    "linked": "{user} is linked to {other} already, by the interactions that count as links",
    "blocked": "{user} blocks {other}",
    "blocked by": "{other} blocks {user}",
    "muted": "{user} has muted {other}",
    "dismissed": "{user} has dismissed {other}",
    "not discoverable": "{other} is not discoverable",
    "dormant": "{other} has not posted for over {days:g} days",
}


def recommend(
    db: Database,
    user: User,
    k: int,
    method: str | None = None,
    live: bool = False,
    candidates: Sequence[User] | None = None,
    threshold: float | None = None,
) -> Rows[Recommendation]:
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}.")
    afresh = live or candidates is not None or threshold is not None
    if afresh:
        account, last, stored, facts = StoredList(find_account(db, user), last_refresh(db), [], {})
    else:
        account, last, stored, facts = read_stored_list(db, user, k)
    if last is None and not (live or method or candidates is not None):
        raise NotReadyError("There are no suggestions yet. Run `graphrec refresh`, or add --live.")
    rows: list[Row] = []
    notes: list[str] = []
    if last and not afresh and method in (None, last.settings.method):
        rows = _with_rules(db, stored) if last.settings.method == "fuzzy" else stored
        if rows and k > last.settings.top:
            notes.append(
                f"The last refresh stored {last.settings.top} an account. For more, add --live or raise --top."
            )
    if not rows:
        among = None if candidates is None else [find_account(db, other).id for other in candidates]
        rows, notes = live_list(db, last, account, k, method, among, threshold)
        facts = read_facts(db, account.id, [row["id"] for row in rows])
    return Rows(_with_reasons(rows, facts), [*notes, *_limits(account, list(facts.values()))])


def explain(db: Database, user: User, other: User, method: str | None) -> Explanation:
    account, target = find_account(db, user), find_account(db, other)
    last = last_refresh(db)
    top = last.settings.top if last else 10
    listed = recommend(db, account, top, method, live=last is None)
    for rank, row in enumerate(listed, 1):
        if row.user.id == target.id:
            sims = (row.tweet_sim, row.followee_sim, row.followee_tweet_sim)
            return Explanation(account, target, True, rank, row.weight, row.reasons, (), *sims)
    scores, objections = live_pair(db, last, account, target, method)
    (row,) = _with_reasons([scores], read_facts(db, account.id, [target.id]))
    days = last.settings.dormant_after if last else None
    why_not = [_OBJECTIONS[name].format(user=account, other=target, days=days) for name in objections]
    if not why_not and listed and row.weight <= listed[-1].weight:
        why_not = [f"Its weight does not beat {listed[-1].weight:.4f}, the lowest of the {len(listed)} suggested"]
    why_not = why_not or ["It was not among the candidates when the list was made, or is below the method's threshold"]
    supporting = () if account == target else row.reasons
    sims = (row.tweet_sim, row.followee_sim, row.followee_tweet_sim)
    return Explanation(account, target, False, None, row.weight, supporting, tuple(why_not), *sims)


def dismiss(db: Database, user: User, other: User, undo: bool) -> tuple[Account, Account]:
    account, target = find_account(db, user), find_account(db, other)
    if account == target:
        raise InputError(f"{account} is never suggested to itself, so there is nothing to dismiss.")
    db.change("dismissals/remove" if undo else "dismissals/add", user=account.id, other=target.id)
    return account, target


def _with_rules(db: Database, rows: list[Row]) -> list[Row]:
    if model := load_model(db, MODEL, find_method("fuzzy")[0].version):
        rules = fuzzy_reasons(model, [[row[name] for name in SIMILARITIES] for row in rows])
        return [row | {"rule": rule} for row, rule in zip(rows, rules, strict=True)]
    return rows


def _with_reasons(rows: list[Row], facts: dict[str, Facts]) -> list[Recommendation]:
    return [
        Recommendation(
            Account(row["id"], row["handle"], row["name"]),
            row["weight"],
            (*reasons(facts[row["id"]], row["tweet_sim"]), *filter(None, [row.get("rule")])),
            *(row[name] for name in SIMILARITIES),
        )
        for row in rows
        if row["id"] in facts
    ]


def _limits(account: Account, facts: Sequence[Facts]) -> list[str]:
    """What the list cannot know, and which data would tell it."""
    if not facts:
        return [f"Nobody is left to suggest to {account}. Importing more accounts would widen the choice."]
    if facts[0].followees == 0:
        return [
            f"No follows of {account} are known, so these come from its posts and interactions, or else are popular. "
            "If it follows anyone, import its follow list."
        ]
    if not any(known.via or known.shared or known.lookalike for known in facts):
        return [
            f"Nothing is known of whom the followees of {account} follow. "
            "Importing their follow lists would add friends of friends and similar accounts."
        ]
    return []
