"""Counting, forgetting and cleaning."""

from graphrec.api.client import Client
from graphrec.results.upkeep import Cleaned, Forgotten, Stats
lazy from graphrec.jobs.forget import forget, unforget
lazy from graphrec.jobs.upkeep import clean, stats
lazy from graphrec.store.accounts import User


class UpkeepCalls(Client):
    def stats(self) -> Stats:
        """Count the accounts, follows, posts and other data in the database, and what graphrec derived from them."""
        return stats(self._db)

    def clean(self, *, dry_run: bool = False) -> Cleaned:
        """Remove all that graphrec derived. Imported data, dismissals, edited rules and other people's data stay."""
        return clean(self._db, dry_run)

    def forget(self, user: User, *, dry_run: bool = False) -> Forgotten:
        """Erase all that graphrec imported or derived about an account, and keep it out of later imports."""
        return forget(self._db, user, dry_run)

    def unforget(self, user: User) -> None:
        """Let the next import bring a forgotten account in again. What was erased comes back only from its files."""
        unforget(self._db, user)
