"""Reading the catalogue, whoever wrote it."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from math import isfinite
from typing import Any, NamedTuple

from graphrec.products.catalogue import Item
from graphrec.products.taxonomy import steps
from graphrec.results.products import Product
from graphrec.store.database import Database, Row

_PAGE = 10_000


class Listing(NamedTuple):
    item: Item
    available: bool
    price: float | None
    url: str | None

    @property
    def product(self) -> Product:
        price = self.price if self.price is None or isfinite(self.price) else None
        return Product(self.item.id, self.item.name or None, price, self.url)


class State(NamedTuple):
    """What can be learnt about the catalogue in constant time."""

    products: int
    categories: int
    links: int
    digest: str | None
    bookmarks: frozenset[str]
    """These stay the same for as long as nothing at all is written to the database."""

    @property
    def counts(self) -> tuple[int, ...]:
        return self.products, self.categories, self.links


def catalogue_state(db: Database, name: str, version: int) -> State:
    return _state(db, db.one("products/state", name=name, version=version))


def read_shown(db: Database, ids: Sequence[str], name: str, version: int) -> tuple[dict[str, Listing], State]:
    """A few listings, and the state."""
    row = db.one("products/shown", ids=ids, name=name, version=version)
    return _listings(row.pop("rows")), _state(db, row)


def product_ids(db: Database, unavailable: bool = False) -> list[str]:
    return sorted(set(db.one("products/ids", unavailable=unavailable)["ids"]))


def read_listings(db: Database, ids: Sequence[str]) -> dict[str, Listing]:
    """The products that exist among these."""
    pages = (db.one("products/by_id", ids=ids[start : start + _PAGE]) for start in range(0, len(ids), _PAGE))
    return _listings(row for page in pages for row in page["rows"])


def read_items(db: Database) -> list[Item]:
    return [listing.item for listing in read_listings(db, product_ids(db)).values()]


def _state(db: Database, row: Row) -> State:
    return State(**row, bookmarks=frozenset(db.driver.execute_query_bookmark_manager.get_bookmarks()))


def _listings(rows: Iterable[list[Any]]) -> dict[str, Listing]:
    """Of several products with one id, the same one is taken each time."""
    listings: dict[str, Listing] = {}
    for listing in starmap(_listing, rows):
        if (id := listing.item.id) not in listings or listing.item < listings[id].item:
            listings[id] = listing
    return listings


def _listing(
    id: str, name: str | None, description: str | None, tags: object, paths: list[str], *offer: Any
) -> Listing:
    category = max(paths, key=lambda path: (len(steps(path)), path), default="")
    return Listing(Item.of(id, name, description, tags, category), *offer)
