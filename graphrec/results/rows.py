"""A list of results that is also a table."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, fields, is_dataclass
from html import escape
from typing import TYPE_CHECKING, Any

lazy import pandas as pd
lazy import polars as pl

from graphrec.errors import InputError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_SHOWN_ROWS, _SHOWN_ITEMS = 100, 10


class Rows[T: DataclassInstance](list[T]):
    """Results, best first. `notes` holds what a reader should know about the list as a whole."""

    def __init__(self, rows: Iterable[T] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.notes = tuple(notes)

    def to_dicts(self) -> list[dict[str, Any]]:
        """One flat dict a row: `user.handle` becomes `user_handle`."""
        return [{name: _plain(value) for name, value in _flatten(row)} for row in self]

    def to_polars(self) -> pl.DataFrame:
        return pl.DataFrame(self.to_dicts(), infer_schema_length=None)

    def to_pandas(self) -> pd.DataFrame:
        try:
            return pd.DataFrame(self.to_dicts())
        except ImportError as error:
            raise InputError("to_pandas needs pandas. Install graphrec with its `pandas` extra.") from error

    def _repr_html_(self) -> str:
        rows = [dict(_flatten(row)) for row in self[:_SHOWN_ROWS]]
        columns = list(dict.fromkeys(column for row in rows for column in row))
        head = "".join(f"<th>{escape(column)}</th>" for column in columns)
        body = "".join(
            "<tr>" + "".join(f"<td>{escape(_brief(row.get(column)))}</td>" for column in columns) + "</tr>"
            for row in rows
        )
        extent = [] if 0 < len(self) == len(rows) else [f"{len(rows)} of {len(self):,} rows." if rows else "No rows."]
        notes = "".join(f"<p>{escape(note)}</p>" for note in (*extent, *self.notes))
        # The two classes keep a notebook from typesetting a tweet's dollar signs as mathematics.
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}{notes}</div>'


def cell(value: object) -> str:
    """A value as people read it in a table."""
    if isinstance(value, list | tuple):
        return "; ".join(map(cell, value))
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else str(value)


def _brief(value: object) -> str:
    if isinstance(value, list | tuple) and len(value) > _SHOWN_ITEMS:
        return f"{cell(value[:_SHOWN_ITEMS])} and {len(value) - _SHOWN_ITEMS:,} more"
    return cell(value)


def _flatten(record: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    named = record if isinstance(record, Mapping) else {it.name: getattr(record, it.name) for it in fields(record)}
    for name, value in named.items():
        if isinstance(value, Mapping) or is_dataclass(value):
            yield from _flatten(value, f"{prefix}{name}_")
        else:
            yield f"{prefix}{name}", value


def _plain(value: Any) -> Any:
    """Lists and dicts in place of tuples and dataclasses, as data frames want them."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
