"""Reading declared interests, and writing the derived ones, the merged spellings and the rules."""

from collections.abc import Iterable, Mapping

import polars as pl

from graphrec.store.database import Database
from graphrec.store.derived_edges import replace_edges
from graphrec.store.forgotten import forgotten

_ACCOUNTS_AT_ONCE = 2_000
_RULES_AT_ONCE = 4_000
_RULE = ["antecedents", "consequent"]
_MEASURES = {"accounts": pl.Int64(), **dict.fromkeys(("support", "confidence", "expectation", "lift"), pl.Float64())}


def read_declared(db: Database) -> pl.DataFrame:
    """Each `id` with each `spelling` that it declares, in order."""
    rows = pl.DataFrame(db.rows("interests/declared"), {"spelling": pl.String, "id": pl.List(pl.String)})
    rows = rows.explode("id").drop_nulls().unique()
    return rows.filter(~pl.col("id").is_in(list(forgotten(db, rows["id"].unique())))).sort("id", "spelling")


def read_mentioned(db: Database) -> pl.DataFrame:
    schema = {"spelling": pl.String(), "id": pl.List(pl.String), "mentions": pl.List(pl.Int64)}
    return pl.DataFrame(db.rows("interests/mentioned"), schema).explode("id", "mentions").drop_nulls()


def replace_interests(db: Database, accounts: pl.Series | None, edges: pl.DataFrame) -> int:
    """Make `edges` the derived interests of `accounts`, or with None of all."""
    if accounts is None:  # most accounts of a large graph have none, and looking costs as much as comparing
        holders = pl.Series(db.one("interests/holders")["ids"], dtype=pl.String)
        accounts = pl.concat([edges["source"], holders]).unique().sort()
    _add(db, edges["target"].unique())
    written = 0
    for start in range(0, len(accounts), _ACCOUNTS_AT_ONCE):
        page = accounts[start : start + _ACCOUNTS_AT_ONCE]
        own = edges.filter(pl.col("source").is_in(page.implode()))
        written += replace_edges(db, "interests", "interests/update", page, own).total()
    return written


def replace_spellings(db: Database, merged: Mapping[str, str]) -> int:
    """Link exactly these spellings to their interests."""
    _add(db, set(merged.values()))
    return sum(db.change(f"interests/{query}", merged=dict(merged))[0]["count"] for query in ("unspell", "spell"))


def read_rules(db: Database, antecedents: int | None = None) -> pl.DataFrame:
    schema = {"node": pl.String(), "antecedents": pl.List(pl.String), "consequent": pl.String(), **_MEASURES}
    return pl.DataFrame(db.one("interests/rules", antecedents=antecedents), schema)


def replace_rules(db: Database, rules: pl.DataFrame) -> int:
    """Make these the stored rules. The caller holds the refresh's lock."""
    stored = read_rules(db)
    kept = rules.join(stored.unique(_RULE).select(*_RULE, "node"), on=_RULE)
    gone = stored.join(kept, on="node", how="anti").select("node")
    changed = kept.join(stored, on=["node", *_MEASURES], how="anti").drop(_RULE)
    new = rules.join(stored, on=_RULE, how="anti")
    for query, rows in (("delete_rules", gone), ("update_rules", changed)):
        for part in rows.iter_slices(_RULES_AT_ONCE):
            db.change(f"interests/{query}", **part.to_dict(as_series=False))
    for part in new.iter_slices(_RULES_AT_ONCE):
        names = sorted({*part["antecedents"].explode(), *part["consequent"]})
        position = {name: n for n, name in enumerate(names)}
        part = part.with_columns(
            inputs=pl.col("antecedents").list.eval(pl.element().replace_strict(position)),
            output=pl.col("consequent").replace_strict(position),
        )
        _add(db, names)
        db.change("interests/create_rules", names=names, **part.to_dict(as_series=False))
    return gone.height + changed.height + new.height


def prune_interests(db: Database) -> int:
    return db.drain("interests/prune")


def _add(db: Database, names: Iterable[str]) -> None:
    if listed := sorted(names):
        db.change("interests/add", names=listed)
