"""Forgetting an account."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from graphrec.errors import NotReadyError, UnknownUserError
from graphrec.jobs.snapshot import discard
from graphrec.results.account import Account
from graphrec.results.upkeep import Forgotten
from graphrec.server.local import graphrec_home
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
    except UnknownUserError, NotReadyError:
        if not (names := forgotten(db, _spellings(user))):
            raise
        return Forgotten(Account(min(names)), {}, ())
    if dry_run:
        return _report(account, Erasure(db, account.id).survey(), _purge_rejects(account, dry_run))
    prepare(db)
    # A run that had read the account, or not yet seen its tombstone, would write it back.
    with locked(db, "refresh"), locked(db, "import"):
        erasure = Erasure(db, account.id)
        report = _report(account, erasure.survey(), _purge_rejects(account, dry_run))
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


def _purge_rejects(account: Account, dry_run: bool) -> int:
    """Drop the records that name the account from the files in which imports saved what they could not use."""
    names = "|".join(re.escape(name) for name in (account.id, account.handle) if name)
    naming = re.compile(rf"(?<!\w)(?:{names})(?!\w)", re.IGNORECASE)

    def record(line: str) -> str:
        with suppress(ValueError):  # an import that was killed leaves half a line
            return str(json.loads(line)["rejected"])
        return line

    dropped = 0
    for path in (graphrec_home() / "rejects").glob("*.jsonl"):
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        kept = [line for line in lines if not naming.search(record(line))]
        dropped += len(lines) - len(kept)
        if kept != lines and not dry_run:
            path.write_text("".join(kept), encoding="utf-8")
    return dropped


def _report(account: Account, found: Row, rejected: int) -> Forgotten:
    erased = {"account": int(found["imported"]), "posts": found["posts"], "rejected_records": rejected}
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
