"""TSim for one account, from its neighbourhood alone."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.jobs.interest_list import unmined
from graphrec.jobs.stances import current_stances
from graphrec.results.account import Account
from graphrec.results.similar import Candidate, SimilarAccounts
from graphrec.similar.phases import Numbering, Traits, interaction_scores, on_one_scale, phase_one
from graphrec.similar.relationship import longest_read, relationship
from graphrec.store.accounts import User, find_account
from graphrec.store.database import Database
from graphrec.store.forgotten import forgotten
from graphrec.store.similar import read_barred, read_interactions, read_interests, read_profiles


def similar(
    db: Database, user: User, weights: dict[str, float], k: int, raw: bool, pool: int, first_names: Mapping[str, str]
) -> SimilarAccounts:
    account = find_account(db, user)
    own = read_profiles(db, [account.id])
    if own["stub"].any():
        return SimilarAccounts([], weights, k, raw, [f"{account} is only known as a name, so it gets no list."])
    ids, first = _phase_one(db, own, pool)
    if not ids:
        return SimilarAccounts([], weights, k, raw, [f"{account} has no follows or interactions to start from."])
    profiles = read_profiles(db, [account.id, *ids])
    rows = Numbering(profiles["id"]).rows(pl.Series([account.id, *ids]))
    present = rows[1:].is_not_null().to_numpy()  # an account may have been deleted meanwhile
    pairs = Pairs(np.full(present.sum(), rows[0]), rows[1:].drop_nulls().to_numpy())
    scores = np.hstack([first[present], read_traits(db, profiles, first_names).phase_two(pairs)])
    others = profiles[pairs.target].select("id", pl.col("handle", "name").replace("", None)).iter_rows()
    candidates: list[Candidate] = list(
        zip((Account(*other) for other in others), on_one_scale(pairs, scores).tolist(), scores.tolist(), strict=True)
    )
    return SimilarAccounts(candidates, weights, k, raw, unmined(db) if profiles["posts"].sum() else [])


def read_traits(db: Database, profiles: pl.DataFrame, first_names: Mapping[str, str]) -> Traits:
    return Traits.of(profiles, current_stances(db, profiles), read_interests(db, profiles), first_names)


def read_signals(
    db: Database, accounts: pl.DataFrame, numbering: Numbering, interactions: pl.DataFrame
) -> list[Matrix]:
    """Signals 2 to 4, and last whom each account may not be shown."""
    return [*interaction_scores(numbering, interactions), numbering.square(read_barred(db, accounts), pl.lit(1))]


def _phase_one(db: Database, own: pl.DataFrame, pool: int) -> tuple[list[str], Array]:
    user = own["id"][0]
    lengths = np.array(db.one("similar/list_lengths", user=user)["lengths"], np.int64)
    found = db.one("similar/appearances", user=user, longest=longest_read(lengths))
    related = pl.DataFrame(found, {"target": pl.String, "count": pl.Int64}).with_columns(source=pl.lit(user))
    related = related.with_columns(score=relationship(related["count"].to_numpy(), len(lengths)))
    interactions = read_interactions(db, own)
    others = read_profiles(db, interactions.join(related, on="target", how="anti")["target"].unique().to_list())
    shown = pl.concat([related["target"], others.filter("discoverable")["id"]])
    shown = shown.filter(~shown.is_in(list(forgotten(db, shown))))
    numbering = Numbering(pl.concat([own["id"], shown]).unique().sort())
    row = numbering.rows(own["id"]).to_numpy()
    matrices = [numbering.square(related, pl.col("score")), *read_signals(db, own, numbering, interactions)]
    *signals, barred = (matrix[row] for matrix in matrices)
    pairs, first = phase_one(signals, row, np.ones(len(numbering.ids), bool), barred, pool)
    return numbering.ids.gather(pairs.target).to_list(), first
