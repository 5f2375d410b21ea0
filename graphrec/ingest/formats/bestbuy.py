"""Best Buy's products: its open data set, and the answers of its Products API."""

from collections.abc import Iterator

from graphrec.ingest.contract import Context, Record, Row
from graphrec.ingest.markup import html_to_text
from graphrec.ingest.tables import LEVEL_SEPARATOR

NAME = "Best Buy products"


def recognises(record: Record) -> bool:
    product = _products(record)[0]
    path = product.get("categoryPath", product.get("category"))
    return "sku" in product and isinstance(path, list) and (isinstance(path[0], dict) if path else "upc" in product)


def read(record: Record, context: Context) -> Iterator[Row]:
    for product in _products(record):
        path = [step["name"] for step in product.get("categoryPath") or product.get("category") or () if step["name"]]
        texts = (product.get(key) for key in ("description", "longDescription", "shortDescription"))
        row = {
            "id": product["sku"],
            "name": html_to_text(product.get("name")),
            "description": html_to_text(next(filter(None, texts), None)),
            "category": LEVEL_SEPARATOR.join(path[1:] if path[:1] == ["Best Buy"] else path),
            "price": product.get("salePrice", product.get("price")),
            "url": product.get("url"),
            "available": product.get("active"),
        }
        yield "products", row


def _products(record: Record) -> list[Record]:
    """A page of the API holds several."""
    return list(record["products"]) if "sku" not in record and "products" in record else [record]
