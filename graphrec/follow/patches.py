"""Bringing a few accounts of a large network up to date, without counting everyone's terms again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from graphrec.follow.profiles import Profiles
from graphrec.network import complete, numbered

_OWNER = {"follows": "source", "exclusions": "source", "posts": "account", "interactions": "target"}
"""Which account a row is read with."""


def patched(profiles: Profiles, ids: Sequence[str], fresh: Mapping[str, pl.DataFrame]) -> Profiles:
    """The same profiles if `fresh` holds nothing new. New accounts go to the end; the idfs stay as they were.

    `fresh` has all rows of the accounts `ids`, and the follows of all of its `accounts`.
    """
    old = profiles.network
    added = complete(fresh["accounts"], "accounts").filter(~pl.col("stub"))
    added = added.filter(old.rows(added["id"]) < 0)
    network = replace(old, accounts=pl.concat([old.accounts, added], rechunk=True)) if added.height else old
    own, around = network.rows(ids), network.rows(fresh["accounts"]["id"])
    tables = {}
    for name, owner in _OWNER.items():
        table, rows = getattr(old, name), numbered(fresh[name], name, network.ids)
        stale = pl.col(owner).is_in(pl.Series(around if name == "follows" else own).implode())
        if not table.filter(stale).equals(rows):
            tables[name] = pl.concat([table.filter(~stale), rows]).sort(pl.all())
    if not tables and network is old:
        return profiles
    network = replace(network, **tables, link_kinds=network.link_kinds)
    vars(network)["terms"] = old.terms.with_rows(own, network.posts, len(network))
    return Profiles(network, profiles.statistics())
