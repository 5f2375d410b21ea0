"""Finding the communities and storing them: the last step of a refresh."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Self

import numpy as np
import polars as pl

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.communities.labels import distinctive_terms
from graphrec.communities.partition import at_resolution, central_ranks, discover, friendship_graph, inherit, place
from graphrec.follow.ranking import Ranked
from graphrec.network import Network
from graphrec.store.communities import Partition, read_partition, replace_partition
from graphrec.store.database import Database
from graphrec.store.exports import read_table
from graphrec.store.models import load_model, save_model

_MODEL = "communities", 2
_MOST_PLACED = 0.2
"""Where a larger share of the accounts has no community, even a partial refresh searches the whole graph."""


@dataclass(frozen=True)
class Memory:
    """What one search leaves for the next."""

    chosen: float = 0.0
    """The resolution that the user saved, or 0."""
    digest: str = ""
    """Of the friendships and the communities found in them."""
    unused: int = 1
    """Ids are never given twice."""

    @classmethod
    def load(cls, db: Database) -> Self:
        return cls(**{name: value.item() for name, value in (load_model(db, *_MODEL) or {}).items()})


@dataclass(frozen=True)
class Search:
    """A network's accounts without its stubs, their friendships, and the communities that they are stored in."""

    network: Network
    graph: Matrix
    stored: Partition
    memory: Memory

    @cached_property
    def accounts(self) -> pl.DataFrame:
        return self.network.accounts[self.network.members].rename({"id": "account"})

    @cached_property
    def _memberships(self) -> pl.DataFrame:
        members = self.stored.members.sort("community").unique("account", keep="first")
        return self.accounts.join(members, on="account", how="left", maintain_order="left")

    @cached_property
    def before(self) -> Array:
        return _numbers(self._memberships["community"])

    def everywhere(self, chosen: float) -> tuple[Partition, Memory]:
        """All communities, at the `chosen` resolution or with 0 at the sizes that the links bear out."""
        members, memory, community = self.network.members, self.memory, self.before
        if (chosen, self._digest(community)) != (memory.chosen, memory.digest):
            start = community if chosen == memory.chosen else None
            if chosen:
                found = at_resolution(self.graph, chosen, start)
            else:
                found = discover(self.graph, self.network.links[members][:, members], start)
            community = inherit(found, community, self._unused)
            memory = Memory(chosen, self._digest(community), max(self._unused, int(community.max()) + 1))
        terms = distinctive_terms(community, self.network.terms.counts[members], self.network.terms.vocabulary)
        central = central_ranks(self.graph, community, self.accounts["discoverable"].to_numpy())
        labels = {f"c{number}": ", ".join(words) for number, words in terms.items()}
        return self._partition(community, central, labels), memory

    def around(self, changed: Array) -> tuple[Partition, Memory]:
        """The stored communities with only the changed and the new accounts placed. Labels stay as they are."""
        before = self.before
        placed = place(self.graph, before, np.flatnonzero(np.isin(self.network.members, changed) | (before < 0)))
        community = np.where(placed > before.max(), placed - before.max() - 1 + self._unused, placed)
        central = np.where(community == before, self._memberships["central"].fill_null(0).to_numpy(), 0)
        labels = dict(self.stored.communities.select("community", "label").iter_rows())
        memory = replace(self.memory, unused=max(self._unused, int(community.max()) + 1))
        return self._partition(community, central, labels), memory

    @cached_property
    def _unused(self) -> int:
        return max(self.memory.unused, int(_numbers(self.stored.communities["community"]).max(initial=0)) + 1)

    def _digest(self, community: Array) -> str:
        digest = sha256()
        for array in (self.graph.indptr, self.graph.indices, self.graph.data, community):
            digest.update(array.tobytes())
        return digest.hexdigest()

    def _partition(self, community: Array, central: Array, labels: dict[str, str]) -> Partition:
        """A community without a label is named after its most central account."""
        members = self.accounts.with_columns(community="c" + pl.Series(community).cast(pl.String), central=central)
        name = pl.coalesce("@" + pl.col("handle"), "account").filter(pl.col("central") == 1).first()
        communities = members.group_by("community").agg(around="around " + name, size=pl.len().cast(pl.Int64))
        label = pl.col("community").replace_strict(labels, default=None, return_dtype=pl.String)
        communities = communities.select("community", pl.coalesce(label, "around", "community").alias("label"), "size")
        return Partition(communities.sort("community"), members.select("account", "community", "central"))


def refresh_communities(db: Database, network: Network, friendships: Ranked, changed: Array | None = None) -> int:
    """Bring the stored communities up to date, and count what was written. With `changed`, place only those rows."""
    position = np.full(len(network), -1, np.int32)
    position[network.members] = np.arange(len(network.members))
    pairs = Pairs(position[friendships.pairs.source], position[friendships.pairs.target])
    graph = friendship_graph(pairs, friendships.weight, len(network.members))
    search = Search(network, graph, read_partition(db), Memory.load(db))
    if changed is not None:
        if (search.before < 0).mean() <= _MOST_PLACED:
            return store(db, search, *search.around(changed))
        search = replace(search, graph=read_graph(db, search.accounts["account"]))
    return store(db, search, *search.everywhere(search.memory.chosen))


def read_graph(db: Database, ids: pl.Series) -> Matrix:
    """The stored friendships among some accounts, with a row for each."""
    edges = read_table(db, "export/friendships", ids)
    rows = pl.int_range(len(ids), eager=True)
    ends = (edges[end].replace_strict(ids, rows, default=-1, return_dtype=pl.Int32) for end in ("user", "other"))
    return friendship_graph(Pairs(*(end.to_numpy() for end in ends)), edges["weight"].to_numpy(), len(ids))


def store(db: Database, search: Search, partition: Partition, memory: Memory) -> int:
    written = replace_partition(db, search.stored, partition)
    if memory != search.memory:
        save_model(db, *_MODEL, {name: np.array(value) for name, value in asdict(memory).items()})
    return written


def _numbers(ids: pl.Series) -> Array:
    """The number in each id such as c12, or -1."""
    return ids.str.extract(r"^c(\d{1,8})$").cast(pl.Int64).fill_null(-1).to_numpy()
