"""A products table whose category is one column a level: category_1, category_2, or category, subcategory."""

import re
from collections.abc import Iterator

import polars as pl

from graphrec.ingest.contract import Batch, Context
from graphrec.ingest.formats import plain
from graphrec.ingest.tables import LEVEL_SEPARATOR

NAME = "products with a column for each level"
_NUMBERED = re.compile(r"(?:product)?(?:category|cat)?(?:level|lvl|l)?(?<=[a-z])(\d\d?)(?:category)?(?:name)?")
_NAMED = re.compile(r"(?:product)?((?:sub)*)category(\d?)(?:name)?")
_ABOVE = ("department", "rootcategory", "maincategory", "mastercategory", "topcategory", "parentcategory")


def recognises(titles: list[str], context: Context) -> bool:
    levels = _levels(titles)
    is_products = plain.tables_named(context.name)[:1] in ([], ["products"])
    is_free = not {"category", "products.category"} & context.options.columns.keys()
    several = len(levels) > 1 or (levels and "category" not in titles)
    return bool(several and is_products and is_free and plain.recognises([*titles, "category"], context))


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    levels = [pl.col(title).str.strip_chars().replace("", None) for title in _levels(frame.columns)]
    path = pl.concat_str(levels, separator=LEVEL_SEPARATOR, ignore_nulls=True)
    return plain.read(frame.with_columns(category=path), context)


def _levels(titles: list[str]) -> list[str]:
    """The titles of the levels, root first. Beside a column of level 1, a plain `category` is the path or the leaf."""
    numbered, named = {}, {}
    for title in titles:
        squeezed = title.replace("_", "")
        if "__" in title:
            continue
        if found := _NUMBERED.fullmatch(squeezed):
            numbered[title] = int(found[1])
        elif found := _NAMED.fullmatch(squeezed):
            named[title] = found[1].count("sub"), int(found[2] or 0)
        elif squeezed in _ABOVE:
            named[title] = -1, _ABOVE.index(squeezed)
    by_number = sorted(numbered, key=numbered.__getitem__)
    if min(numbered.values(), default=2) < 2:
        return by_number if len(by_number) > 1 or "cat" in by_number[0] else []
    # A `department` alone is as likely a column of staff.
    return [*sorted(named, key=named.__getitem__), *by_number] if named.keys() - {"department"} else []
