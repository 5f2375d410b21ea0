"""A list of results that is also a table."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from html import escape
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


class Rows(list[T]):
    """Results, best first. `notes` holds what a reader should know about the list as a whole."""

    def __init__(self, rows: Iterable[T] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.notes = tuple(notes)

    def to_dicts(self) -> list[dict[str, Any]]:
        """One flat dict a row: `user.handle` becomes `user_handle`."""
        return [dict(_flatten(asdict(row))) for row in self]

    def to_polars(self) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(self.to_dicts(), infer_schema_length=None)

    def to_pandas(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.to_dicts())

    def _repr_html_(self) -> str:
        rows = self.to_dicts()
        columns = list(dict.fromkeys(column for row in rows for column in row))
        head = "".join(f"<th>{escape(column)}</th>" for column in columns)
        body = "".join(
            "<tr>" + "".join(f"<td>{escape(cell(row.get(column)))}</td>" for column in columns) + "</tr>"
            for row in rows
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        # The two classes keep a notebook from typesetting a tweet's dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore"><table><tr>{head}</tr>{body}</table>{notes}</div>'


def cell(value: object) -> str:
    """A value as people read it in a table."""
    if isinstance(value, list | tuple):
        return "; ".join(map(cell, value))
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else str(value)


def _flatten(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{name}_")
        else:
            yield prefix + name, list(value) if isinstance(value, tuple) else value
