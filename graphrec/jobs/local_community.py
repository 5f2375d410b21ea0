"""The community around one account, from the stored friendships near it."""

from collections.abc import Sequence

from graphrec.communities.local import local_cluster
from graphrec.errors import NotReadyError
from graphrec.results.communities import LocalCommunity, Member
from graphrec.store.accounts import User, accounts_by_id, find_account
from graphrec.store.database import Database

_MOST_FRIENDS = 500
"""Of a hub's friendships, only this many of the heaviest are read."""


def local_community(db: Database, user: User) -> LocalCommunity:
    def read(ids: Sequence[str]) -> dict[str, list[tuple[str, float]]]:
        rows = db.rows("communities/friendships_around", ids=ids, most=_MOST_FRIENDS)
        return {row["id"]: row["friends"] for row in rows}

    account = find_account(db, user)
    cluster = local_cluster(account.id, read, db.one("communities/friendship_count")["count"])
    if cluster.read == 1:
        raise NotReadyError(f"{account} has no stored friendships. Import its follows, then run `graphrec refresh`.")
    accounts = accounts_by_id(db, cluster.accounts)
    ranked = zip(cluster.accounts, cluster.pagerank, strict=True)
    members = (Member(accounts[member], round(rank, 6)) for member, rank in ranked if member in accounts)
    return LocalCommunity(members, cluster.conductance, cluster.read)
