"""Whether a division into communities is real, judged on the links.

The friendships cannot judge themselves: only each account's strongest are kept, which makes every corner of a
large group look like a group.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import entr, rel_entr

from graphrec.arrays import Array, Matrix


@dataclass(frozen=True)
class Verdict:
    """On some wholes, each divided into parts. Every array has an entry for each whole."""

    saving: Array
    """The nats a step that the parts save in the map equation (Rosvall and Bergstrom 2008)."""
    evidence: Array
    """The log-likelihood that they gain as a degree-corrected planted partition, less the cost of naming them."""
    largest: Array
    """The largest part's share of the links."""

    @classmethod
    def of(cls, links: Matrix, sizes: Array, whole: Array) -> Self:
        """`links` is the graph of the parts, with none between wholes. `whole` says where each part belongs."""

        def total(values: Array) -> Array:
            return np.bincount(whole, values)

        volume = links.sum(axis=0, dtype=np.float64) + links.sum(axis=1, dtype=np.float64)
        ends = np.maximum(total(volume), 1e-12)
        visits, exits = volume / ends[whole], np.maximum(volume - 2 * links.diagonal(), 0) / ends[whole]
        outside, by_chance = np.minimum(total(exits), 1), np.clip(total(visits**2), 1e-12, 1 - 1e-12)
        gain = (rel_entr(1 - outside, by_chance) + rel_entr(outside, 1 - by_chance)) * (1 - outside > by_chance)
        naming = total(sizes * np.log(total(sizes)[whole] / sizes))
        largest = np.zeros(len(ends))
        np.maximum.at(largest, whole, visits)
        return cls(entr(outside) + total(entr(visits + exits) - 2 * entr(exits)), gain * ends / 2 - naming, largest)
