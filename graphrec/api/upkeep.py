"""Counting, forgetting and cleaning."""

from typing import TYPE_CHECKING

from graphrec.api.client import Client
from graphrec.results.upkeep import Cleaned, Forgotten, Stats

if TYPE_CHECKING:
    from graphrec.store.accounts import User


class UpkeepCalls(Client):
    def stats(self) -> Stats:
        """Count the accounts, follows, posts and other data in the database, and what graphrec derived from them."""
        from graphrec.jobs.upkeep import stats

        return stats(self._db)

    def clean(self, *, dry_run: bool = False) -> Cleaned:
        """Remove all that graphrec derived. Imported data, dismissals, edited rules and other people's data stay."""
        from graphrec.jobs.upkeep import clean

        return clean(self._db, dry_run)

    def forget(self, user: "User", *, dry_run: bool = False) -> Forgotten:
        """Erase all that graphrec imported or derived about an account, and keep it out of later imports."""
        from graphrec.jobs.forget import forget

        return forget(self._db, user, dry_run)

    def unforget(self, user: "User") -> None:
        """Let the next import bring a forgotten account in again. What was erased comes back only from its files."""
        from graphrec.jobs.forget import unforget

        unforget(self._db, user)
