"""Evaluating the who-to-follow methods on the graph in Neo4j. It only reads."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphrec.errors import InputError
from graphrec.evaluate.hidden_links import score_methods
from graphrec.evaluate.plot import check_plot, save_plot
from graphrec.evaluate.positive_shares import score_classifiers
from graphrec.evaluate.sample_networks import score_sample_networks
from graphrec.evaluate.split import against_truth, hide_links
from graphrec.follow.methods import METHODS, find_method
from graphrec.follow.osb import Osb
from graphrec.network import Network
from graphrec.results.evaluate import MethodScore, PaperTests
from graphrec.results.rows import Rows
from graphrec.store.database import Database
from graphrec.store.network import read_network
lazy from graphrec.ingest.reading import read_table

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Run:
    """What both protocols take. Everything is checked before the graph is read."""

    methods: Sequence[str] = tuple(METHODS)
    links: Sequence[str] | None = None
    sample: int | None = None
    seed: int = 0
    plot: Path | None = None

    def __post_init__(self) -> None:
        for name in self.methods:
            find_method(name)
        if self.sample is not None and self.sample < 1:
            raise InputError(f"sample must be at least 1 account, not {self.sample}.")
        if self.seed < 0:
            raise InputError(f"seed must be 0 or more, not {self.seed}.")
        if self.plot:
            check_plot(self.plot)


def evaluate_hidden_links(
    db: Database,
    run: Run,
    truth: Any = None,
    share: float = 0.1,
    k: int = 10,
    popularity: Sequence[float] = (1.0,),
    threshold: float | None = None,
    follow_backs: bool = True,
) -> Rows[MethodScore]:
    if not 0 < share < 1:
        raise InputError(f"share must lie between 0 and 1, such as 0.1 for a tenth of the links, not {share}.")
    if not 1 <= k <= 1_000:
        raise InputError(f"k must be from 1 to 1000, not {k}.")
    for name, value in [("threshold", threshold or 0), *(("popularity", dial) for dial in popularity)]:
        if not 0 <= value <= 1:
            raise InputError(f"{name} must be from 0 to 1, not {value}.")
    if truth is None:
        split = hide_links(_read(db, run), share, run.seed, follow_backs)
    else:
        table = read_table(truth, "follows")
        split = against_truth(_read(db, run), table, follow_backs)
    rows = score_methods(split.sample(run.sample, run.seed), run.methods, k, popularity, threshold)
    rows.notes = (*_link_notes(split.known), *rows.notes)
    if run.plot:
        save_plot(rows, run.plot)
    return rows


def evaluate_as_papers(db: Database, run: Run) -> PaperTests:
    network = _read(db, run)
    networks = score_sample_networks(network, run.methods, run.sample, run.seed)
    networks.notes = (*_link_notes(network), *networks.notes)
    variants = [variant for variant in Osb.variants if {"osb", f"osb:{variant}"} & set(run.methods)]
    classifiers = score_classifiers(network, variants, run.sample, run.seed) if variants else (Rows(), Rows())
    tests = PaperTests(networks, *classifiers)
    if run.plot:
        save_plot(tests, run.plot)
    return tests


def _read(db: Database, run: Run) -> Network:
    log.info("Reading the graph")
    return read_network(db, run.links)


def _link_notes(network: Network) -> list[str]:
    if network.link_kinds == ("follows",):
        return []
    reason = "" if network.follows.height or "follows" in network.link_kinds else "The graph has no follows. "
    return [f"{reason}Counted as links: {', '.join(network.link_kinds)}."]
