"""Shopify's product CSV, under its old titles and its new ones. A product's variants and images are further rows."""

from collections.abc import Iterator

import polars as pl

from graphrec.ingest.contract import Batch, Context
from graphrec.ingest.edges import first_of
from graphrec.ingest.markup import html_to_text
from graphrec.ingest.numbers import parse_numbers

NAME = "Shopify products"
_TELLING = {"body_html", "variant_price", "variant_sku", "option1_name", "vendor", "product_category", "url_handle"}
_NO_CATEGORY = r"(?i)^(uncategori[sz]ed|gid://.*|[a-z]{2}(-\d+)+|\d+)$"
"""A category may be given by its code, which says nothing without Shopify's taxonomy."""
_NO = ["false", "no", "0", "falsch", "faux", "falso"]


def recognises(titles: list[str], context: Context) -> bool:
    return bool("title" in titles and {"handle", "url_handle"} & set(titles) and _TELLING & set(titles))


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    def cell(*titles: str) -> pl.Expr:
        return first_of(frame, *titles).str.strip_chars().replace("", None)

    title, category = cell("title"), cell("product_category", "standardized_product_type", "standard_product_type")
    slug = title.str.to_lowercase().str.replace_all(r"\W+", "-").str.strip_chars("-")
    active = (cell("status").str.to_lowercase() == "active").fill_null(True)
    published = ~cell("published", "published_on_online_store").str.to_lowercase().is_in(_NO).fill_null(False)
    rows = frame.select(
        "line",
        id=pl.coalesce(cell("handle", "url_handle"), slug),
        name=title,
        description=cell("body_html", "description"),
        category=pl.coalesce(
            pl.when(~category.str.contains(_NO_CATEGORY)).then(category), cell("type", "custom_product_type")
        ),
        tags=cell("tags"),
        price=cell("variant_price", "price"),
        available=pl.when(title.is_not_null()).then(active & published),
    )
    rows = rows.with_columns(amount=parse_numbers(rows["price"]))
    products = rows.group_by("id", maintain_order=True).agg(
        pl.exclude("amount", "available").drop_nulls().first(), pl.col("amount", "available").min()
    )
    # A product's rows may run on into the next batch, whose price would replace this one's.
    cheapest: dict[str, float] = context.memory.setdefault("cheapest", {})
    titled: set[str] = context.memory.setdefault("titled", set())
    titled.update(products.drop_nulls(["id", "name"])["id"])
    orphan = pl.Series([id not in titled for id in products["id"]], dtype=pl.Boolean)
    prices = []
    for id, amount, written in products.select("id", "amount", "price").iter_rows():
        if amount is not None:
            cheapest[id] = min(amount, cheapest.get(id, amount))
        prices.append(f"{cheapest[id]:.4f}" if id in cheapest else written)
    yield (
        "products",
        products.with_columns(
            description=pl.Series([html_to_text(html) for html in products["description"]], dtype=pl.String),
            price=pl.Series(prices, dtype=pl.String),
            url="/products/" + pl.col("id"),
            problem=pl.when(orphan).then(pl.lit("no row of this Handle has a Title")),
        ),
    )
