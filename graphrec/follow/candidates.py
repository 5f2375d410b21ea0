"""Whom the papers' methods consider. Every search is bounded, whatever the degrees."""

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.follow.method import Method, Scored
from graphrec.follow.profiles import Profiles
from graphrec.follow.walks import best_products, row_sizes, scaled, strongest

SHORTLIST = 30
"""More candidates give worse lists: the papers' scores cannot tell a likely followee from a look-alike."""
FAN_OUT = 1_000
"""A search leaves an account along at most so many links: those to the most followed accounts."""
_QUERY, _POSTINGS = 50, 200
"""A search for like rows uses a row's heaviest columns, and for each the rows in which it weighs most."""
_NEIGHBOURS = 30
_FOLLOWEE_VOTE, _TEXT_VOTE, _LAST_RESORT = 0.5, 0.3, 1e-4


class Shortlisting(Method):
    """A method that weighs SHORTLIST candidates an account, or as many as a longer list needs."""

    def candidates(self, accounts: Array, k: int = SHORTLIST) -> Pairs:
        return shortlist(self.profiles, accounts, k)

    def search(self, accounts: Array, also: Pairs, k: int = 10) -> Scored:
        pairs = Pairs.union(self.candidates(accounts, max(k, SHORTLIST)), also)
        return Scored(pairs, self.weigh(pairs))


def friends_of_friends(profiles: Profiles, accounts: Array, k: int = 100) -> Pairs:
    """For each account, the k that most of its followees follow and it does not."""
    return as_pairs(accounts, followed_by(profiles, profiles.network.links[accounts], accounts, k))


def shortlist(profiles: Profiles, accounts: Array, k: int) -> Pairs:
    """Ours: friends of friends, where accounts with like followees or like tweets count as friends too.

    That also serves accounts that follow nobody, and crawls that know the followees of only a few accounts.
    Those friends and the account's followers make up what is missing.
    """
    network = profiles.network
    alike = _alike(profiles, "followee_index", profiles.followees, accounts)
    writers = _alike(profiles, "tweet_index", profiles.tweets, accounts)
    friends = alike + writers * _TEXT_VOTE + _shares(network.links[accounts]) * _FOLLOWEE_VOTE
    spare = friends + _shares(strongest(network.backlinks[accounts], _NEIGHBOURS))
    spare = spare - spare.multiply(known(profiles, accounts))
    found = followed_by(profiles, friends, accounts, k) + spare * _LAST_RESORT
    return as_pairs(accounts, strongest(found.tocsr(), k))


def followed_by(profiles: Profiles, voters: Matrix, accounts: Array, k: int) -> Matrix:
    """For each account, the k with most votes from its row of voters, who vote for their followees. Stubs come last."""
    network = profiles.network

    def ballots() -> Matrix:
        worth = np.where(network.accounts["stub"].to_numpy(), _LAST_RESORT**2, 1)
        return scaled(strongest(network.links, FAN_OUT, worth * row_sizes(network.backlinks)), columns=worth)

    return best_products(voters, profiles.once("ballots", ballots), k, known(profiles, accounts))


def inverted(rows: Matrix) -> Matrix:
    """A search index: for each column, the rows in which it weighs most."""
    return strongest(rows.T.tocsr(), _POSTINGS)


def known(profiles: Profiles, accounts: Array) -> Matrix:
    """A row for each account, which holds itself and its followees."""
    return profiles.network.links[accounts] + profiles.identity[accounts]


def as_pairs(accounts: Array, found: Matrix) -> Pairs:
    """The entries of a matrix that has a row for each of these accounts."""
    return Pairs(np.repeat(accounts, row_sizes(found)).astype(np.int32), found.indices)


def _alike(profiles: Profiles, name: str, rows: Matrix, accounts: Array) -> Matrix:
    index, queries = profiles.once(name, lambda: inverted(rows)), strongest(rows[accounts], _QUERY)
    return _shares(best_products(queries, index, _NEIGHBOURS, profiles.identity[accounts]).power(2))


def _shares(rows: Matrix) -> Matrix:
    return scaled(rows, 1 / np.maximum(rows.sum(axis=1), 1e-30))
