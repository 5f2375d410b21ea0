"""A table of first names in the format of the US Social Security Administration."""

import os
from collections import Counter

import polars as pl

from graphrec.errors import InputError
from graphrec.ingest.side_tables import read_side_table
from graphrec.interests.spellings import fold

_LAYOUTS = (
    ("column_1", "column_2", "column_3"),
    *(("name", sex, count) for sex in ("sex", "gender") for count in ("count", "number", "n", "births")),
    ("name", "female", "male"),
)
_WANTED = "a name, F or M, and a count, such as Emma,F,20355"


def read_first_names(path: str | os.PathLike[str]) -> dict[str, str]:
    """The gender that most bearers of each name have, from one year's file, or a folder or zip of them."""
    leads = [_leads(name, batch) for name, batch in read_side_table(path, lambda it: bool(_layout(it)), _WANTED)]
    totals: Counter[str] = Counter()
    for name, lead in pl.concat(leads).group_by("name").sum().iter_rows():
        totals[fold(name).strip(".")] += lead
    return {name: "female" if lead > 0 else "male" for name, lead in sorted(totals.items()) if lead}


def _layout(titles: list[str]) -> tuple[str, ...]:
    return next((layout for layout in _LAYOUTS if set(layout) <= set(titles)), ())


def _leads(path: str, batch: pl.DataFrame) -> pl.DataFrame:
    """By how many the girls outnumber the boys in each row."""
    name, second, third = _layout(batch.columns)

    def number(column: str) -> pl.Expr:
        grouped = pl.col(column).str.replace(r"\.0{1,2}$", "").str.replace_all(r"[,.'\s](\d{3})", "${1}")
        return grouped.cast(pl.Int64, strict=False)

    sign = pl.col(second).str.to_lowercase().replace_strict({"f": 1, "female": 1, "m": -1, "male": -1}, default=None)
    lead = number(second) - number(third) if second == "female" else sign * number(third)
    leads = batch.select("line", name=name, lead=lead)
    if (bad := leads.filter(pl.any_horizontal(pl.all().is_null()))).height:
        raise InputError(f"{path}, line {bad['line'][0]}, is not {_WANTED}. Correct or remove it.")
    return leads.drop("line")
