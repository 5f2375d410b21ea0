"""One person's votes: their own or, ours, those that they borrow from their strongest ties."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

from graphrec.products.votes import SURE, Vote, Voting

_FEW_POSTS = 10
"""Up to this many, any vote counts."""
_PUBLIC = ("post", "retweet")
"""Likes are private on some networks, so nobody borrows from them."""


class Datum(NamedTuple):
    """One piece of the paper's social data. Its kind is post, retweet, like, page or text."""

    kind: str
    id: str | None
    text: str
    lender: str | None = None


@dataclass
class Ballot:
    read: int = 0
    votes: list[Vote] = field(default_factory=list)
    data: list[Datum] = field(default_factory=list)
    """What each vote was cast by: `data[vote.post]`."""
    rejected: set[int] = field(default_factory=set)

    def add(self, vote: Vote, datum: Datum) -> None:
        self.votes.append(vote.of(len(self.data)))
        self.data.append(datum)


def cast_ballots(voting: Voting, people: Sequence[Sequence[Datum]]) -> list[Ballot]:
    """A ballot for each person's data."""
    owned = [(person, datum) for person, data in enumerate(people) for datum in data]
    poll = voting.poll([datum.text for _, datum in owned])
    ballots = [Ballot(len(data)) for data in people]
    for post, category in poll.rejections.items():
        ballots[owned[post][0]].rejected.add(category)

    # Among n posts, some reach odds of n to 1 by chance, so a category needs more the more there are.
    # The same words count once there: to say "the Speaker" daily is one coincidence.
    # Pages are few and deliberate, and are held against their own number.
    piles = [(person, datum.kind == "page") for person, datum in owned]
    sizes = Counter(piles)
    reasons: dict[object, dict[bytes, float]] = defaultdict(dict)
    for vote in sorted(poll.votes, key=lambda vote: vote.weight):
        reasons[piles[vote.post], vote.category][vote.terms.tobytes()] = vote.weight
    totals = {key: sum(weights.values()) for key, weights in reasons.items()}
    for vote in poll.votes:
        if totals[piles[vote.post], vote.category] * SURE >= log(sizes[piles[vote.post]] / _FEW_POSTS):
            person, datum = owned[vote.post]
            ballots[person].add(vote, datum)
    return ballots


def borrow(own: Ballot, ties: Sequence[tuple[str, float, Ballot]]) -> Ballot:
    """Each tie's say is its friendship's weight, however much it posts. What the borrower rejects stays out."""
    ballot = Ballot(own.read, rejected=own.rejected)
    for lender, friendship, theirs in ties:
        usable = [
            vote
            for vote in theirs.votes
            if vote.category not in own.rejected and theirs.data[vote.post].kind in _PUBLIC
        ]
        share = friendship / max(sum(vote.weight for vote in usable), 1)
        for vote in usable:
            ballot.add(vote._replace(weight=vote.weight * share), theirs.data[vote.post]._replace(lender=lender))
    return ballot
