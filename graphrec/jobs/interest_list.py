"""Reading an account's stored interests."""

from graphrec.results.interests import Interest
from graphrec.results.rows import Rows
from graphrec.store.accounts import User, find_account
from graphrec.store.database import Database

MODEL, VERSION = "interests", 2
"""The model holds one weight for each clue of the suggestions, so the version goes up when the clues change."""


def interests(db: Database, user: User) -> Rows[Interest]:
    account = find_account(db, user)
    rows = db.one("interests/of_accounts", ids=[account.id])["rows"]
    found = [
        Interest(name, weight, declared, mentions, tuple(f"{source} → {name}" for source in implied_by), suggested)
        for _, name, declared, weight, mentions, implied_by, suggested in rows
    ]
    nothing = [] if found else [f"{account} declares no interests, and its tweets mention none."]
    return Rows(found, unmined(db) or nothing)


def unmined(db: Database) -> list[str]:
    """A note for results that would be richer after a refresh."""
    if db.rows("models/digest", name=MODEL, version=VERSION):
        return []
    return ["Only declared interests are known so far. Run `graphrec refresh` to mine them from tweets."]
