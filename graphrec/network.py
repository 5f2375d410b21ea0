"""The social graph as tables and matrices: what every scorer takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.errors import InputError
lazy from graphrec.text.terms import Terms, count_terms

LINK_KINDS = {"follows": None, "retweets": "retweet", "mentions": "mention", "replies": "reply"}
"""What may count as a link, with its kind in the interactions table."""

_PAIR = {"source": pl.Int32(), "target": pl.Int32()}
SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "accounts": {
        "id": pl.String(),
        "handle": pl.String(),
        "stub": pl.Boolean(),
        "discoverable": pl.Boolean(),
        "last_post": pl.Float64(),
    },
    "follows": {**_PAIR, "weight": pl.Float32(), "created_at": pl.Float64()},
    "interactions": {**_PAIR, "kind": pl.String(), "count": pl.Float32()},
    "exclusions": {**_PAIR, "reason": pl.String()},
    "posts": {"account": pl.Int32(), "text": pl.String(), "retweet": pl.Boolean(), "reply": pl.Boolean()},
}
"""Times are seconds since 1970, or null. An interaction is a mention, retweet, reply, quote or like."""

_ONE_PERSONS = 0.8
_DEFAULTS = {
    "stub": False,
    "discoverable": True,
    "weight": 1.0,
    "count": 1.0,
    "text": "",
    "retweet": False,
    "reply": False,
}


@dataclass(frozen=True, eq=False)
class Network:
    """Accounts sorted by id, and tables that name them by row number, each in one canonical order."""

    accounts: pl.DataFrame
    follows: pl.DataFrame
    interactions: pl.DataFrame
    exclusions: pl.DataFrame
    """Whom `source` must not be offered although it does not follow them, and why."""
    posts: pl.DataFrame
    """Each account's own tweets and retweets."""
    link_kinds: tuple[str, ...] = ("follows",)

    @classmethod
    def of(cls, accounts: pl.DataFrame, links: Sequence[str] | None = None, **tables: pl.DataFrame) -> Self:
        """Number the accounts in tables that name them by id. Rows about unknown accounts or oneself are dropped."""
        accounts = complete(accounts, "accounts").sort("id")
        rest = {name: numbered(tables.get(name, pl.DataFrame()), name, accounts["id"]) for name in list(SCHEMAS)[1:]}
        # In one person's archive, interactions lead nowhere further. They are better used as suggestions.
        by_follows = rest["follows"].height > 0 or _is_one_persons(rest["interactions"])
        return cls(accounts, **rest, link_kinds=link_kinds(links, by_follows))

    def __len__(self) -> int:
        return self.accounts.height

    @cached_property
    def ids(self) -> pl.Series:
        return self.accounts["id"]

    @cached_property
    def members(self) -> Array:
        """The accounts that are not stubs. Only these get lists and communities."""
        return np.flatnonzero(~self.accounts["stub"].to_numpy()).astype(np.int32)

    def rows(self, ids: Sequence[str] | pl.Series) -> Array:
        """The row number of each id, or -1."""
        return _rows(pl.Series(ids, dtype=pl.String), self.ids).fill_null(-1).to_numpy()

    @cached_property
    def link_table(self) -> pl.DataFrame:
        """The links of the chosen kinds, in the columns and order of `follows`."""
        kinds = [kind for name in self.link_kinds if (kind := LINK_KINDS[name])]
        if not kinds:
            return self.follows
        parts = [self.interactions.filter(pl.col("kind").is_in(kinds)).select("source", "target", weight="count")]
        parts.append(self.follows if "follows" in self.link_kinds else self.follows.clear())
        merged = pl.concat(parts, how="diagonal").group_by("source", "target")
        return merged.agg(pl.col("weight").sum(), pl.col("created_at").min()).sort("source", "target")

    @cached_property
    def links(self) -> Matrix:
        """1 where the row follows the column. Entry i of its data belongs to row i of `link_table`."""
        return self.matrix(self.link_table)

    @cached_property
    def backlinks(self) -> Matrix:
        """1 where the row is followed by the column."""
        return self.links.T.tocsr()

    @cached_property
    def terms(self) -> Terms:
        """How often each account uses each word, hashtag and @name."""
        return count_terms(self.posts, len(self))

    def matrix(self, table: pl.DataFrame, column: str | None = None) -> Matrix:
        """Any table of pairs as a square matrix, of a column's sums or of row counts."""
        pairs = Pairs(table["source"].to_numpy(), table["target"].to_numpy())
        return matrix(pairs, (len(self), len(self)), table[column].to_numpy() if column else None)

    def without(self, hidden: Pairs) -> Network:
        """The network with these links cut, whichever of the chosen kinds they are. The text stays as it is."""
        cut = pl.DataFrame({"source": hidden.source, "target": hidden.target}, schema=_PAIR)
        follows, interactions = self.follows, self.interactions
        if "follows" in self.link_kinds:
            follows = follows.join(cut, on=list(_PAIR), how="anti", maintain_order="left")
        if self.link_kinds != ("follows",):
            interactions = interactions.join(cut, on=list(_PAIR), how="anti", maintain_order="left")
        rest = replace(self, follows=follows, interactions=interactions)
        if "terms" in vars(self):
            vars(rest)["terms"] = self.terms
        return rest


def link_kinds(asked: Sequence[str] | None, has_follows: bool) -> tuple[str, ...]:
    """The kinds asked for; by default follows, or all interactions in a graph without any."""
    if not asked:
        return ("follows",) if has_follows else tuple(LINK_KINDS)[1:]
    if unknown := set(asked) - set(LINK_KINDS):
        raise InputError(f"links must be among {', '.join(LINK_KINDS)}, not {min(unknown)!r}.")
    return tuple(kind for kind in LINK_KINDS if kind in asked)


def _is_one_persons(interactions: pl.DataFrame) -> bool:
    pairs = interactions.unique(["source", "target"])
    return bool(pairs.height and pairs["source"].unique_counts().to_numpy().max() >= _ONE_PERSONS * pairs.height)


def _rows(ids: pl.Series, known: pl.Series) -> pl.Series:
    # A few ids are found sooner by a scan than by hashing all that are known.
    rows = known.is_in(ids.implode()).arg_true() if 4 * len(ids) < len(known) else pl.int_range(len(known), eager=True)
    return ids.replace_strict(known.gather(rows), rows, default=None, return_dtype=pl.Int32)


def complete(table: pl.DataFrame, name: str) -> pl.DataFrame:
    """Exactly the schema's columns, with defaults for what is absent."""
    schema = SCHEMAS[name]
    table = pl.concat([pl.DataFrame(schema=schema), table], how="diagonal_relaxed")
    defaults = (pl.col(column).fill_null(value) for column, value in _DEFAULTS.items() if column in schema)
    return table.select(pl.col(column).cast(kind) for column, kind in schema.items()).with_columns(defaults)


def numbered(table: pl.DataFrame, name: str, ids: pl.Series) -> pl.DataFrame:
    """A table by row number and in canonical order, with one row for each follow, exclusion or kind of interaction."""
    ends = [column for column in ("source", "target", "account") if column in table.columns]
    table = table.with_columns(_rows(table[end].cast(pl.String), ids) for end in ends)
    table = complete(table, name).drop_nulls(ends)
    if name == "posts":
        return table.sort(pl.all())
    table = table.filter(pl.col("source") != pl.col("target"))
    if name == "interactions":
        return table.filter(pl.col("count") > 0).group_by("source", "target", "kind").sum().sort(pl.all())
    if name == "exclusions":
        return table.unique().sort(pl.all())
    is_first = (pl.col("source").diff() != 0).or_(pl.col("target").diff() != 0).fill_null(True)
    return table.sort(pl.all()).filter(is_first)
