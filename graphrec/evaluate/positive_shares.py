"""Section 7 of Tsourougianni and Ampazis: whose tweets does an account's classifier find positive?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.arrays import Array, Pairs
from graphrec.evaluate.metrics import Outcomes, estimate
from graphrec.follow.osb import Osb, usable_posts
from graphrec.follow.profiles import Profiles
from graphrec.network import Network
from graphrec.results.evaluate import PoolPrecision, PositiveShare
from graphrec.results.rows import Rows

TARGETS = 20
"""As many as the paper's two subsets have."""
_EACH = 10
"""The followees taken for a target, and for each of those. Also: one tweet in so many is held out."""
_LIST_SIZES = (5, 10, 20, 50, 100)


def score_classifiers(
    network: Network, variants: Sequence[str], count: int | None, seed: int
) -> tuple[Rows[PositiveShare], Rows[PoolPrecision]]:
    """Figures 2 to 8, for the accounts with most tweets. Ours: random strangers, as a control."""
    rng = np.random.default_rng(seed)
    profiles = Profiles(replace(network, posts=usable_posts(network.posts)))
    tweets = np.bincount(profiles.network.posts["account"].to_numpy(), minlength=len(network))
    possible = rng.permutation(np.flatnonzero((tweets > 0) & (network.links @ (tweets > 0) > 0)))
    targets = np.sort(possible[np.argsort(-tweets[possible], kind="stable")[: count or TARGETS]])
    if not len(targets):
        return Rows(notes=["The OSB paper's tests need accounts with tweets that follow others with tweets."]), Rows()
    groups = _groups(network, targets, tweets, rng)
    held_out, twins = _hold_out(profiles.network, targets[tweets[targets] >= _EACH], rng)
    shares, precision = Rows[PositiveShare](), Rows[PoolPrecision]()
    for variant in variants:
        osb = Osb(profiles, {}, variant)
        tests = [("own", Osb(held_out, {}, variant), twins), *((name, osb, pairs) for name, pairs in groups.items())]
        shares += [_positive_share(*test) for test in tests if len(test[2])]
        precision += _pool_precision(osb, targets, np.unique(groups["followees"].target), rng)
    return shares, precision


def _groups(network: Network, targets: Array, tweets: Array, rng: np.random.Generator) -> dict[str, Pairs]:
    def wordiest_followees(accounts: Array) -> Pairs:
        pairs = Pairs.of_rows(network.links, accounts)
        pairs = pairs[tweets[pairs.target] > 0]
        return pairs[pairs.best(tweets[pairs.target], _EACH)]

    def new(sources: Array, others: Array) -> Pairs:
        pairs = Pairs.union(Pairs(sources, others))
        return pairs[(pairs.source != pairs.target) & (pairs.values(network.links) == 0)]

    first = wordiest_followees(targets)
    second = [wordiest_followees(np.array([followee])).target for followee in first.target]
    return {
        "followees": Pairs.union(first),
        "friends of friends": new(np.repeat(first.source, [len(part) for part in second]), np.concatenate(second)),
        "strangers": new(np.repeat(targets, _EACH), rng.choice(np.flatnonzero(tweets), _EACH * len(targets))),
    }


def _hold_out(network: Network, targets: Array, rng: np.random.Generator) -> tuple[Profiles, Pairs]:
    """Move a tenth of each target's tweets to a new account, its twin. Returns the pairs of target and twin."""
    twins = Pairs(targets, len(network) + np.arange(len(targets)))
    account = network.posts["account"].to_numpy().copy()
    for target, twin in zip(twins.source, twins.target, strict=True):
        own = np.flatnonzero(account == target)
        account[rng.choice(own, len(own) // _EACH, replace=False)] = twin
    added = network.accounts[targets].with_columns(pl.col("id") + " held out")
    posts = network.posts.with_columns(account=account)
    return Profiles(replace(network, accounts=pl.concat([network.accounts, added]), posts=posts)), twins


def _positive_share(group: str, osb: Osb, pairs: Pairs) -> PositiveShare:
    shares = osb.classify(pairs)[0] / osb.tweets[pairs.target]
    _, row, sizes = np.unique(pairs.source, return_inverse=True, return_counts=True)
    positive, recommended = (estimate(np.bincount(row, values), sizes) for values in (shares, shares > osb.threshold))
    return PositiveShare(f"osb:{osb.variant}", group, len(sizes), positive, recommended)


def _pool_precision(osb: Osb, targets: Array, pool: Array, rng: np.random.Generator) -> list[PoolPrecision]:
    pairs = Pairs(np.repeat(targets, len(pool)), np.tile(pool, len(targets)))
    pairs = pairs[pairs.source != pairs.target]
    followed = pairs[pairs.values(osb.network.links) > 0]
    lots = rng.permutation(len(pairs))
    lists = pairs[lots][pairs[lots].best(osb.weigh(pairs)[lots], _LIST_SIZES[-1])]
    sizes = [k for k in _LIST_SIZES if k < len(pool)]
    found = [Outcomes.of(lists, followed, k).accuracy() for k in sizes]
    return [
        PoolPrecision(f"osb:{osb.variant}", k, at.precision, at.position, len(followed) / len(pairs))
        for k, at in zip(sizes, found, strict=True)
    ]
