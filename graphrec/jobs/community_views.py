"""The communities at another resolution, and their map."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import polars as pl

from graphrec.arrays import Matrix
from graphrec.communities.page import map_page
from graphrec.errors import NotReadyError
from graphrec.jobs.communities import Memory, Search, read_graph, store
from graphrec.jobs.community_list import listed, stored_communities
from graphrec.results.communities import Community
from graphrec.results.rows import Rows
from graphrec.store.communities import Partition, read_partition
from graphrec.store.database import Database
from graphrec.store.exports import account_ids, read_table
from graphrec.store.lock import locked
from graphrec.store.network import read_network
from graphrec.store.schema import prepare


def map_stored(db: Database, top: int | None, html: Path) -> Rows[Community]:
    communities, ids = stored_communities(db, top), account_ids(db)
    _write_map(db, read_partition(db), ids, read_graph(db, ids), html)
    return communities


def search_again(db: Database, resolution: float, save: bool, top: int | None, html: Path | None) -> Rows[Community]:
    """The communities of the stored friendships at a resolution, or with 0 as a first refresh finds them."""
    if save:
        prepare(db)
    with locked(db, "refresh") if save else nullcontext():
        network = read_network(db)
        ids = network.ids.gather(network.members)
        afresh = replace(Memory.load(db), chosen=-1.0)  # no resolution is this one, so only the ids carry over
        search = Search(network, read_graph(db, ids), read_partition(db), afresh)
        if not search.graph.nnz:
            raise NotReadyError("No friendships are stored. Run `graphrec refresh` first.")
        partition, memory = search.everywhere(resolution)
        if save:
            store(db, search, partition, memory)
    if html:
        _write_map(db, partition, ids, search.graph, html)
    central = pl.col("account").sort_by("central").filter(pl.col("central").sort() > 0)
    members = partition.members.group_by("community").agg(central=central, members="account")
    table = partition.communities.join(members, on="community").sort("size", "community", descending=[True, False])
    saved = f"Refreshes now keep to resolution {resolution:g}." if resolution else "Refreshes now choose the sizes."
    note = f"Stored. {saved}" if save else "Nothing was stored; --save does that."
    return listed(db, table[:top].rename({"community": "id"}).to_dicts(), table.height, note)


def _write_map(db: Database, partition: Partition, ids: pl.Series, graph: Matrix, html: Path) -> None:
    names = read_table(db, "communities/accounts", ids).drop("community").rename({"id": "account"})
    accounts = ids.to_frame("account").join(names, on="account", how="left", maintain_order="left")
    members = partition.members.unique("account")
    accounts = accounts.join(members, on="account", how="left", maintain_order="left")
    html.write_text(map_page(partition.communities, accounts, graph), encoding="utf-8")
