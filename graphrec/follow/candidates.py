"""Whom the papers' methods consider. Every search is bounded, whatever the degrees."""

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs, matrix
from graphrec.follow.profiles import Profiles
from graphrec.follow.walks import best_products, row_sizes, strongest

CANDIDATES = 100
FAN_OUT = 1_000
"""A search leaves an account along at most so many links: those to the most followed accounts."""


def friends_of_friends(profiles: Profiles, accounts: Array, k: int = CANDIDATES) -> Pairs:
    """For each account, the k that most of its followees follow and it does not."""
    steps = followees(profiles)
    return as_pairs(accounts, best_products(steps[accounts], steps, k, known(profiles, accounts)))


def followees(profiles: Profiles) -> Matrix:
    """The links, at most FAN_OUT an account."""
    network = profiles.network
    return profiles.once("steps_out", lambda: strongest(network.links, FAN_OUT, row_sizes(network.backlinks)))


def known(profiles: Profiles, accounts: Array) -> Matrix:
    """A row for each account, which holds itself and its followees."""
    links = profiles.network.links[accounts]
    return links + matrix(Pairs(np.arange(len(accounts)), accounts), links.shape)


def as_pairs(accounts: Array, found: Matrix) -> Pairs:
    """The entries of a matrix that has a row for each of these accounts."""
    return Pairs(np.repeat(accounts, row_sizes(found)).astype(np.int32), found.indices)
