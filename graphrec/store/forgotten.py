"""Tombstones of forgotten accounts: digests of their ids and handles, which imports check."""

from collections.abc import Iterable
from hashlib import sha256

from graphrec.store.database import Database


def forgotten(db: Database, names: Iterable[str]) -> set[str]:
    """Those of these ids and @handles that were forgotten. With no tombstones, `names` is not even read."""
    digests = set(db.one("forgotten/digests")["digests"])
    return {name for name in names if _digest(name) in digests} if digests else set()


def bury(db: Database, names: Iterable[str]) -> None:
    """Keep these ids and @handles out of later imports."""
    db.change("forgotten/add", digests=sorted(map(_digest, names)))


def unbury(db: Database, names: Iterable[str]) -> int:
    """Let imports bring these ids and @handles in again. Returns how many had a tombstone."""
    return int(db.change("forgotten/remove", digests=sorted(map(_digest, names)))[0]["count"])


def _digest(name: str) -> str:
    return sha256((name.lower() if name.startswith("@") else name).encode(errors="surrogatepass")).hexdigest()
