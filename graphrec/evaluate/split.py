"""Parting a network's links into those that a method may see and those that it has to find."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from graphrec.arrays import Array, Pairs
from graphrec.errors import InputError, NotReadyError
from graphrec.network import Network
from graphrec.text.entities import entities

_MOSTLY = 0.95
"""With this share of its links returned a graph is undirected, and with this share dated it is split by time."""


@dataclass(frozen=True)
class Split:
    known: Network
    hidden: Pairs
    """Distinct and sorted. A row number past the network's last stands for an account that it lacks."""
    follow_backs: bool = True
    notes: tuple[str, ...] = ()

    def is_new(self, pairs: Pairs) -> Array:
        """Whether each pair is neither linked nor followed, nor a follow-back where those are left out."""
        links, follows = self.known.link_table, self.known.follows
        old = [_pairs(links), _pairs(follows), *([] if self.follow_backs else [_pairs(links, "target", "source")])]
        return ~np.isin(pairs.keys, Pairs.union(*old).keys)

    def noting(self, note: str) -> Split:
        return replace(self, notes=(*self.notes, note))

    def sample(self, size: int | None, seed: int) -> Split:
        """The hidden links of only so many accounts. The other hidden links stay out of the known network."""
        accounts = np.unique(self.hidden.source)
        if size is None or size >= len(accounts):
            return self
        chosen = np.random.default_rng(seed).choice(accounts, size, replace=False)
        fewer = replace(self, hidden=self.hidden[np.isin(self.hidden.source, chosen)])
        return fewer.noting(f"Measured on a sample of {size:,} of the {len(accounts):,} accounts with a hidden link.")


def hide_links(network: Network, share: float, seed: int, follow_backs: bool = True) -> Split:
    """Hide a share of the links between real accounts: the latest if they have dates, else any."""
    links, stub = _pairs(network.link_table), network.accounts["stub"].to_numpy()
    returned = links.values(network.backlinks) > 0
    # In an undirected graph the way back would give a hidden link away, so the two go together.
    undirected = returned.sum() >= _MOSTLY * len(links)
    pool = np.flatnonzero(~stub[links.source] & ~stub[links.target] & ~(undirected & returned & _descending(links)))
    if len(pool) < 2:
        raise NotReadyError(
            f"There are too few links ({', '.join(network.link_kinds)}) between accounts to hide any. "
            "Import more, or choose other kinds with --links."
        )
    pool = np.random.default_rng(seed).permutation(pool)
    dates = network.link_table["created_at"].gather(pool)
    by_time = dates.count() >= _MOSTLY * len(pool) and dates.drop_nulls().n_unique() > 1
    if by_time:
        pool = pool[np.argsort(-dates.fill_null(-np.inf).to_numpy(), kind="stable")]
    hidden = links[pool[: np.clip(round(share * len(pool)), 1, len(pool) - 1)]]
    back = Pairs(hidden.target, hidden.source)
    hidden = Pairs.union(hidden, back[undirected & (back.values(network.links) > 0)])
    which = f"the latest {len(hidden):,}" if by_time else f"a random {len(hidden):,}"
    note = f"Hid {which} of {len(links):,} links{', both ways at once, as the graph is undirected' * int(undirected)}."
    return _findable(Split(_conceal(network, hidden), hidden, follow_backs, (note,)))


def against_truth(network: Network, truth: pl.DataFrame, follow_backs: bool = True) -> Split:
    """The whole network, and the (follower, followee) rows of a table as the links to find."""
    names = pl.concat([truth["follower"], truth["followee"]])
    handles = network.accounts.select("id", name="@" + pl.col("handle").str.to_lowercase(), stub="stub")
    handles = handles.filter(~pl.col("stub")).drop_nulls().unique("name", keep="none")
    ids = names.str.to_lowercase().replace_strict(handles["name"], handles["id"], default=names)
    rows = network.rows(ids)
    strangers = ids.filter(rows < 0).unique().sort()
    rows = np.where(rows < 0, len(network) + strangers.search_sorted(ids).to_numpy(), rows)
    hidden = Pairs.union(Pairs(rows[: truth.height], rows[truth.height :]))
    lost = int((np.maximum(hidden.source, hidden.target) >= len(network)).sum())
    if lost == len(hidden):
        example = f", such as {strangers[0]!r}" if len(strangers) else ""
        raise InputError(f"The truth holds no link between accounts of this database. Check its ids{example}.")
    split = Split(network, hidden, follow_backs, (f"The truth holds {len(hidden):,} links.",))
    if lost:
        split = split.noting(f"{lost:,} of them name an account that the database lacks, and count as misses.")
    return _findable(split)


def _findable(split: Split) -> Split:
    new = split.is_new(split.hidden)
    why = "already known" if split.follow_backs else "follow-backs or already known"
    if not new.any():
        raise InputError(f"All the links to find are {why}, so no list could hold one. Evaluate on other links.")
    split = replace(split, hidden=split.hidden[new])
    return split if new.all() else split.noting(f"Left out {(~new).sum():,} of them that are {why}.")


def _conceal(network: Network, hidden: Pairs) -> Network:
    """Where links are interactions, the posts that make a hidden link go with it, and so do retweets of those."""
    known = network.without(hidden)
    if network.link_kinds == ("follows",):
        return known
    cut = pl.DataFrame({"account": hidden.source, "target": hidden.target})
    posts, accounts = network.posts, network.accounts.with_row_index("target").cast({"target": pl.Int32})
    full = pl.concat(accounts.select("target", name=pl.col(column).str.to_lowercase()) for column in ("handle", "id"))
    # On its own server, ada@example.social is written @ada.
    short = full.with_columns(pl.col("name").str.replace(r"(.)@.*", "$1"))
    names = pl.concat([full, short]).with_columns(name="@" + pl.col("name").str.strip_chars_start("@"))
    suspects = posts.join(cut, on="account", how="semi")
    naming = suspects.with_columns(name=entities(pl.col("text"))).explode("name")
    naming = naming.join(cut.join(names, on="target"), on=["account", "name"], how="semi").select("account", "text")
    originals = posts.filter(~pl.col("retweet")).select("text", target="account").unique()
    copying = suspects.filter("retweet").join(originals, on="text").join(cut, on=["account", "target"], how="semi")
    gone = pl.concat([naming, copying.select("account", "text")])
    echoes = posts.filter("retweet").join(naming.join(originals, on="text").filter(account=pl.col("target")), on="text")
    gone = pl.concat([gone, echoes.select("account", "text")])
    return replace(known, posts=posts.join(gone, on=["account", "text"], how="anti", maintain_order="left"))


def _pairs(table: pl.DataFrame, source: str = "source", target: str = "target") -> Pairs:
    return Pairs(table[source].to_numpy(), table[target].to_numpy())


def _descending(pairs: Pairs) -> Array:
    return np.asarray(pairs.source > pairs.target)
