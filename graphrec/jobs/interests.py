"""The refresh's part for interests: merged spellings, rules, and each account's mined and suggested interests."""

import numpy as np
import polars as pl

from graphrec.arrays import Array
from graphrec.interests.mentions import count_mentions
from graphrec.interests.reranking import TOP, entries, mined_baskets, places, rerank
from graphrec.interests.suggestions import Suggester
from graphrec.jobs.declarations import Declarations, read_declarations
from graphrec.jobs.interest_list import MODEL, VERSION
from graphrec.jobs.rules import last_thresholds, mine_again, name_of, named
from graphrec.jobs.stances import refresh_stances
from graphrec.network import Network
from graphrec.store.database import Database
from graphrec.store.interests import prune_interests, read_rules, replace_interests, replace_rules, replace_spellings
from graphrec.store.models import load_model, save_model

_SUGGESTIONS = 5


def refresh_interests(db: Database, network: Network, changed: Array | None = None) -> int:
    """Bring the stored interests up to date, and count what was written or deleted.

    With `changed`, only those accounts are mined again, unless declarations, word lists or thresholds have changed too.
    """
    declared, thresholds = read_declarations(db), last_thresholds(db)
    names, digest = declared.vocabulary.names, f"{declared.digest()} {thresholds}"
    last = load_model(db, MODEL, VERSION)
    last = last if last and last["digest"].item() == digest else None
    whole = changed is None or last is None
    accounts = network.members if changed is None or whole else np.intersect1d(changed, network.members)
    posts = network.posts.filter(pl.col("account").is_in(pl.Series(accounts, dtype=pl.Int32).implode()))
    shape = (len(network), len(names))
    mentions = entries(count_mentions(posts, declared.vocabulary.phrases, shape))
    written = 0
    if whole:
        rules = mine_again(declared.baskets if declared.baskets.nnz else mined_baskets(mentions, shape), thresholds)
        written += replace_spellings(db, declared.merged) + replace_rules(db, named(rules, names))
    else:
        rules = _stored_rules(db, names)
    mined = rerank(mentions, rules)
    # The most mentioned stay even where rules push them down: they are what rules and TSim are worked out from.
    mined = mined.filter((places("weight", "mentions") < TOP) | ((places("mentions") < TOP) & (pl.col("mentions") > 0)))
    suggester = Suggester(declared.baskets, names)
    blend = last["blend"] if last else suggester.fit()
    suggested = _suggestions(suggester, blend, declared, network, accounts)
    both = [mined.with_columns(suggested=False), suggested.join(mined, on=["account", "interest"], how="anti")]
    edges = pl.concat(both, how="diagonal").sort("account", "interest")
    edges = edges.select(
        "weight",
        "mentions",
        "suggested",
        pl.col("implied_by").list.eval(name_of(pl.element(), names)),
        source=network.ids.gather(edges["account"]),
        target=name_of(pl.col("interest"), names),
    )
    ids = None if whole else network.ids.gather(accounts)
    written += replace_interests(db, ids, edges) + prune_interests(db)
    written += refresh_stances(db, network.ids, posts, ids)
    save_model(db, MODEL, VERSION, {"digest": np.array(digest), "blend": blend})
    return written


def _stored_rules(db: Database, names: list[str]) -> pl.DataFrame:
    columns = {name: column for column, name in enumerate(names)}

    def column_of(name: pl.Expr) -> pl.Expr:
        return name.replace_strict(columns, default=None, return_dtype=pl.Int64)

    rules = read_rules(db, antecedents=1)
    return rules.with_columns(pl.col("antecedents").list.eval(column_of(pl.element())), column_of(pl.col("consequent")))


def _suggestions(
    suggester: Suggester, blend: Array, declared: Declarations, network: Network, accounts: Array
) -> pl.DataFrame:
    rows = network.rows(declared.ids)
    found = suggester.suggest(blend, _SUGGESTIONS, np.flatnonzero(np.isin(rows, accounts)))
    return found.with_columns(
        account=rows[found["account"].to_numpy()].astype(np.int64),
        weight=pl.col("weight").round(4),
        implied_by=pl.concat_list("implied_by").list.drop_nulls(),
        mentions=pl.lit(0, pl.Int64),
        suggested=True,
    )
