"""The refresh: read the graph, score it in blocks, and write the edges that differ while the next blocks are scored."""

import logging
import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from graphrec.arrays import Array, Model
from graphrec.blocks import map_blocks
from graphrec.errors import InputError
from graphrec.follow.changes import changes, fingerprints
from graphrec.follow.edges import block_edges
from graphrec.follow.eligibility import Eligibility
from graphrec.follow.methods import find_method
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import BLOCK, Ranked, Ranker, check_popularity
from graphrec.follow.regions import regional_blocks
from graphrec.jobs.communities import refresh_communities
from graphrec.jobs.edge_writer import EdgeWriter
from graphrec.jobs.interests import refresh_interests
from graphrec.jobs.scoring import apply_model, with_edits
from graphrec.network import Network
from graphrec.results.follow import RefreshSummary
from graphrec.store.database import Database
from graphrec.store.lock import locked
from graphrec.store.models import digest, load_model, save_model
from graphrec.store.network import read_network
from graphrec.store.refreshes import MODEL, LastRefresh, Settings, last_refresh, record_refresh
from graphrec.store.schema import prepare

TIES = 10
_FINGERPRINTS = "accounts"
_MOST_CHANGED = 0.5
"""With a larger share of the accounts changed, the stored model is no longer trusted."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Plan:
    model: Model
    changed: Array | None
    """The accounts to score, or None for all."""


def refresh(
    db: Database, options: Mapping[str, Any], changed: bool, dry_run: bool, scheduler: str | None
) -> RefreshSummary:
    """`options` are the fields of Settings that were given. With `changed`, the others stay as they were last time."""
    started = time.perf_counter()
    if not dry_run:
        prepare(db)
    with (
        nullcontext(_unlocked) if dry_run else locked(db, "refresh") as check,
        threadpool_limits(1, "blas"),  # sums must not depend on what else runs at the time
        ThreadPoolExecutor(1) as aside,
    ):
        last = last_refresh(db)
        settings = replace(last.settings if changed and last else Settings(), **options)
        method, _ = find_method(settings.method)
        network = _read(db, settings)
        marks = fingerprints(network, Eligibility(network, settings.dormant_after).offered)
        profiles = Profiles(network)
        plan = _keep_model(db, network, settings, last, marks) if changed else None
        interests = None if dry_run else aside.submit(refresh_interests, db, network, plan.changed if plan else None)
        plan = plan or _Plan(with_edits(db, settings.method, method.fit(profiles)), None)
        done = LastRefresh(settings, digest(marks | {"model": np.array(digest(plan.model))}))
        if not dry_run and plan.changed is None:
            if last != done:  # if this run is cut off, the edges are of two kinds and `changed` must not build on them
                record_refresh(db, last := LastRefresh(settings, None))
            save_model(db, MODEL, method.version, plan.model)

        accounts = network.members if plan.changed is None else plan.changed
        friendships, written = Ranked.joined([]), Counter[str]()
        if len(accounts):
            applied = apply_model(settings.method, profiles, plan.model)
            ranker = Ranker(applied, settings.top, TIES, settings.popularity, settings.dormant_after)
            size = max(1, BLOCK * 2 * TIES // (settings.top + TIES))
            blocks = map_blocks(block_edges, ranker, _apart(regional_blocks(network, accounts, size)), scheduler)
            with closing(EdgeWriter(db, network, len(accounts), check, dry_run)) as writer:
                friendships = Ranked.joined(writer.start(edges).ranked for edges in blocks)
                writer.start_rest()
                if plan.changed is not None:  # placing a few accounts reads the stored edges
                    writer.wait()
                if not dry_run:
                    check()
                    written["community_writes"] = refresh_communities(db, network, friendships, plan.changed)
                written += writer.wait()
        if interests:
            written["interest_writes"] = interests.result()
        if not dry_run:
            check()
            save_model(db, _FINGERPRINTS, 1, marks)
            if last != done:
                record_refresh(db, done)
    return RefreshSummary(
        settings.method,
        network.link_kinds,
        len(network.members),
        len(accounts),
        len(friendships.pairs),
        **{what: written[what] for what in ("created", "updated", "deleted", "community_writes", "interest_writes")},
        dry_run=dry_run,
        seconds=round(time.perf_counter() - started, 2),
    )


def _unlocked() -> None:
    """A dry run holds no lock, so it has none to check."""


def _read(db: Database, settings: Settings) -> Network:
    """The graph, once all that could be wrong with the settings has been ruled out."""
    if settings.top < 1:
        raise InputError(f"top must be at least 1, not {settings.top}.")
    if settings.dormant_after is not None and not settings.dormant_after >= 0:
        raise InputError(f"dormant_after must be 0 days or more, not {settings.dormant_after}.")
    check_popularity(settings.popularity)
    network = read_network(db, settings.links)
    kinds = ", ".join(network.link_kinds)
    if settings.links and not network.links.nnz:
        raise InputError(f"The graph has no {kinds} between accounts. Choose other links, or import some.")
    links = kinds if kinds == "follows" else f"links from {kinds}"
    lacking = "" if network.follows.height or kinds == "follows" else ", since there are no follows"
    log.info(f"Read {len(network.members):,} accounts and {network.links.nnz:,} {links}{lacking}")
    return network


def _keep_model(
    db: Database, network: Network, settings: Settings, last: LastRefresh | None, marks: Model
) -> _Plan | None:
    """The stored model and the accounts that have changed, or None where only a full refresh will do."""
    model = load_model(db, MODEL, find_method(settings.method)[0].version)
    before = load_model(db, _FINGERPRINTS, 1)
    if model is None or before is None or last is None or last.digest is None or last.settings != settings:
        log.info("There is no finished refresh with these settings to build on, so all accounts are scored")
        return None
    if digest(with_edits(db, settings.method, model)) != digest(model):
        log.info("The rules have been edited, so all accounts are scored")
        return None
    found = changes(network, before, marks)
    accounts = found.accounts
    if len(found.withdrawn) or found.vanished:
        ids, withdrawn = (network.ids.gather(rows).to_list() for rows in (network.members, found.withdrawn))
        short = db.one("refresh/short_lists", ids=ids, withdrawn=withdrawn, top=settings.top)["ids"]
        accounts = np.union1d(accounts, network.rows(short))
    if len(accounts) > _MOST_CHANGED * len(network.members):
        log.info("Most accounts have changed, so the model is fitted again and all are scored")
        return None
    return _Plan(model, accounts)


def _apart(blocks: list[Array]) -> list[Array]:
    """The halves in turn. Neighbouring blocks share accounts, so writers that held both would wait for each other."""
    half = (len(blocks) + 1) // 2
    return [block for start in range(half) for block in blocks[start::half]]
