"""What `fuzzy` and `neural` learn from: links and random strangers, as in the paper's sample networks."""

from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Array, Pairs
from graphrec.follow.profiles import Profiles
from graphrec.follow.walks import row_sizes

_SOURCES = 3_000
_LINKS_EACH, _STRANGERS_A_LINK = 15, 2
_FEWEST = 200
"""With fewer links or strangers than this, a fit would follow the noise."""


@dataclass(frozen=True)
class Examples:
    pairs: Pairs
    linked: Array
    cosines: Array
    """The matrix S of equation 16."""

    @property
    def offset(self) -> float:
        """A fit adds this to its log odds, so that .5 is an even chance where one account in four is a followee."""
        return float(np.log(3 * self.linked.sum() / (~self.linked).sum()))


def draw_examples(profiles: Profiles) -> Examples | None:
    """A seeded sample, or None if the graph is too small to learn from."""
    network, random = profiles.network, np.random.default_rng(0)
    members = network.members
    sources = np.sort(random.permutation(members[row_sizes(network.links)[members] > 0])[:_SOURCES])
    links = Pairs.of_rows(network.links, sources)
    links = links[~network.accounts["stub"].to_numpy()[links.target]]
    links = links[links.best(random.random(len(links)), _LINKS_EACH)]
    source = np.repeat(links.source, _STRANGERS_A_LINK)
    pairs = Pairs.union(links, Pairs(source, random.choice(members, len(source))))
    pairs = pairs[pairs.source != pairs.target]
    linked = pairs.values(network.links) > 0
    if min(linked.sum(), (~linked).sum()) < _FEWEST:
        return None
    return Examples(pairs, linked, profiles.cosines(pairs))
