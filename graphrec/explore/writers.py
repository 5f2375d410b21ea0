"""Writing a table of results as CSV, Parquet or GraphML."""

from collections.abc import Iterator
from typing import BinaryIO

import polars as pl

ACCOUNT_COLUMNS = "user", "other"
_FORMULA = r"""((?:^|[;\t\r\n])[\s"]*)([=+\-@＝＋－＠])"""
"""Where a spreadsheet could see a formula begin. Many split cells at a semicolon or tab, heedless of quotes."""
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_XML_TYPES = {pl.String: "string", pl.Float64: "double", pl.Int64: "long", pl.Boolean: "boolean"}


def write_csv(table: pl.DataFrame, file: BinaryIO) -> None:
    """An apostrophe goes before anything that a spreadsheet could run. Whole numbers stay as they are."""
    text = pl.col(pl.String)
    guarded = text.str.replace_all(_FORMULA, "${1}'${2}").str.replace(r"^([\t\r])", "'${1}")
    table.with_columns(pl.when(text.str.contains(r"^-[0-9]+$")).then(text).otherwise(guarded)).write_csv(file)


def write_graphml(table: pl.DataFrame, accounts: pl.DataFrame, file: BinaryIO) -> None:
    """Each row is an edge from its first column to its second. `accounts` has id, handle, name and community."""
    ends = table.columns[:2]
    table = table.drop_nulls(ends).with_columns(pl.col(ends).cast(pl.String))
    named = [column for column in ("label", "name") if column in table.columns]
    nodes = []
    for end in ends:
        distinct = table.unique(end, keep="first", maintain_order=True)
        if end in ACCOUNT_COLUMNS:
            found = distinct.select(id=end).join(accounts, on="id", how="left", maintain_order="left")
            nodes.append(found.with_columns(kind=pl.lit("account"), label=pl.coalesce("@" + pl.col("handle"), "id")))
        else:
            label = pl.coalesce(*named * (end == ends[1]), end)
            nodes.append(distinct.select(id=_node_id(end), kind=pl.lit(end), label=label))
    node_table = pl.concat(nodes, how="diagonal").unique("id", keep="first", maintain_order=True)
    # Gephi would draw an edge's `label` on the edge; it describes the target.
    edges = table.select(
        _node_id(ends[0]).alias("@source"), _node_id(ends[1]).alias("@target"), pl.exclude(*ends, "label")
    )
    for part in _graphml(node_table, edges):
        file.write(f"{part}\n".encode())


def _node_id(column: str) -> pl.Expr:
    return pl.col(column) if column in ACCOUNT_COLUMNS else f"{column}:" + pl.col(column)


def _graphml(nodes: pl.DataFrame, edges: pl.DataFrame) -> Iterator[str]:
    parts = ("node", nodes, ["id"]), ("edge", edges, ["@source", "@target"])
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for tag, table, keys in parts:
        for name, kind in table.drop(keys).schema.items():
            yield f'<key id="{_key(tag, name)}" for="{tag}" attr.name="{name}" attr.type="{_XML_TYPES[type(kind)]}"/>'
    yield '<graph edgedefault="directed">'
    for tag, table, keys in parts:
        attributes = (f' {key.lstrip("@")}="' + _escaped(key) + '"' for key in keys)
        values = (f'<data key="{_key(tag, name)}">' + _escaped(name) + "</data>" for name in table.drop(keys).columns)
        line = pl.concat_str(
            pl.lit(f"<{tag}"), *attributes, pl.lit(">"), *values, pl.lit(f"</{tag}>"), ignore_nulls=True
        )
        for rows in table.iter_slices(100_000):
            yield rows.select(line.str.join("\n")).item()
    yield "</graph>\n</graphml>"


def _key(tag: str, name: str) -> str:
    """Gephi knows a node's label and an edge's weight by these keys."""
    return name if (tag, name) in (("node", "label"), ("edge", "weight")) else f"{tag}_{name}"


def _escaped(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.String).str.replace_all(_NOT_XML, "\ufffd").str.replace_many(_ENTITIES)
