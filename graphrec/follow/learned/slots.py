"""The walk's work space. Every account that it reaches gets a slot, and in it two rows of 16 lanes."""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Array
from graphrec.lanes import zero_rows


class Slots(NamedTuple):
    """One thread's."""

    slot: Array
    """Of each account; 0 is none."""
    account: Array
    paths: Array
    votes: Array
    ties: Array
    """What a followee of the source adds to a likeness by followees, and to one by neighbours."""
    kind: Array
    """Of each account, as the source sees it."""
    text: Array
    """The terms that each account shares with the source. These reach far more accounts than deserve a slot."""
    writers: Array
    score: Array
    spare: Array
    places: Array
    adds: Array
    """What a step of each kind adds to the slot that it reaches."""

    @classmethod
    def of(cls, accounts: int) -> Slots:
        n = accounts + 1
        slot, account, writers, places = (np.zeros(n, np.uint32) for _ in range(4))
        text, score, spare = (np.zeros(n, np.float32) for _ in range(3))
        tables = zero_rows(n), zero_rows(n), zero_rows(n, 2), np.zeros(n, np.uint8)
        return cls(slot, account, *tables, text, writers, score, spare, places, zero_rows(4))
