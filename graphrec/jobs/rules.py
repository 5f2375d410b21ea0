"""Mining the rules among interests, and storing them."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import polars as pl

from graphrec.arrays import Matrix
from graphrec.errors import InputError, NotReadyError
from graphrec.interests.reranking import mined_baskets
from graphrec.interests.rules import Thresholds, mine_rules
from graphrec.jobs.declarations import read_declarations
from graphrec.results.interests import Rule
from graphrec.results.rows import Rows
from graphrec.store.database import Database
from graphrec.store.interests import prune_interests, read_mentioned, replace_rules, replace_spellings
from graphrec.store.lock import locked
from graphrec.store.models import load_model, save_model
from graphrec.store.schema import prepare

_THRESHOLDS = "rule thresholds"
log = logging.getLogger(__name__)


def rules(db: Database, thresholds: Thresholds, store: bool) -> Rows[Rule]:
    if not store:
        return _mine(db, thresholds, store=False)
    prepare(db)
    with locked(db, "refresh"):
        return _mine(db, thresholds, store=True)


def _mine(db: Database, thresholds: Thresholds, store: bool) -> Rows[Rule]:
    declared = read_declarations(db)
    baskets, names, source = declared.baskets, declared.vocabulary.names, "declare interests"
    if not baskets.nnz:
        baskets, names, source = *_mentioned(db), "mention interests in their tweets"
    found, support = mine_rules(baskets, thresholds)
    found = named(found, names)
    if store:
        replace_spellings(db, declared.merged)
        replace_rules(db, found)
        prune_interests(db)
        save_model(db, _THRESHOLDS, 1, {"json": np.array(json.dumps(asdict(thresholds)))})
    note = (
        f"{found.height:,} rules at support {support:.4g} and confidence {thresholds.confidence:g}, "
        f"among the {baskets.shape[0]:,} accounts that {source}."
    )
    return Rows((Rule(tuple(antecedents), *rest) for antecedents, *rest in found.iter_rows()), [note])


def _mentioned(db: Database) -> tuple[Matrix, list[str]]:
    found = read_mentioned(db)
    if not found.height:
        raise NotReadyError(
            "No account has any interests. Import an `interests` table, or mine tweets with `graphrec refresh`."
        )
    names = found["spelling"].unique().sort().to_list()
    ranks = (
        pl.col(old).rank("dense").cast(pl.Int64).alias(new) - 1
        for old, new in (("id", "account"), ("spelling", "interest"))
    )
    return mined_baskets(found.select("mentions", *ranks), (found["id"].n_unique(), len(names))), names


def last_thresholds(db: Database) -> Thresholds:
    """Those of the last `graphrec rules`, which a refresh keeps to."""
    model = load_model(db, _THRESHOLDS, 1)
    return Thresholds(**json.loads(model["json"].item())) if model else Thresholds()


def mine_again(baskets: Matrix, thresholds: Thresholds) -> pl.DataFrame:
    """The rules for a refresh, which must not fail because the graph has outgrown the thresholds."""
    try:
        return mine_rules(baskets, thresholds)[0]
    except InputError:
        log.warning("The last thresholds of `graphrec rules` now give too many rules, so the default ones are used")
        return mine_rules(baskets, Thresholds())[0]


def named(found: pl.DataFrame, names: Sequence[str]) -> pl.DataFrame:
    """Rules with names in place of column numbers."""
    return found.with_columns(
        pl.col("antecedents").list.eval(name_of(pl.element(), names)), name_of(pl.col("consequent"), names)
    )


def name_of(column: pl.Expr, names: Sequence[str]) -> pl.Expr:
    return column.replace_strict(range(len(names)), names, return_dtype=pl.String)
