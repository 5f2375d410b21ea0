"""The seed's catalogue, without a database."""

import csv

import numpy as np
import pytest

from graphrec.products.ballots import Datum, cast_ballots
from graphrec.products.catalogue import Catalogue, Item, fit_catalogue, fit_classifier
from graphrec.products.ranking import pick
from graphrec.products.votes import Voting
from graphrec.shipped import SEED

NEED = "My old headphones died, need new noise cancelling ones"
POLITICS = [
    f"{who} {what}"
    for who in ("The Senate", "Our governor", "This administration", "Every member of Congress", "The committee")
    for what in (
        "must pass the farm bill before families lose their benefits.",
        "has a record on jobs that working people will remember in November.",
        "should protect health care for veterans. Call your representative today!",
        "is playing politics with the budget while the border crisis grows.",
        "met with teachers this morning to talk about school funding. #education",
        "owes the American people an answer on taxes https://example.com/a1",
        "will hold a town hall on Tuesday at 7. Join us!",
        "heard testimony about flood relief and small business loans.",
        "cannot ignore climate change any longer, says @reporter.",
        "honours the first responders who keep our community safe.",
    )
]
"""Fifty model-written posts about nothing that a shop sells."""


def voting_on(items, level=None, classifier="svm"):
    catalogue = Catalogue(fit_catalogue(items))
    if classifier != "svm":
        catalogue.add_classifier(classifier, fit_classifier(catalogue.model, items, classifier))
    return Voting(catalogue, catalogue.level(level), classifier)


def ballot_of(voting, *texts, kind="post"):
    return cast_ballots(voting, [[Datum(kind, None, text) for text in texts]])[0]


def voted(voting, *texts):
    return [voting.level.paths[vote.category] for vote in voting.poll(texts).votes]


def picks_for(voting, *texts, k=10):
    everything = np.ones(len(voting.catalogue.ids), bool)
    return pick(voting.catalogue, voting.level, ballot_of(voting, *texts).votes, everything, k)


def picked(voting, *texts, k=10):
    return [voting.catalogue.ids[one.product] for one in picks_for(voting, *texts, k=k)]


@pytest.fixture(scope="session")
def items():
    with (SEED / "products.csv").open(encoding="utf-8") as file:
        return [
            Item.of(row["id"], row["name"], row["description"], row["tags"], row["category"])
            for row in csv.DictReader(file)
        ]


@pytest.fixture(scope="session")
def voting(items):
    return voting_on(items)
