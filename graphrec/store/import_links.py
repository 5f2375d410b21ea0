"""Writing imported relationships: only those that are missing are created."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from graphrec.errors import DatabaseError
from graphrec.store.import_writer import BATCH, Step, Writer, chunks, held_by


@dataclass(frozen=True)
class Link:
    source: str
    target: str
    values: tuple[str, ...] = ()
    """In the order in which links/stored returns them."""

    @property
    def attached(self) -> bool:
        """Part of what its source is, as a tweet's hashtags are. A new set replaces the old, whoever imported that."""
        return self.source != "users"


LINKS = {
    "follows": Link("users", "users", ("weight", "record", "created_at")),
    "blocks": Link("users", "users", ("record",)),
    "mutes": Link("users", "users"),
    "interactions": Link("users", "users", ("kind", "count")),
    "retweets": Link("users", "posts", ("record", "created_at")),
    "likes": Link("users", "posts", ("record", "created_at")),
    "pages": Link("users", "pages"),
    "interests": Link("users", "interests"),
    "ratings": Link("users", "products", ("rating",)),
    "authors": Link("posts", "users"),
    "tags": Link("posts", "hashtags"),
    "mentions": Link("posts", "users"),
    "replies": Link("posts", "posts"),
    "quotes": Link("posts", "posts"),
    "shelves": Link("products", "categories"),
    "branches": Link("categories", "categories"),
}
BORN_WITH = ("authors", "mentions", "tags")
"""Created along with a new tweet, these cost far less than added to a stored one."""
_SOURCES_A_RECORD = 50


@dataclass(slots=True)
class Stored:
    source: str
    target: str
    key: str
    holders: list[str]
    values: dict[str, Any]

    @property
    def identity(self) -> tuple[str, str, str | None]:
        kind = self.values.get("kind")
        return self.source, self.target, None if kind is None else str(kind)


def write_links(writer: Writer, name: str, links: pl.DataFrame, erase: Sequence[str] = ()) -> None:
    """`links` has distinct rows of `source`, `target`, values and `fresh`, which says that the source has none stored.

    Rows of one source stand together. For an attached kind, a null target says that the source has none.
    """
    link = LINKS[name]

    def write(step: Step, batch: pl.DataFrame) -> None:
        unsure = batch if step.attempts > 1 else batch.filter(~pl.col("fresh"))
        targets = None if link.attached else unsure["target"].unique().to_list()
        stored = _stored(step, name, unsure["source"].unique(maintain_order=True).to_list(), targets)
        batch = batch.drop_nulls("target")
        changes: list[dict[str, Any]] = []
        stale: list[str] = []
        if stored:
            batch, changes, stale = _compare(step, link, batch, stored, erase)
        if len(batch):
            _create(step, name, batch)
        _apply(step, name, changes, stale)
        step.counts.update({(name, "added"): len(batch), (name, "changed"): len(changes)})

    writer.each(write, _batches(links, split=not link.attached))


def _compare(
    step: Step, link: Link, batch: pl.DataFrame, stored: list[Stored], erase: Sequence[str]
) -> tuple[pl.DataFrame, list[dict[str, Any]], list[str]]:
    """The rows to create, the relationships to update, and those to delete."""
    kinds = batch["kind"] if "kind" in link.values else [None] * len(batch)
    rows = {key: row for row, key in enumerate(zip(batch["source"], batch["target"], kinds, strict=True))}
    given = {name: batch[name].to_list() for name in link.values if name in erase or batch[name].count()}
    missing, changes, stale = np.ones(len(batch), bool), [], []
    for old in stored:
        row, ours = rows.get(old.identity), step.is_ours(old.holders)
        if row is None:
            stale += [old.key] if ours and link.attached else []
            continue
        missing[row] = False
        new = {name: column[row] for name, column in given.items() if column[row] is not None or name in erase}
        if str(new.get("record") or "~") < str(old.values.get("record") or ""):
            continue  # a replay of the follow before the present one
        joins = not link.attached and step.source not in old.holders
        if ours and (joins or not new.items() <= old.values.items()):
            holders = [*old.holders, step.source] if joins else old.holders
            changes.append({"key": old.key, **old.values, **new, **held_by(holders)})
    return batch.filter(missing), changes, stale


def _create(step: Step, name: str, batch: pl.DataFrame) -> None:
    link = LINKS[name]
    sources, targets = (batch[end].unique().sort() for end in ("source", "target"))
    new = {value: batch[value].to_list() for value in link.values if batch[value].count()}
    new |= {end: (batch[end].rank("dense") - 1).to_list() for end in ("source", "target")}
    _write_between(
        step,
        "links/create",
        sources={link.source: sources.to_list()},
        targets={link.target: targets.to_list()},
        count=len(sources) + len(targets),
        rows={name: list(range(len(batch)))},
        new=new,
    )


def targets_of(name: str) -> str:
    """The column in which a post lists the ends of its relationships of this kind."""
    return f"{name} targets"


def create_linked_posts(step: Step, values: dict[str, list[Any]], posts: pl.DataFrame) -> None:
    ends = {name: posts[targets_of(name)].explode(empty_as_null=False) for name in BORN_WITH}
    users, hashtags = pl.concat([ends["authors"], ends["mentions"]]).unique().sort(), ends["tags"].unique().sort()
    links = {}
    for name, targets in ends.items():
        row = np.repeat(np.arange(len(posts)), posts[targets_of(name)].list.len().to_numpy())
        links[name] = [row.tolist(), (hashtags if name == "tags" else users).search_sorted(targets).to_list()]
        step.counts[name, "added"] += len(targets)
    nodes = {"users": users.to_list(), "hashtags": hashtags.to_list()}
    _write_between(step, "posts/create_linked", new=values, links=links, nodes=nodes)
    step.queue()


def _write_between(step: Step, query: str, **parameters: Any) -> None:
    if step.write(query, **parameters) == []:
        raise DatabaseError("Something deleted nodes that this import had just found. Run the import again.")


def _apply(step: Step, name: str, changes: list[dict[str, Any]], stale: list[str]) -> None:
    step.queue()
    if changes:
        step.write("links/update", rows=changes)
    if stale:
        step.write("links/delete", keys=stale)
    step.counts[name, "removed"] += len(stale)


def _stored(step: Step, name: str, sources: Sequence[str], targets: list[str] | None = None) -> list[Stored]:
    if not sources:
        return []
    values, pages = LINKS[name].values, [{name: page} for page in chunks(sources, _SOURCES_A_RECORD)]
    return [
        Stored(row[0], row[1], row[2], row[3], dict(zip(values, row[4:], strict=True)))
        for record in step.read("links/stored", asked={"pages": pages, "targets": targets})
        for row in record["rows"]
        if isinstance(row[1], str)
    ]


def _batches(links: pl.DataFrame, split: bool) -> Iterator[pl.DataFrame]:
    """An attached kind is compared source by source, so a source's rows stay in one batch."""
    ends = links["source"].rle().struct.field("len").cum_sum().to_numpy()
    start = 0
    while start < len(links):
        end = min(start + BATCH, len(links))
        end = end if split else int(ends[np.searchsorted(ends, end)])
        yield links.slice(start, end - start)
        start = end


def remove_links(
    writer: Writer, name: str, sources: Sequence[str], choose: Callable[[list[Stored]], list[Stored]], *, release: bool
) -> None:
    """Delete the chosen ones of these sources' imported relationships.

    With `release`, only this source lets go of them, and those that another source also gave stay.
    """

    def remove(step: Step, batch: Sequence[str]) -> bool:
        ours = [old for old in _stored(step, name, batch) if step.is_ours(old.holders)]
        chosen = choose([old for old in ours if step.source in old.holders or not release])
        changes, stale = [], []
        for old in chosen if writer.dry else chosen[:BATCH]:
            if release and (others := [holder for holder in old.holders if holder != step.source]):
                changes.append({"key": old.key, **old.values, **held_by(others)})
            else:
                stale.append(old.key)
        _apply(step, name, changes, stale)
        return len(chosen) > len(changes) + len(stale)

    batches = chunks(sources, 500)
    while batches:
        batches = [batch for batch, more in zip(batches, writer.each(remove, batches), strict=True) if more]
