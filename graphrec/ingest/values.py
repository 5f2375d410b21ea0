"""Parsing and checking the cells of a table, whichever format they came from."""

from collections.abc import Iterator

import polars as pl

from graphrec.ingest import limits
from graphrec.ingest.cells import ITEM
from graphrec.ingest.numbers import parse_numbers
from graphrec.ingest.tables import DELETIONS, TABLES, TYPES, Kind
from graphrec.ingest.times import Times
from graphrec.interests.declared import split_interests

_NOTHING = ["", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "nil", "\\n", "-", "–", "—"]
"""How tools write an empty cell. In a key, a name or a text these are values: "NA" and "null" are handles."""
_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "1", "1.0", "on", "x", "wahr", "vrai", "verdadero"], True) | (
    dict.fromkeys(["false", "f", "no", "n", "0", "0.0", "off", "falsch", "faux", "falso"], False)
)
_ROUNDED = r"^(?:\d[.,]\d+[eE]\+?\d+|\d[eE]\+\d+|\d{16,}\.0)$"
_INDEXED = ("handle", "interest", "category", "kind")
_EXPECTED: dict[Kind, str] = {
    "time": "is not a date. Write it as 2024-01-31 or 2024-01-31T18:30:00Z",
    "number": "is not one clear number. Write it as 1234.5",
    "count": "is not a whole number",
    "flag": "is neither true nor false",
}


def parse(name: str, cells: pl.DataFrame, times: Times, *, strict_times: bool) -> tuple[pl.DataFrame, pl.Series]:
    """The table's columns that `cells` has, typed, and each row's first problem or null."""
    table = TABLES[name]
    columns, problems = [], [cells["problem"]] if "problem" in cells.columns else []
    for column, kind in table.columns.items():
        if column not in cells.columns and column not in table.key:
            continue
        text = cells.get_column(column, default=pl.repeat(None, len(cells), dtype=pl.String, eager=True)).alias(column)
        text = _blank_as_null(text, kind, column in table.key)
        value = _parse(text, kind, times) if text.count() else text.cast(TYPES[kind])
        columns.append(value.alias(column))
        if column in table.key:
            problems.append(_where(value.is_null(), pl.lit(f"{column} is empty")))
        if kind != "time" or strict_times:
            problems += _problems(name, text, value, kind)
    return pl.DataFrame(columns), pl.select(pl.coalesce(problems)).to_series()


def _blank_as_null(text: pl.Series, kind: Kind, is_key: bool) -> pl.Series:
    if kind in ("list", "accounts"):
        return text.replace("", None)
    text = text.str.strip_chars().str.strip_chars(f"\0\ufeff\u200b{ITEM}").replace("", None)
    if kind in ("account", "text") or is_key:
        return text
    return pl.select(pl.when(~text.str.to_lowercase().is_in(_NOTHING)).then(text)).to_series().alias(text.name)


def _parse(text: pl.Series, kind: Kind, times: Times) -> pl.Series:
    if kind in ("id", "account"):
        return _ids(text, kind)
    if kind == "time":
        return times.parse(text)
    if kind in ("number", "count"):
        return parse_numbers(text, whole=kind == "count")
    if kind == "flag":
        return text.str.to_lowercase().replace_strict(_FLAGS, default=None, return_dtype=pl.Boolean)
    if kind == "text":
        return text.str.replace_all(r"\r\n?", "\n")
    return _items(text)


def _ids(text: pl.Series, kind: Kind) -> pl.Series:
    """Ids stay as given, but for the ="007" that guards one in a spreadsheet and the 12.0 of a column of floats."""
    if text.str.starts_with('="').any():
        text = text.str.replace(r'^="(.+)"$', "${1}")
    if text.str.contains(r"^\d{1,15}\.0$").all():
        text = text.str.strip_suffix(".0")
    if kind == "account" and (named := text.str.starts_with("@")).any():
        text = text.str.to_lowercase().zip_with(named.fill_null(False), text).replace("@", None)
    return text


def _items(text: pl.Series) -> pl.Series:
    """A list, or one cell that holds it: a JSON or Python list, or items with commas, semicolons or bars between."""
    cell = pl.col(text.name)
    unquoted = cell.str.replace_all(r"""^\s*\[\s*["']?|["']?\s*\]\s*$|["']\s*,\s*["']""", ",")
    typed = pl.when(cell.str.contains(r"^\s*\[.*\]\s*$")).then(unquoted).otherwise(cell)
    if text.name == "interests":
        split = split_interests(typed)
    else:
        split = typed.str.replace_all(r"[,;|\n]" if text.name == "tags" else r"[,;|\s]", ITEM).str.split(ITEM)
    items = pl.when(cell.str.contains(ITEM, literal=True)).then(cell.str.split(ITEM)).otherwise(split)
    items = items.list.eval(pl.element().str.strip_chars())
    kept = items.list.filter(pl.element().str.len_chars().is_between(1, limits.ID_LENGTH))
    return text.to_frame().select(kept).to_series()


def _problems(table: str, text: pl.Series, value: pl.Series, kind: Kind) -> Iterator[pl.Series]:
    def about(wrong: pl.Series, why: str) -> Iterator[pl.Series]:
        if wrong.any():
            yield _where(wrong, pl.lit(f"{text.name} '") + pl.lit(text.str.head(40)) + pl.lit(f"' {why}"))

    is_id = kind in ("id", "account")
    longest = limits.ID_LENGTH if is_id or text.name in _INDEXED else limits.TEXT_LENGTH
    yield from about(text.str.len_chars() > longest, f"is longer than the limit of {longest:,} characters")
    if is_id:
        yield from about(
            text.str.contains(_ROUNDED),
            "was rounded, as spreadsheets do to long numbers, so the id is lost. Export the column again as text",
        )
    elif kind in _EXPECTED:
        yield from about(text.is_not_null() & value.is_null(), _EXPECTED[kind])
    elif (table, text.name) == ("deletions", "kind"):
        yield from about(~text.is_in(DELETIONS), f"is not one of {', '.join(DELETIONS)}")


def _where(wrong: pl.Series, message: pl.Expr) -> pl.Series:
    return pl.select(pl.when(wrong).then(message)).to_series()
