"""Which accounts have changed since a refresh, told from one 64-bit fingerprint each."""

from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Array, Model
from graphrec.network import Network


@dataclass(frozen=True)
class Changes:
    accounts: Array
    """Those that are new, or whose links, posts, interactions or exclusions differ."""
    withdrawn: Array
    """Those that could be suggested then, and cannot now."""
    vanished: int


def fingerprints(network: Network, offered: Array) -> Model:
    """Hashes may differ between versions of polars. Every account then counts as changed, which is safe."""
    key = network.ids.hash().to_numpy()
    state = network.accounts.select("stub").hash_rows().to_numpy(writable=True)
    tables = (network.follows, network.interactions, network.exclusions)
    for seed, table in enumerate(tables):
        source, target = table["source"].to_numpy(), table["target"].to_numpy()
        rows = table.with_columns(source=key[source], target=key[target]).hash_rows(seed).to_numpy()
        np.add.at(state, source, rows)
        if table is not network.exclusions:
            np.add.at(state, target, rows)
    np.add.at(state, network.posts["account"].to_numpy(), network.posts.drop("account").hash_rows().to_numpy())
    order = np.argsort(key)
    return {"key": key[order], "state": state[order], "offered": offered[order]}


def changes(network: Network, before: Model, now: Model) -> Changes:
    rows = np.argsort(network.ids.hash().to_numpy()).astype(np.int32)
    then = np.minimum(np.searchsorted(before["key"], now["key"]), len(before["key"]) - 1)
    known = before["key"][then] == now["key"]
    changed = np.sort(rows[~known | (before["state"][then] != now["state"])])
    withdrawn = rows[known & before["offered"][then] & ~now["offered"]]
    return Changes(np.intersect1d(changed, network.members), withdrawn, len(before["key"]) - int(known.sum()))
