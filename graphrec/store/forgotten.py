"""Tombstones of forgotten accounts: digests of their ids and handles, which imports check."""

from collections.abc import Iterable
from hashlib import sha256

from graphrec.store.database import Database


def forgotten(db: Database, names: Iterable[str]) -> set[str]:
    """Those of these ids and @handles that were forgotten. With no tombstones, `names` is not even read."""
    digests = set(db.one("forgotten/digests")["digests"])
    return {name for name in names if _digest(name) in digests} if digests else set()


def bury(db: Database, names: Iterable[str]) -> None:
    """Keep one account out of later imports: its id first, then its @handle."""
    db.change("forgotten/add", digests=list(map(_digest, names)))


def unbury(db: Database, names: Iterable[str]) -> int:
    """Let imports bring the accounts with these ids or @handles in again. Returns how many tombstones went."""
    return int(db.change("forgotten/remove", digests=sorted(map(_digest, names)))[0]["count"])


def _digest(name: str) -> str:
    return sha256((name.lower() if name.startswith("@") else name).encode(errors="surrogatepass")).hexdigest()
