"""The baseline of every paper: friends of friends, counted."""

import numpy as np

from graphrec.arrays import Array, Pairs
from graphrec.follow.candidates import SHORTLIST, Shortlisting, friends_of_friends
from graphrec.follow.walks import dots

_EVEN = 10
"""So many followees in between give a weight of one half."""


class FriendsOfFriends(Shortlisting):
    """The weight grows with the number of the source's followees who follow the target."""

    def candidates(self, accounts: Array, k: int = SHORTLIST) -> Pairs:
        return friends_of_friends(self.profiles, accounts, k)

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        """No path of two steps uses the pair's own link, so there is nothing to leave out."""
        paths = dots(self.network.links, self.network.backlinks, pairs)
        return np.asarray(paths / (paths + _EVEN))
