"""Forgetting an account."""

from collections.abc import Iterator

from graphrec.errors import NotReadyError, UnknownUserError
from graphrec.jobs.snapshot import discard
from graphrec.results.account import Account
from graphrec.results.upkeep import Forgotten
from graphrec.store.accounts import User, find_account
from graphrec.store.database import Database, Row
from graphrec.store.erasure import Erasure
from graphrec.store.forgotten import bury, forgotten, unbury
from graphrec.store.lock import locked
from graphrec.store.models import delete_model
from graphrec.store.schema import prepare


def forget(db: Database, user: User, dry_run: bool) -> Forgotten:
    try:
        account = find_account(db, user)
    except (UnknownUserError, NotReadyError):
        if not (names := forgotten(db, _spellings(user))):
            raise
        return Forgotten(Account(min(names)), {}, ())
    if dry_run:
        return _report(account, Erasure(db, account.id).survey())
    prepare(db)
    # A run that had read the account, or not yet seen its tombstone, would write it back.
    with locked(db, "refresh"), locked(db, "import"):
        erasure = Erasure(db, account.id)
        report = _report(account, erasure.survey())
        bury(db, [account.id, str(account)])
        delete_model(db, "accounts")  # a fingerprint of each account; the next refresh makes it anew
        erasure.run()
        db.change("forget/outdate_copies")
        discard(db)
    return report


def unforget(db: Database, user: User) -> None:
    if not unbury(db, _spellings(user)):
        raise UnknownUserError(f"No account was forgotten under {str(user)!r}. Give the id or @handle that it had.")


def _spellings(user: User) -> list[str]:
    name = user.id if isinstance(user, Account) else str(user).strip()
    return [name, f"@{name.removeprefix('@')}"]


def _report(account: Account, found: Row) -> Forgotten:
    erased = {"account": int(found["imported"]), "posts": found["posts"]}
    erased |= {row["type"]: row["count"] for row in found["relationships"] if row["ours"]}
    return Forgotten(account, {kind: count for kind, count in erased.items() if count}, tuple(_left(found)))


def _left(found: Row) -> Iterator[str]:
    others = [f"{row['type']} ({row['count']:,})" for row in found["relationships"] if not row["ours"]]
    if not found["imported"]:
        yield "the account's node, which graphrec did not import"
    if found["other_posts"]:
        yield f"posts that graphrec did not import ({found['other_posts']:,})"
    if others:
        yield f"relationships that graphrec did not write, and the ids at their ends: {', '.join(others)}"
    if found["added"]:
        yield f"properties and labels that graphrec did not write, and the ids beside them: {', '.join(found['added'])}"
    if found["mentions"]:
        yield f"the text of other accounts' posts that mention it ({found['mentions']:,})"
