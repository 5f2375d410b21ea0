"""Typed values as cells of text, so that every source is parsed and checked in one way."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import polars as pl

ITEM = "\x1f"
"""Ends each item of a list. An empty list is this character alone."""
_EXACT = 2**53


def titles(names: Iterable[object]) -> list[str]:
    """Titles as formats see them: "Body (HTML)" is `body_html`. A second `id` is `id__2`."""
    seen = {"line": 1}
    result = []
    for name in names:
        title = "_".join(re.findall(r"[^\W_]+", str(name or "").lower()))
        seen[title] = seen.get(title, 0) + 1
        result.append(title if seen[title] == 1 and title else f"{title}__{seen[title]}")
    return result


def cell(value: Any) -> str | None:
    if value is None or type(value) is str:
        return value
    if isinstance(value, float):  # a large one has lost digits, and its exponent tells values.py so
        return None if value != value else str(int(value)) if value.is_integer() and abs(value) < _EXACT else str(value)
    if isinstance(value, list | tuple | set):
        return ITEM.join(cell(item) or "" for item in value) + ITEM
    return json.dumps(value, default=str) if isinstance(value, dict) else str(value)


def column(name: str, values: Iterable[Any]) -> pl.Series:
    cells = [cell(value) for value in values]
    try:
        return pl.Series(name, cells, pl.String)
    except UnicodeEncodeError:  # half of an emoji, left by a tool that cut the text
        return pl.Series(name, [text and re.sub("[\ud800-\udfff]", "\ufffd", text) for text in cells], pl.String)


def from_records(records: Sequence[Mapping[str, Any]], names: Iterable[str]) -> pl.DataFrame:
    return pl.DataFrame([column(name, [record.get(name) for record in records]) for name in names])


def as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """A struct becomes one column for each field, named `parent.field`."""
    return pl.DataFrame([text for series in frame for text in _texts(series)])


def _texts(series: pl.Series) -> Iterator[pl.Series]:
    kind = series.dtype
    if isinstance(kind, pl.Struct):
        for field in series.struct.unnest():
            yield from _texts(field.alias(f"{series.name}.{field.name}"))
    elif isinstance(kind, pl.Datetime):
        yield series.dt.convert_time_zone("UTC").dt.to_string("%Y-%m-%dT%H:%M:%S%.3fZ")
    elif kind == pl.List(pl.String):
        yield series.list.join(ITEM) + ITEM
    elif kind.is_integer() or kind in (pl.String, pl.Boolean, pl.Null, pl.Categorical, pl.Enum, pl.Date):
        yield series.cast(pl.String)
    elif kind == pl.Binary:
        yield column(series.name, ((value and value.decode(errors="replace")) or None for value in series))
    else:
        yield column(series.name, series.to_list())
