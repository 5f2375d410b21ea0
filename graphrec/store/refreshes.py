"""The record of the last refresh."""

from dataclasses import asdict, dataclass
from typing import Any

from graphrec.follow.methods import DEFAULT_METHOD
from graphrec.store.database import Database, Row

MODEL = "follow"
"""The name of the stored method's model."""


@dataclass(frozen=True)
class Settings:
    """All that shapes the stored edges, besides the graph."""

    method: str = DEFAULT_METHOD
    top: int = 10
    links: tuple[str, ...] = ()
    """As asked for. No kinds means follows, or interactions in a graph without any."""
    popularity: float = 1.0
    dormant_after: float | None = None


@dataclass(frozen=True)
class LastRefresh:
    settings: Settings
    digest: str | None
    """Of the graph and the model. None while the refresh runs, and after it was cut off."""


def last_refresh(db: Database) -> LastRefresh | None:
    return next((_last(**row) for row in db.rows("refresh/state")), None)


def stored_list(db: Database, user: str, k: int) -> tuple[LastRefresh | None, list[Row]]:
    """The last refresh, and the rows of cypher/who_to_follow.cypher."""
    for state in db.rows("refresh/state_and_list", user=user, k=k):
        rows = state.pop("rows")
        return _last(**state), rows
    return None, []


def _last(digest: str | None, links: list[str], **settings: Any) -> LastRefresh:
    return LastRefresh(Settings(links=tuple(links), **settings), digest)


def record_refresh(db: Database, state: LastRefresh) -> None:
    db.change("refresh/set_state", **asdict(state.settings), digest=state.digest)
