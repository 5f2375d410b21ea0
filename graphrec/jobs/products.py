"""Keeping the catalogue's model in step with the catalogue: in Neo4j, and a copy for each connection.

Reading a whole catalogue takes longer than a request may, so a request compares the counts, and after any write to
the database also a stretch of products with their checksums. Availability is no part of the model.
"""

import logging
import random
import time
from collections.abc import Mapping
from threading import RLock
from weakref import WeakKeyDictionary

import numpy as np

from graphrec.arrays import Array, Model
from graphrec.errors import DatabaseError, NotReadyError
from graphrec.products.catalogue import Catalogue, Item, fit_catalogue, fit_classifier
from graphrec.store.catalogue import Listing, State, catalogue_state, product_ids, read_items, read_listings, read_shown
from graphrec.store.database import Database
from graphrec.store.lock import locked
from graphrec.store.models import delete_model, load_model, save_model
from graphrec.store.schema import prepare

MODEL, VERSION = "products", 3
_STRETCH = 100
_LONG_STRETCH = 10_000
_PAUSE = 10.0
"""Seconds between whole comparisons of a catalogue that fits into a long stretch."""
log = logging.getLogger("graphrec")


def train_catalogue(db: Database) -> None:
    """Train and store the model, unless the stored one is of this very catalogue."""
    if items := read_items(db):
        _model_of(db, items)
    else:
        delete_model(db, MODEL)


class Shop:
    """A catalogue's model, and which of its products are for sale. That array is replaced, never changed."""

    def __init__(self, db: Database, model: Model) -> None:
        self.catalogue = Catalogue(model)
        self.rows = {id: row for row, id in enumerate(self.catalogue.ids)}
        self.read_availability(db)

    def read_availability(self, db: Database) -> None:
        available = np.ones(len(self.rows), bool)
        available[[self.rows[id] for id in product_ids(db, unavailable=True) if id in self.rows]] = False
        self.available = available

    def holds(self, ids: list[str], listings: Mapping[str, Listing]) -> bool:
        """Whether these products are still what the model learnt."""
        checksums: list[int] = self.catalogue.checksums[[self.rows[id] for id in ids]].tolist()
        return checksums == [listings[id].item.checksum if id in listings else None for id in ids]


class _Copy:
    def __init__(self) -> None:
        self.turn = RLock()
        self.shop: Shop | None = None
        self.state: State | None = None
        self.unchecked = 0
        """How many products are yet to be compared since the last write."""
        self.place = 0
        self.next_whole = 0.0

    def checked(self, db: Database, state: State) -> Shop:
        before, self.state = self.state, state
        if self.shop is None or before is None or before.digest != state.digest:
            self.shop = None
            model = load_model(db, MODEL, VERSION)
            if model is None or not len(model["checksums"]) == state.products > _LONG_STRETCH:
                return self.compared(db, model)
            self.shop = Shop(db, model)
            # Each command is a process of its own, so they start at different places to cover it all in time.
            self.place, self.unchecked = random.randrange(state.products), state.products
            return self._after(db, self.shop, _LONG_STRETCH)
        if before.counts != state.counts:
            return self.compared(db)
        if before.bookmarks != state.bookmarks:
            self.unchecked = len(self.shop.rows)
        if self.unchecked > 0 and state.products <= _LONG_STRETCH and time.monotonic() >= self.next_whole:
            self.next_whole = time.monotonic() + _PAUSE
            return self._after(db, self.shop, _LONG_STRETCH)
        return self._after(db, self.shop, _STRETCH) if self.unchecked > 0 else self.shop

    def compared(self, db: Database, stored: Model | None = None) -> Shop:
        """After reading the whole catalogue, and training if it has changed."""
        held, self.shop = self.shop, None  # so that the next request starts afresh if this one fails
        state = catalogue_state(db, MODEL, VERSION)
        if not (items := read_items(db)):
            raise no_products(db)
        if held and _are(held.catalogue.checksums, items):
            held.read_availability(db)
        else:
            held = Shop(db, _model_of(db, items, stored))
        self.shop, self.unchecked = held, 0
        self.state = state._replace(digest=catalogue_state(db, MODEL, VERSION).digest)
        return held

    def _after(self, db: Database, shop: Shop, stretch: int) -> Shop:
        """After comparing the next stretch of products."""
        rows = (self.place + np.arange(min(stretch, len(shop.rows)))) % len(shop.rows)
        ids = [shop.catalogue.ids[row] for row in rows]
        if not shop.holds(ids, listings := read_listings(db, ids)):
            return self.compared(db)
        available = shop.available.copy()
        available[rows] = [listings[id].available for id in ids]
        shop.available = shop.available if np.array_equal(available, shop.available) else available
        self.place, self.unchecked = self.place + len(rows), self.unchecked - len(rows)
        return shop


_copies: WeakKeyDictionary[Database, _Copy] = WeakKeyDictionary()


def last_shop(db: Database, classifier: str) -> Shop:
    """The shop as the last request left it. Follow it with `confirm`."""
    shop = _copies[db].shop if db in _copies else None
    return shop if shop and classifier in shop.catalogue.classifiers else open_shop(db, classifier)


def confirm(db: Database, classifier: str, shop: Shop, ids: list[str]) -> tuple[dict[str, Listing], Shop]:
    """The listings of these products, and the shop brought up to date. If nothing has changed, in one round trip."""
    listings, state = read_shown(db, ids, MODEL, VERSION)
    now = open_shop(db, classifier, state=state)
    if now is shop and not shop.holds(ids, listings):
        return listings, open_shop(db, classifier, thorough=True)
    if now is shop and any(shop.available[shop.rows[id]] != listings[id].available for id in ids):
        shop.read_availability(db)
    return listings, now


def open_shop(db: Database, classifier: str, thorough: bool = False, state: State | None = None) -> Shop:
    """The shop as it is now, with this classifier. A `thorough` call compares every product."""
    copy = _copies.setdefault(db, _Copy())
    with copy.turn:
        shop = copy.compared(db) if thorough else copy.checked(db, state or catalogue_state(db, MODEL, VERSION))
        if classifier not in shop.catalogue.classifiers:
            name, catalogue = f"{MODEL} {classifier}", shop.catalogue
            model = load_model(db, name, VERSION)
            if model is None or not np.array_equal(model["checksums"], catalogue.checksums):
                if not _are(catalogue.checksums, items := read_items(db)):
                    return open_shop(db, classifier, thorough=True)
                log.info("Training the classifier %s", classifier)
                model = fit_classifier(catalogue.model, items, classifier) | {"checksums": catalogue.checksums}
                _save(db, name, model)
            catalogue.add_classifier(classifier, model)
        return shop


def no_products(db: Database) -> NotReadyError:
    if count := catalogue_state(db, MODEL, VERSION).products:
        return NotReadyError(
            f"None of the {count:,} products has an id that is text. Name their key in graphrec.toml, "
            'as id = "sku" under [Product], with id_type = "integer" if it is a number.'
        )
    return NotReadyError("The database holds no products. Add a catalogue with `graphrec import PATH`.")


def _model_of(db: Database, items: list[Item], stored: Model | None = None) -> Model:
    model = stored or load_model(db, MODEL, VERSION)
    if model is None or not _are(model["checksums"], items):
        log.info("Training on %s products", f"{len(items):,}")
        _save(db, MODEL, model := fit_catalogue(items))
    return model


def _are(checksums: Array, items: list[Item]) -> bool:
    return np.array_equal(np.sort(checksums), sorted(item.checksum for item in items))


def _save(db: Database, name: str, model: Model) -> None:
    """A reader without the right to write, or one that another beat to it, still has its answer."""
    try:
        prepare(db)
        with locked(db, "catalogue training"):
            save_model(db, name, VERSION, model)
    except DatabaseError as error:
        log.warning("The catalogue's model was not stored, so it may be trained again. %s", error)
