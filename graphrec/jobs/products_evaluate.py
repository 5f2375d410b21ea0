"""Measuring the category classifiers on hidden products, and the predicted ratings against people's own."""

import logging
from collections.abc import Sequence

from graphrec.errors import InputError
from graphrec.jobs.products import no_products, open_shop
from graphrec.jobs.products_lists import Election, Settings, pages
from graphrec.products.accuracy import category_accuracy, hold_out, rating_error
from graphrec.products.catalogue import Catalogue, Item, fit_catalogue, fit_classifier
from graphrec.products.classifiers import CLASSIFIERS
from graphrec.products.ranking import SMALLEST_COSINE, cosine_of, rating
from graphrec.products.votes import Voting
from graphrec.results.products import CategoryAccuracy, ProductEvaluation, RatingError
from graphrec.results.rows import Rows
from graphrec.store.catalogue import read_items
from graphrec.store.database import Database
from graphrec.store.products import member_ids, read_ratings
lazy from graphrec.ingest.reading import read_table

_MOST_HIDDEN = 20_000


def evaluate_products(
    db: Database, truth: object, share: float, seed: int, classifiers: Sequence[str] | None, level: int | None
) -> ProductEvaluation:
    settings = [Settings(level=level, classifier=name) for name in classifiers or CLASSIFIERS]
    if not 0 < share < 1:
        raise InputError(f"share must lie between 0 and 1, not {share}.")
    if seed < 0:
        raise InputError(f"seed must be 0 or more, not {seed}.")
    if not (items := read_items(db)):
        raise no_products(db)
    notes: list[str] = []
    if truth is None:
        items, hidden = hold_out(items, min(share, _MOST_HIDDEN / len(items)), seed)
    else:
        hidden, notes = _hidden(truth, items)
    accuracy, voting = _categories(items, hidden, settings)
    if not accuracy:
        notes.append("Category accuracy needs a few products in at least two categories.")
    return ProductEvaluation(Rows(accuracy, notes), voting, _ratings(db, settings[0]))


def _hidden(truth: object, items: list[Item]) -> tuple[list[Item], list[str]]:
    rows = read_table(truth, "products").select("id", "name", "description", "tags", "category").iter_rows()
    given = [Item.of(*row) for row in rows]
    known = {(item.id, item.text) for item in items}
    hidden = [item for item in given if item.category and (item.id, item.text) not in known]
    if not hidden:
        raise InputError("The truth holds no products that have a category and are not in the catalogue already.")
    left_out = len(given) - len(hidden)
    return hidden, [f"Left out of the truth, as imported or without a category: {left_out:,}."] if left_out else []


def _categories(
    items: list[Item], hidden: list[Item], settings: list[Settings]
) -> tuple[list[CategoryAccuracy], float | None]:
    if not hidden or len({item.category for item in items}) < 2:
        return [], None
    logging.getLogger("graphrec").info("Training on %s products to classify %s", f"{len(items):,}", f"{len(hidden):,}")
    catalogue, rows = Catalogue(fit_catalogue(items)), []
    for name in (one.classifier for one in settings):
        if name not in catalogue.classifiers:
            catalogue.add_classifier(name, fit_classifier(catalogue.model, items, name))
        rows += [category_accuracy(catalogue, name, level, hidden) for level in catalogue.levels]
    voting = Voting(catalogue, catalogue.level(settings[0].level), settings[0].classifier)
    votes = voting.poll([item.description or item.name for item in hidden]).votes
    return sorted(rows, key=lambda row: (row.level, -row.accuracy)), len(votes) / len(hidden)


def _ratings(db: Database, settings: Settings) -> Rows[RatingError]:
    """A rated product that no vote reaches has a cosine of 0, and so a rating of 1."""
    rated = [row for page in pages(member_ids(db)) for row in read_ratings(db, page)]
    if not rated:
        return Rows(notes=["Import a `ratings` table to measure the predicted ratings too."])
    election = Election(db, shop := open_shop(db, settings.classifier, thorough=True), settings)
    usable = [
        (user, shop.rows[id], given) for user, id, given in rated if given and 1 <= given <= 5 and id in shop.rows
    ]
    voters = election.voters(sorted({user for user, _, _ in usable}))
    pairs = [
        (given, cosine_of(shop.catalogue, election.voting.level, voters[user].ballot.votes, product))
        for user, product, given in usable
    ]
    groups = {"matched": [pair for pair in pairs if pair[1] >= SMALLEST_COSINE], "all": pairs}
    left_out = len(rated) - len(usable)
    return Rows(
        [
            rating_error(name, [given for given, _ in group], [rating(cosine) for _, cosine in group])
            for name, group in groups.items()
            if group
        ],
        [f"Ratings left out, as not between 1 and 5: {left_out:,}."] if left_out else [],
    )
