"""Lists of products: for a visitor, for one account, and stored for all."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from graphrec.errors import InputError
from graphrec.jobs.products import Shop, confirm, last_shop, open_shop
from graphrec.products.ballots import Ballot, Datum, borrow, cast_ballots
from graphrec.products.classifiers import DEFAULT, classifier_named
from graphrec.products.ranking import Pick, classranks, pick, rating, shared_words
from graphrec.products.votes import Voting
from graphrec.results.account import Account
from graphrec.results.products import CategoryRank, Post, PostVote, ProductRecommendation, Products, StoredProducts
from graphrec.store.accounts import User, accounts_by_id, find_account, possible_id
from graphrec.store.catalogue import Listing
from graphrec.store.database import Database
from graphrec.store.lock import locked
from graphrec.store.products import Edge, member_ids, read_social_data, read_ties, replace_recommended
from graphrec.store.schema import no_accounts, prepare

_READ_PAGE, _WRITE_PAGE = 100, 1_000
"""Accounts at a time."""
_ATTEMPTS = 3
_DIGITS = 4


@dataclass(frozen=True)
class Settings:
    k: int = 10
    level: int | None = None
    classifier: str = DEFAULT

    def __post_init__(self) -> None:
        classifier_named(self.classifier)
        if self.k < 1:
            raise InputError(f"k must be 1 or more, not {self.k}.")
        if self.level is not None and self.level < 1:
            raise InputError(f"level must be 1 (the root categories) or more, not {self.level}.")


class Voter(NamedTuple):
    ballot: Ballot
    unwanted: Sequence[str] = ()
    account: Account | None = None


@dataclass
class Election:
    """One shop's view of the accounts. Each account's posts are read once."""

    db: Database
    shop: Shop
    settings: Settings
    own: dict[str, Voter] = field(default_factory=dict)

    @property
    def voting(self) -> Voting:
        return Voting(self.shop.catalogue, self.shop.catalogue.level(self.settings.level), self.settings.classifier)

    def voters(self, ids: Sequence[str]) -> dict[str, Voter]:
        """Each account with its own votes, or with borrowed ones if it has none."""
        self._read(ids)
        silent = [id for id in ids if self.own[id].account and not self.own[id].ballot.votes]
        ties = read_ties(self.db, silent) if silent else {}
        self._read([tie for strongest in ties.values() for tie, _ in strongest])
        voters = {id: self.own[id] for id in ids}
        for id, strongest in ties.items():
            lenders = [(tie, weight, self.own[tie].ballot) for tie, weight in strongest]
            voters[id] = voters[id]._replace(ballot=borrow(voters[id].ballot, lenders))
        return voters

    def voter(self, user: User) -> Voter:
        """An account that is named by its id needs no lookup of its own."""
        if (id := possible_id(user)) is None or not (voter := self.voters([id])[id]).account:
            id = find_account(self.db, user).id
            voter = self.voters([id])[id]
        return voter

    def picks(self, voter: Voter) -> list[Pick]:
        allowed = self.shop.available
        if unwanted := [self.shop.rows[id] for id in voter.unwanted if id in self.shop.rows]:
            allowed = allowed.copy()
            allowed[unwanted] = False
        return pick(self.shop.catalogue, self.voting.level, voter.ballot.votes, allowed, self.settings.k)

    def _read(self, ids: Sequence[str]) -> None:
        for page in pages(sorted({id for id in ids if id not in self.own}), _READ_PAGE):
            found = read_social_data(self.db, page)
            ballots = cast_ballots(self.voting, [theirs.data for theirs in found.values()])
            for (id, theirs), ballot in zip(found.items(), ballots, strict=True):
                self.own[id] = Voter(ballot, theirs.unwanted, theirs.account)


def pages(ids: Sequence[str], size: int = _WRITE_PAGE) -> Iterator[Sequence[str]]:
    return (ids[start : start + size] for start in range(0, len(ids), size))


def recommend_products(db: Database, user: User | None, texts: Sequence[str], settings: Settings) -> Products:
    """For an account or, without one, for a visitor's texts. What is about to be shown is checked against Neo4j."""
    shop = last_shop(db, settings.classifier)
    for _ in range(_ATTEMPTS):
        election, available = Election(db, shop, settings), shop.available
        if user is not None:
            voter = election.voter(user)
        else:
            voter = Voter(cast_ballots(election.voting, [[Datum("text", None, text) for text in texts]])[0])
        picks = election.picks(voter)
        ids = [shop.catalogue.ids[one.product] for one in picks]
        listings, shop = confirm(db, settings.classifier, shop, ids)
        if shop.available is available:
            break
    shown = [(one, listings[id]) for one, id in zip(picks, ids, strict=True) if id in listings]
    return _result(election, voter, [(one, listing) for one, listing in shown if listing.available])


def store_products(db: Database, settings: Settings) -> StoredProducts:
    election = Election(db, open_shop(db, settings.classifier, thorough=True), settings)
    if not (ids := member_ids(db)):
        raise no_accounts(db)
    prepare(db)
    counts: Counter[str] = Counter()
    with locked(db, "`products --all`") as check:
        for number, page in enumerate(pages(ids)):
            if number % 10 == 0:
                logging.getLogger("graphrec").info("Choosing products: %d%%", 100 * number * _WRITE_PAGE // len(ids))
            edges = []
            for id, voter in election.voters(page).items():
                theirs = _edges(election, id, voter)
                counts["without" if not theirs else "borrowed" if theirs[0].source == "borrowed" else "own"] += 1
                edges += theirs
            check()
            counts += replace_recommended(db, page, edges)
    return StoredProducts(**counts)


def _edges(election: Election, id: str, voter: Voter) -> list[Edge]:
    """A borrowed edge does not name the tie's post, which would outlive that account's being forgotten."""
    catalogue, edges = election.shop.catalogue, []
    for rank, one in enumerate(election.picks(voter), 1):
        datum = voter.ballot.data[one.vote.post]
        scores = rating(one.cosine), round(one.cosine, _DIGITS), round(one.classrank, _DIGITS)
        source, post = ("borrowed", None) if datum.lender else (datum.kind, datum.id)
        words = shared_words(catalogue, one, datum.text)
        edges.append(Edge(id, catalogue.ids[one.product], rank, *scores, words, source, post))
    return edges


def _result(election: Election, voter: Voter, shown: list[tuple[Pick, Listing]]) -> Products:
    ballot = voter.ballot
    lent = {datum.lender for datum in ballot.data if datum.lender}
    lenders = accounts_by_id(election.db, lent) if lent else {}
    cast = [(Post(datum.kind, datum.id, datum.text), lenders.get(datum.lender or "")) for datum in ballot.data]
    paths = [path or None for path in election.voting.level.paths]
    votes = Counter(vote.category for vote in ballot.votes)
    rows = [
        ProductRecommendation(
            listing.product,
            listing.item.category or None,
            round(one.classrank, _DIGITS),
            round(one.cosine, _DIGITS),
            rating(one.cosine),
            tuple(shared_words(election.shop.catalogue, one, ballot.data[one.vote.post].text)),
            *cast[one.vote.post],
        )
        for one, listing in shown
    ]
    return Products(
        rows,
        _notes(voter.account, ballot, sorted(map(str, lenders.values())), bool(rows)),
        [CategoryRank(paths[at], round(rank, _DIGITS), votes[at]) for at, rank in classranks(ballot.votes).items()],
        [
            PostVote(paths[vote.category], round(vote.weight, _DIGITS), *cast[vote.post])
            for vote in sorted(ballot.votes, key=lambda vote: -vote.weight)
        ],
    )


def _notes(account: Account | None, ballot: Ballot, lenders: list[str], found: bool) -> Iterator[str]:
    if not ballot.read:
        lack = f"{account} has no posts or likes" if account else "no text was given"
    else:
        whose = f"{account}'s posts and likes" if account else "the text"
        lack = f"nothing in {whose} shows a wish for what the catalogue holds"
    if lenders:
        yield f"Borrowed from the strongest ties ({', '.join(lenders)}), since {lack}."
    elif not ballot.votes:
        ties = ", and it has no ties to borrow from. `graphrec refresh` finds ties among its follows" if account else ""
        yield f"No evidence: {lack}{ties}."
    if ballot.votes and not found:
        yield "No product that is for sale matches the posts that voted."
