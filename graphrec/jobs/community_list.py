"""Listing the stored communities. Nothing is computed, so nothing heavy is imported."""

from collections.abc import Sequence

from graphrec.errors import NotReadyError
from graphrec.results.communities import Community
from graphrec.results.rows import Rows
from graphrec.store.accounts import accounts_by_id
from graphrec.store.database import Database, Row


def stored_communities(db: Database, top: int | None) -> Rows[Community]:
    count = db.one("communities/count")["count"]
    if not count:
        raise NotReadyError("No communities are stored. Run `graphrec refresh` first.")
    return listed(db, db.rows("communities/largest", top=min(top or count, count)), count)


def listed(db: Database, rows: Sequence[Row], count: int, *notes: str) -> Rows[Community]:
    """Rows like those of communities/largest.cypher as results. There are `count` communities in all."""
    accounts = accounts_by_id(db, (account for row in rows for account in row["central"]))
    communities = (
        Community(
            row["id"],
            row["label"],
            row["size"],
            tuple(accounts[account] for account in row["central"] if account in accounts),
            tuple(sorted(row["members"])),
        )
        for row in rows
    )
    return Rows(communities, [*[f"The {len(rows):,} largest of {count:,} communities."] * (len(rows) < count), *notes])
