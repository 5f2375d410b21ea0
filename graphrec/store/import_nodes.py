"""Writing imported nodes: creating the new ones, and updating those that an import wrote and that differ."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from graphrec.store.import_links import BORN_WITH, create_linked_posts, targets_of
from graphrec.store.import_writer import BATCH, Step, Writer, chunks, held_by

VALUES = {
    "users": (
        *("handle", "handle_key", "name", "bio", "location", "language", "gender"),
        *("discoverable", "stub", "revision"),
    ),
    "posts": ("text", "language", "conversation", "record", "revision", "created_at"),
    "products": ("name", "description", "tags", "price", "url", "available"),
    "pages": ("name", "category"),
}
"""Each kind's properties, in the order in which its `stored` query returns them. Other kinds have only a name."""
_BATCH_BYTES = 4_000_000


@dataclass
class Written:
    created: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    """Others wrote these, so they were left as they are."""
    outdated: list[str] = field(default_factory=list)
    """The database holds a later text for these."""


def write_nodes(
    writer: Writer, kind: str, nodes: pl.DataFrame, *, listed: bool = True, erase: Collection[str] = ()
) -> Written:
    """A null replaces a stored value only in the columns `erase`. A source becomes a holder of what it has `listed`.

    Posts that come with `targets_of` columns are known to be new, and are created with those relationships.
    """
    links = [name for name in BORN_WITH if targets_of(name) in nodes.columns]
    nodes = nodes.select("id", *(name for name in VALUES[kind] if name in nodes.columns), *map(targets_of, links))

    def write(step: Step, batch: pl.DataFrame) -> Written:
        stored = {} if links and step.attempts == 1 else _stored(step, kind, batch["id"].to_list())
        known = batch["id"].is_in(list(stored)) if stored else pl.repeat(False, len(batch), eager=True)
        written, changes = Written(), []
        for new in batch.filter(known).iter_rows(named=True):
            holders, old = stored[new["id"]]
            if not holders:
                written.foreign.append(new["id"])
                continue
            values = _merged(new, old, erase)
            if new.get("text") not in (None, values.get("text")):
                written.outdated.append(new["id"])
            joins = listed and step.source not in holders
            if values != old or joins:
                changes.append({"id": new["id"], **values, **held_by([*holders, step.source] if joins else holders)})
        if changes:
            step.write(f"{kind}/update", rows=changes)
            written.changed = [change["id"] for change in changes]
        if len(fresh := batch.filter(~known)):
            if "revision" in fresh.columns:
                fresh = fresh.with_columns(pl.when(pl.col("revision") > 0).then("revision"))
            own = fresh.drop(map(targets_of, links))
            columns = {column.name: column.to_list() for column in own if column.count()}
            if links:
                create_linked_posts(step, columns, fresh)
            else:
                step.write(f"{kind}/create", new=columns)
            written.created = fresh["id"].to_list()
        return written

    results = writer.each(write, _batches(nodes))
    return Written(*([id for result in results for id in getattr(result, name)] for name in vars(Written())))


def _stored(step: Step, kind: str, ids: Sequence[str]) -> dict[str, tuple[list[str], dict[str, Any]]]:
    """Holders and values by id. A node that no import wrote has neither."""
    (found,) = step.read(f"{kind}/stored", ids=ids)
    return {
        row[0]: (row[1] if row[1:] else [], dict(zip(VALUES[kind], row[2:], strict=False))) for row in found["rows"]
    }


def _merged(new: dict[str, Any], old: dict[str, Any], erase: Collection[str]) -> dict[str, Any]:
    """An earlier revision only fills gaps."""
    revision, latest = new.get("revision"), old.get("revision") or 0
    if revision is not None and revision < latest:
        values = {name: new.get(name) if value is None else value for name, value in old.items()}
    else:
        values = {name: old[name] if new.get(name) is None and name not in erase else new.get(name) for name in old}
    if "revision" in old:
        values["revision"] = max(revision or 0, latest) or None
    if "stub" in old:
        values["stub"] = old["stub"] and new.get("stub")
    return values


def _batches(nodes: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """A node, and each relationship that is created with it, weighs as much as a BATCH-th of the bytes."""
    size = nodes.select(pl.sum_horizontal(pl.col(pl.String).str.len_bytes().cast(pl.Int64))).to_series()
    records = 1 + sum(nodes[name].list.len().cast(pl.Int64) for name in map(targets_of, BORN_WITH) if name in nodes)
    start = 0
    for length in ((size + records * (_BATCH_BYTES // BATCH)).cum_sum() // _BATCH_BYTES).rle().struct.field("len"):
        yield nodes.slice(start, length)
        start += length


def write_names(writer: Writer, kind: str, names: Sequence[str]) -> None:
    """Hashtags, interests or category paths."""
    writer.each(lambda step, batch: step.write("nodes/name", names={kind: batch}), chunks(names))


def release_nodes(writer: Writer, kind: str, ids: Sequence[str]) -> list[str]:
    """Leave to other sources the nodes that they hold too. Returns the ids that this source alone holds."""

    def release(step: Step, batch: Sequence[str]) -> list[str]:
        held = {id: node for id, node in _stored(step, kind, batch).items() if step.source in node[0]}
        if changes := [
            {"id": id, **values, **held_by([name for name in holders if name != step.source])}
            for id, (holders, values) in held.items()
            if len(holders) > 1
        ]:
            step.write(f"{kind}/update", rows=changes)
        return [id for id, (holders, _) in held.items() if len(holders) == 1]

    return [id for alone in writer.each(release, chunks(ids, BATCH // 4)) for id in alone]


def blank_nodes(writer: Writer, kind: str, ids: Sequence[str]) -> int:
    """Erase what imports said of these nodes. One that must stay is never suggested. Returns how many said anything."""
    blank = dict.fromkeys(VALUES[kind]) | {"users": {"discoverable": False}, "products": {"available": False}}.get(
        kind, {}
    )

    def erase(step: Step, batch: Sequence[str]) -> int:
        stored = _stored(step, kind, batch).items()
        changes = [{"id": id, **blank, **held_by(holders)} for id, (holders, old) in stored if holders and old != blank]
        if changes:
            step.write(f"{kind}/update", rows=changes)
        return len(changes)

    return sum(writer.each(erase, chunks(ids, BATCH // 4)))


def detach_nodes(writer: Writer, kind: str, ids: Sequence[str]) -> None:
    """Delete the relationships that graphrec imported or derived."""
    for batch in chunks(ids):
        writer.drain("nodes/detach", nodes={kind: batch})


def unneeded_nodes(writer: Writer, kind: str, ids: Sequence[str]) -> list[str]:
    """The imported nodes that have no relationships but derived ones."""
    found = writer.each(lambda step, batch: step.read("nodes/unneeded", nodes={kind: batch}), chunks(ids))
    return [id for (row,) in found for id in row["ids"]]


def delete_nodes(writer: Writer, kind: str, ids: Sequence[str]) -> None:
    """Delete the imported nodes that nothing but derived relationships needs."""
    ids = unneeded_nodes(writer, kind, ids)
    detach_nodes(writer, kind, ids)
    writer.each(lambda step, batch: step.write("nodes/delete", nodes={kind: batch}), chunks(ids, BATCH // 4))
