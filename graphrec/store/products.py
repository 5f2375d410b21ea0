"""What people posted, liked and rated, and their RECOMMENDED edges."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from graphrec.products.ballots import Datum
from graphrec.results.account import Account
from graphrec.store.database import Database, Transaction

_MOST_POSTS = 1_000
_MOST_TIES = 5
_KINDS = ("post", "retweet", "like", "page")


class SocialData(NamedTuple):
    account: Account | None
    """None if it does not exist."""
    data: list[Datum]
    unwanted: list[str]
    """The products that the account rated 2 or less."""


class Edge(NamedTuple):
    user: str
    product: str
    rank: int
    rating: int
    cosine: float
    classrank: float
    words: list[str]
    source: str
    post: str | None


def member_ids(db: Database) -> list[str]:
    return sorted(set(db.one("network/ids", stubs=False)["ids"]))


def read_social_data(db: Database, ids: Sequence[str]) -> dict[str, SocialData]:
    """An entry for each id, even if the account has gone."""
    found = {
        row["id"]: SocialData(
            Account(row["id"], row["handle"], row["name"]),
            [Datum(_KINDS[kind], id, text) for kind, id, text in row["data"]],
            row["unwanted"],
        )
        for row in db.rows("products/social_data", ids=ids, most=_MOST_POSTS)
    }
    return {id: found.get(id, SocialData(None, [], [])) for id in ids}


def read_ties(db: Database, ids: Sequence[str]) -> dict[str, list[tuple[str, float]]]:
    return {row["id"]: row["ties"] for row in db.rows("products/ties", ids=ids, most=_MOST_TIES)}


def read_ratings(db: Database, ids: Sequence[str]) -> list[tuple[str, str, float | None]]:
    return [(row["user"], row["product"], row["rating"]) for row in db.rows("products/ratings", ids=ids)]


def replace_recommended(db: Database, ids: Sequence[str], edges: Sequence[Edge]) -> Counter[str]:
    """Make `edges` the stored edges of these accounts in one transaction, writing only what differs."""

    def work(tx: Transaction) -> Counter[str]:
        tx.rows("locks/take", name=f"recommended {ids[0]}")  # a retry waits for an attempt that is still committing
        missing = {(edge.user, edge.product): edge for edge in edges}
        gone = []
        for element, *stored in tx.one("products/stored", ids=ids)["rows"]:
            if missing.get(pair := (stored[0], stored[1])) == tuple(stored):
                del missing[pair]
            else:
                gone.append(element)
        if gone:
            tx.rows("products/delete", edges=gone)
        if missing:
            tx.rows("products/create", rows=[list(edge) for edge in missing.values()])
        return Counter(created=len(missing), deleted=len(gone))

    return db.write(work)
