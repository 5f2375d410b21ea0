"""Finding accounts by id or handle."""

from collections.abc import Iterable

lazy from rapidfuzz import fuzz, process

from graphrec.errors import UnknownUserError
from graphrec.results.account import Account
from graphrec.store.database import Database
from graphrec.store.schema import no_accounts

User = str | int | Account
"""An id, an @handle, a bare handle, or an account from an earlier result."""


def possible_id(user: User) -> str | None:
    """The id to try first. A name that starts with @ is a handle."""
    if isinstance(user, Account):
        return user.id
    return None if (name := str(user).strip()).startswith("@") else name


def find_account(db: Database, user: User) -> Account:
    if (id := possible_id(user)) is not None and (found := accounts_by_id(db, [id])):
        return found[id]
    name = id or str(user).strip()
    key = name.removeprefix("@").lower()
    rows = [row for row in db.rows("accounts/by_handle", key=key) if (row["handle"] or "").lower() == key]
    rows = rows or db.rows("accounts/by_any_handle", key=key)
    rows = [row for row in rows if not row["stub"]] or rows
    if len(rows) > 1:
        ids = ", ".join(sorted(row["id"] for row in rows)[:10])
        raise UnknownUserError(f"{len(rows)} accounts have the handle @{key}. Give one of their ids: {ids}.")
    if not rows:
        raise UnknownUserError(f"No account has the id or handle {name!r}.{_did_you_mean(db, name)}")
    return Account(rows[0]["id"], rows[0]["handle"], rows[0]["name"])


def accounts_by_id(db: Database, ids: Iterable[str]) -> dict[str, Account]:
    return {row["id"]: Account(**row) for row in db.rows("accounts/by_id", ids=list(set(ids)))}


def _did_you_mean(db: Database, name: str) -> str:
    names = db.one("accounts/names")["names"]
    if not names:
        raise no_accounts(db)
    close = process.extract(
        name,
        sorted(names),
        scorer=fuzz.ratio,
        processor=lambda text: text.lstrip("@").lower(),
        limit=3,
        score_cutoff=70,
    )
    return f" Did you mean {' or '.join(match for match, _, _ in close)}?" if close else ""
