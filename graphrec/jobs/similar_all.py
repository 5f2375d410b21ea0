"""TSim for every account: scored in blocks, and stored as SIMILAR_TO edges."""

import logging
import time
from collections import Counter
from collections.abc import Mapping

import numpy as np
import polars as pl

from graphrec.arrays import Pairs
from graphrec.blocks import map_blocks
from graphrec.jobs.interest_list import unmined
from graphrec.jobs.similar import read_signals, read_traits
from graphrec.results.similar import SimilarSummary
from graphrec.similar.batch import Batch, score_block
from graphrec.similar.phases import Numbering
from graphrec.similar.relationship import Circles
from graphrec.store.database import Database
from graphrec.store.derived_edges import replace_edges
from graphrec.store.lock import locked
from graphrec.store.network import read_follows
from graphrec.store.schema import no_accounts, prepare
from graphrec.store.similar import read_interactions, read_profiles

_REPORT_SECONDS = 5
log = logging.getLogger(__name__)


def similar_all(
    db: Database,
    weights: dict[str, float],
    k: int,
    raw: bool,
    pool: int,
    first_names: Mapping[str, str],
    scheduler: str | None,
) -> SimilarSummary:
    started = reported = time.perf_counter()
    prepare(db)
    with locked(db, "batch of similar accounts") as check:
        profiles = read_profiles(db, db.one("network/ids", stubs=False)["ids"])
        members = profiles.filter(~pl.col("stub"))
        if not members.height:
            raise no_accounts(db)
        for note in unmined(db) if members["posts"].sum() else []:
            log.warning(note)
        ids, numbering = profiles["id"], Numbering(profiles["id"])
        follows = read_follows(db, profiles)
        ends = pl.DataFrame([numbering.rows(follows[end]) for end in ("source", "target")]).drop_nulls()
        circles = Circles.of(Pairs(ends["source"].to_numpy(), ends["target"].to_numpy()), len(ids))
        *interactions, barred = read_signals(db, members, numbering, read_interactions(db, members))
        shown = (profiles["discoverable"] & ~profiles["stub"]).to_numpy()
        traits = read_traits(db, profiles, first_names)
        batch = Batch(circles, interactions, shown, barred, traits, list(weights.values()), raw, pool, k)
        blocks = batch.blocks(np.flatnonzero(~profiles["stub"].to_numpy()))
        done: Counter[str] = Counter()
        for block, (pairs, weight) in zip(blocks, map_blocks(score_block, batch, blocks, scheduler), strict=True):
            check()
            edges = pl.DataFrame(
                {"source": ids.gather(pairs.source), "target": ids.gather(pairs.target), "weight": weight}
            )
            done += replace_edges(db, "similar", "friendships/reweigh", ids.gather(block), edges)
            done += Counter(accounts=len(block), edges=len(pairs))
            if time.perf_counter() - reported > _REPORT_SECONDS:
                log.info("Scored %s of %s accounts", f"{done['accounts']:,}", f"{members.height:,}")
                reported = time.perf_counter()
    counts = {what: done[what] for what in ("accounts", "edges", "created", "updated", "deleted")}
    return SimilarSummary(**counts, seconds=round(time.perf_counter() - started, 2))
