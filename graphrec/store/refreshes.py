"""The record of the last refresh."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from graphrec.follow.methods import DEFAULT_METHOD
from graphrec.store.database import Database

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

    @classmethod
    def of(cls, digest: str | None, links: list[str], **settings: Any) -> Self:
        return cls(Settings(links=tuple(links), **settings), digest)


def last_refresh(db: Database) -> LastRefresh | None:
    return next((LastRefresh.of(**row) for row in db.rows("refresh/state")), None)


def record_refresh(db: Database, state: LastRefresh) -> None:
    db.change("refresh/set_state", **asdict(state.settings), digest=state.digest)
