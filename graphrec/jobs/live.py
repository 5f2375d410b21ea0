"""Scoring one account now, from the present graph and the stored model."""

from collections.abc import Iterable, Sequence

import numpy as np

from graphrec.arrays import Array, Pairs
from graphrec.errors import InputError
from graphrec.follow.edges import stored_cosines
from graphrec.follow.fuzzy import Fuzzy
from graphrec.follow.method import Method, Scored
from graphrec.follow.ranking import Ranker
from graphrec.follow.reasons import fuzzy_reasons
from graphrec.jobs.snapshot import present
from graphrec.network import Network
from graphrec.results.account import Account
from graphrec.results.follow import SIMILARITIES, Similarities
from graphrec.results.rows import Rows
from graphrec.store.accounts import User, accounts_by_id, find_account
from graphrec.store.database import Database, Row
from graphrec.store.network import read_accounts
from graphrec.store.refreshes import LastRefresh, Settings, last_refresh

_SPARE = 20
"""More rows than asked for are scored, since some accounts may have left or hidden since the graph was read."""


def live_list(
    db: Database,
    last: LastRefresh | None,
    account: Account,
    k: int,
    spec: str | None,
    candidates: Sequence[str] | None,
    threshold: float | None,
) -> tuple[list[Row], list[str]]:
    """Rows like those of cypher/who_to_follow.cypher, and notes on them."""
    ranker = _ranker(db, last, [account.id], spec, k + _SPARE, threshold)
    network = ranker.network
    source = _members(network, [account])
    if candidates is None:
        ranked = ranker.block(source)
    else:
        targets = np.setdiff1d(network.rows(candidates), [-1]).astype(np.int32)
        pairs = Pairs(np.repeat(source, len(targets)), targets)
        ranked = ranker.suggestions(Scored(pairs, ranker.method.weigh(pairs)))
    ids = network.ids.gather(ranked.pairs.target)
    shown = np.flatnonzero(ids.is_in(read_accounts(db, ids.to_list()).filter("discoverable")["id"].implode()))[:k]
    notes = [] if network.link_kinds == ("follows",) else [f"The links used are {', '.join(network.link_kinds)}."]
    return _rows(db, ranker.method, ranked.pairs[shown], ranked.weight[shown]), notes


def live_pair(
    db: Database, last: LastRefresh | None, account: Account, other: Account, spec: str | None
) -> tuple[Row, list[str]]:
    """One pair's row, and the parts of the eligibility rule that it breaks."""
    ranker = _ranker(db, last, [account.id, other.id], spec, 1, None)
    pair = Pairs(_members(ranker.network, [account]), _members(ranker.network, [other], stubs=True))
    weight = np.zeros(1) if account == other else ranker.weights(pair, ranker.method.weigh(pair))
    return _rows(db, ranker.method, pair, weight)[0], ranker.eligibility.objections(pair.source[0], pair.target[0])


def similarities(db: Database, pairs: Iterable[tuple[User, User]]) -> Rows[Similarities]:
    pairs = list(pairs)
    known = {user: find_account(db, user) for user in {user for pair in pairs for user in pair}}
    profiles = present(db, last_refresh(db), [account.id for account in known.values()]).profiles
    sides = [[known[pair[side]] for pair in pairs] for side in (0, 1)]
    cosines = profiles.cosines(Pairs(*(_members(profiles.network, side, stubs=True) for side in sides)))
    return Rows(Similarities(user, other, *row) for user, other, row in zip(*sides, cosines.tolist(), strict=True))


def _ranker(
    db: Database, last: LastRefresh | None, ids: Sequence[str], spec: str | None, k: int, threshold: float | None
) -> Ranker:
    settings = last.settings if last else Settings()
    method = present(db, last, ids).method(db, spec or settings.method)
    return Ranker(method, k, 0, settings.popularity, settings.dormant_after, threshold)


def _members(network: Network, accounts: Sequence[Account], stubs: bool = False) -> Array:
    rows = network.rows([account.id for account in accounts])
    for account, row in zip(accounts, rows.tolist(), strict=True):
        if row < 0 or (network.accounts["stub"][row] and not stubs):
            raise InputError(f"{account} is known only as a name in other people's posts. Import its own data first.")
    return rows


def _rows(db: Database, method: Method, pairs: Pairs, weight: Array) -> list[Row]:
    ids = method.network.ids.gather(pairs.target).to_list()
    names, cosines = accounts_by_id(db, ids), stored_cosines(method.profiles, pairs).tolist()
    rules = fuzzy_reasons(method.model, cosines) if isinstance(method, Fuzzy) else [None] * len(ids)
    return [
        vars(names[id]) | {"weight": value, "rule": rule} | dict(zip(SIMILARITIES, row, strict=True))
        for id, value, rule, row in zip(ids, weight.tolist(), rules, cosines, strict=True)
        if id in names
    ]
