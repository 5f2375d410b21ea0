"""Section 5 of Rodríguez, Torres and Garza: pick a target's followees out of a small network of strangers."""

import logging
import time
from collections.abc import Sequence

import numpy as np

from graphrec.arrays import Array, Pairs
from graphrec.errors import NotReadyError
from graphrec.evaluate.metrics import estimate
from graphrec.follow.methods import find_method
from graphrec.follow.profiles import Profiles
from graphrec.network import Network
from graphrec.results.evaluate import SampleNetworkScore
from graphrec.results.follow import SIMILARITIES
from graphrec.results.rows import Rows

NETWORKS = 1_000
SIZE = 100
"""The accounts of a sample network, its target aside."""
_FOLLOWEES = (10, 50)
_ENOUGH_TARGETS = 30
log = logging.getLogger(__name__)


def score_sample_networks(
    network: Network, methods: Sequence[str], count: int | None, seed: int
) -> Rows[SampleNetworkScore]:
    """Tables 1 and 2. As in the paper the followees stay in the profiles, but no model is fitted to them."""
    rng = np.random.default_rng(seed)
    pairs = sample_networks(network, count or NETWORKS, rng)
    followed = pairs.values(network.links) > 0
    profiles, training = Profiles(network), Profiles(network.without(pairs[followed]))
    inputs = profiles.cosines(pairs).T
    rows = []
    for name in methods:
        log.info("Testing %s on sample networks", name)
        kind, variant = find_method(name)
        start = time.perf_counter()
        weight = kind(profiles, kind.fit(training), variant).weigh(pairs, leave_out=False)
        seconds = time.perf_counter() - start
        shares = recovered(pairs, followed, weight)
        correlations = {key: _correlation(values, weight) for key, values in zip(SIMILARITIES, inputs, strict=True)}
        rows.append(SampleNetworkScore(name, len(shares), estimate(shares), **correlations, seconds=seconds))
    chance = recovered(pairs, followed, np.zeros(len(pairs))).mean()
    note = f"A random order has an accuracy of {chance:.3f}. This test flatters: the followees stay in the profiles."
    return Rows(sorted(rows, key=lambda row: -row.accuracy.mean), [note])


def sample_networks(network: Network, count: int, rng: np.random.Generator) -> Pairs:
    """Each target with its followees and random non-contacts. Four fifths of the accounts are left for fitting."""
    members = network.members
    follows = network.links[members][:, members]
    contacts = follows + follows.T
    followees = np.diff(follows.indptr)
    possible = (followees > 0) & (np.diff(contacts.indptr) < len(members) - 1)
    usual = possible & (followees >= _FOLLOWEES[0]) & (followees <= _FOLLOWEES[1])
    pool = np.flatnonzero(usual if usual.sum() >= _ENOUGH_TARGETS else possible)
    if not len(pool):
        raise NotReadyError("No account has both a followee and a non-contact, as the paper's test needs. Import more.")
    parts = []
    for target in rng.permutation(pool)[: min(count, max(int(possible.sum()) // 5, 1))]:
        known = contacts.indices[contacts.indptr[target] : contacts.indptr[target + 1]]
        chosen = rng.permutation(follows.indices[follows.indptr[target] : follows.indptr[target + 1]])[: _FOLLOWEES[1]]
        drawn = rng.choice(len(members), min(SIZE + len(known), len(members)), replace=False)
        others = np.append(chosen, drawn[~np.isin(drawn, known) & (drawn != target)])[:SIZE]
        parts.append(Pairs(np.full(len(others), members[target]), members[others]))
    return Pairs.union(*parts)


def recovered(pairs: Pairs, followed: Array, weight: Array) -> Array:
    """For each source, the share of followees among as many best-scored accounts. Equal scores share their places."""
    cuts = np.flatnonzero(np.diff(pairs.source)) + 1
    shares = []
    for wanted, scores in zip(np.split(followed, cuts), np.split(weight, cuts), strict=True):
        places = wanted.sum()
        last = np.sort(scores)[-places]
        above = scores > last
        shares.append((wanted[above].sum() + (places - above.sum()) * wanted[scores == last].mean()) / places)
    return np.array(shares)


def _correlation(first: Array, second: Array) -> float | None:
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else None
