"""Communities and their members."""

from collections.abc import Iterable
from dataclasses import dataclass

from graphrec.results.account import Account
from graphrec.results.rows import Rows


@dataclass(frozen=True)
class Community:
    id: str
    label: str
    size: int
    central: tuple[Account, ...]
    """The members with the strongest friendships inside it, the most central first."""
    members: tuple[str, ...]
    """The ids of all members."""


@dataclass(frozen=True)
class Member:
    user: Account
    pagerank: float
    """The share of its time that a walk from the starting account spends here."""


class LocalCommunity(Rows[Member]):
    """The community around one account: that account, then the others by falling PageRank."""

    conductance: float
    """The share of the members' friendship weight that leaves the community."""
    read: int
    """How many accounts' friendships were read to find it."""

    def __init__(self, members: Iterable[Member], conductance: float, read: int) -> None:
        super().__init__(members, [f"Conductance {conductance:.3f}, from the friendships of {read:,} accounts."])
        self.conductance, self.read = conductance, read
