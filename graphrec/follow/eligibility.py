"""The eligibility rule at scoring time. cypher/who_to_follow.cypher applies it again when reading."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from graphrec.arrays import Array, Pairs
from graphrec.network import Network

_DAY = 86_400


class Eligibility:
    """Never oneself, nor anyone followed, blocked either way, muted, dismissed, not discoverable or dormant."""

    def __init__(self, network: Network, dormant_after: float | None = None) -> None:
        self.network = network
        self._barred = network.matrix(network.exclusions)
        self._followed = network.links if network.link_kinds == ("follows",) else network.matrix(network.follows)
        self._discoverable = network.accounts["discoverable"].to_numpy()
        self._dormant = np.zeros(len(network), bool)
        if dormant_after is not None:
            silence = pl.col("last_post").max() - pl.col("last_post")
            self._dormant = network.accounts.select((silence > dormant_after * _DAY).fill_null(False)).to_numpy()[:, 0]

    @property
    def offered(self) -> Array:
        """Whether each account may be suggested to anyone at all."""
        return np.asarray(self._discoverable & ~self._dormant)

    def allows(self, pairs: Pairs) -> Array:
        return np.asarray(~np.logical_or.reduce([applies for _, applies in self._objections(pairs)]))

    def barred(self, pairs: Pairs) -> Array:
        """Whether a block, mute or dismissal stands between the two."""
        return np.asarray(pairs.values(self._barred) > 0)

    def objections(self, source: int, target: int) -> list[str]:
        """The parts of the rule that one pair breaks."""
        broken = [name for name, applies in self._objections(Pairs(np.array([source]), np.array([target]))) if applies]
        stated = self.network.exclusions.filter(source=source, target=target)["reason"].to_list()
        return [name for name in broken if name != "barred"] + stated

    def most_excluded(self, accounts: Array) -> Array:
        """At most how many offered accounts each of these may not be offered."""
        tables = (self._barred, self._followed, self.network.links)
        return np.asarray(1 + sum(table.indptr[accounts + 1] - table.indptr[accounts] for table in tables))

    def _objections(self, pairs: Pairs) -> Iterator[tuple[str, Array]]:
        yield "self", pairs.source == pairs.target
        yield "followed", pairs.values(self._followed) > 0
        if self._followed is not self.network.links:
            yield "linked", pairs.values(self.network.links) > 0
        yield "barred", self.barred(pairs)
        yield "not discoverable", ~self._discoverable[pairs.target]
        yield "dormant", self._dormant[pairs.target]
