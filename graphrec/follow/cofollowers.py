"""Armentano, Godoy and Amandi: whom the other followers of an account's followees follow."""

import numpy as np

from graphrec.arrays import Array, Matrix, Pairs
from graphrec.follow.candidates import FAN_OUT, SHORTLIST, Shortlisting, as_pairs, followed_by
from graphrec.follow.walks import best_products, dots, row_sizes, strongest

_COFOLLOWERS = 100
"""Ours: only so many count, those who share the most followees."""


class Cofollowers(Shortlisting):
    """Score = share of occurrences * followers / followees * share of mentions. Ours: 1 is added to each count."""

    def candidates(self, accounts: Array, k: int = SHORTLIST) -> Pairs:
        return as_pairs(accounts, followed_by(self.profiles, self._cofollowers(accounts), accounts, k))

    def weigh(self, pairs: Pairs, leave_out: bool = True) -> Array:
        links, backlinks = self.network.links, self.network.backlinks
        accounts, row = np.unique(pairs.source, return_inverse=True)
        shared, by_row = self._cofollowers(accounts), Pairs(row, pairs.target)
        followees = self.profiles.once("followee_counts", lambda: row_sizes(links))
        occurrences, total = dots(shared, backlinks, by_row), (shared @ followees)[row]
        followers = backlinks.indptr[pairs.target + 1] - backlinks.indptr[pairs.target]
        mentioned, mentions = self.profiles.once("mentions", self._count_mentions)
        mentions = mentions[pairs.target]
        if leave_out:
            # Without the link, each follower of the target shares one followee fewer with the source.
            cut = np.flatnonzero(pairs.values(links))
            present = shared.sign()
            occurrences[cut] -= dots(present, self._followers, by_row[cut])
            total[cut] -= dots(present.multiply(followees).tocsr(), self._followers, by_row[cut])
            followers[cut] -= 1
            if self.network.link_kinds != ("follows",):
                mentions[cut] -= pairs[cut].values(mentioned)
        usual = 1 + mentioned.data.sum() / max(len(self.network), 1)
        fame = (followers + 1) / (followees[pairs.target] + 1) * (mentions + 1) / usual
        root = np.sqrt(occurrences / np.maximum(total, 1) * fame)  # scores span many powers of ten
        return np.asarray(root / (1 + root))

    def _cofollowers(self, accounts: Array) -> Matrix:
        """A row for each account: how many followees others share with it."""
        return best_products(
            self.network.links[accounts], self._followers, _COFOLLOWERS, self.profiles.identity[accounts]
        )

    @property
    def _followers(self) -> Matrix:
        """At most FAN_OUT an account: those who follow fewest, and so say most by following it."""
        links, backlinks = self.network.links, self.network.backlinks
        return self.profiles.once("few_followers", lambda: strongest(backlinks, FAN_OUT, 1 / (1 + row_sizes(links))))

    def _count_mentions(self) -> tuple[Matrix, Array]:
        mentioned = self.network.matrix(self.network.interactions.filter(kind="mention"), "count")
        return mentioned, mentioned.sum(axis=0, dtype=np.float64)
