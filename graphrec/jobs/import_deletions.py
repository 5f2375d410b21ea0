"""What an import must take out or keep out: a stream's deletions, earlier ones, and forgotten accounts."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from graphrec.ingest.intake import Reading
from graphrec.ingest.tables import TABLES
from graphrec.store.forgotten import forgotten
from graphrec.store.import_deleted import Tombstones
from graphrec.store.import_links import remove_links
from graphrec.store.import_nodes import blank_nodes, delete_nodes, detach_nodes
from graphrec.store.import_writer import Writer, chunks

_RECORDS_A_SCAN = 100_000


class Deletions:
    """A deletion wins wherever it stands in a stream, because ids are never used again."""

    def __init__(self, writer: Writer, reading: Reading) -> None:
        self._writer, self._reading, self._graves = writer, reading, Tombstones(writer)
        self._named: dict[str, list[str]] = defaultdict(list)
        for (kind,), rows in reading.table("deletions").unique().group_by("kind"):
            self._named[kind] = rows["id"].sort().to_list()
        self._named["retweets"] += self._named["posts"]  # to Twitter, a retweet is a tweet
        self._lost_posts: list[str] = []

    def apply(self) -> None:
        writer, named = self._writer, self._named
        writer.counts["deletions", "read"] = self._reading.spool.rows["deletions"]
        for kind, ids in named.items():
            if kind != "posts_by":
                self._graves.add(kind, ids)
        posts = list(named["posts"])
        for batch in chunks(named["posts"], _RECORDS_A_SCAN):
            posts += writer.db.one("import/posts/by_record", records=batch)["ids"]
        for batch in chunks(named["users"] + named["posts_by"]):
            posts += [id for (id,) in writer.pages("posts/by_author", ids=batch)]
        self._remove("posts", sorted(set(posts)))
        self._remove("users", named["users"])
        remove_links(writer, "retweets", named["posts_by"], lambda stored: stored, release=False)
        for kind in ("follows", "retweets", "likes", "blocks"):
            for batch in chunks(named[kind], _RECORDS_A_SCAN):
                self._remove_records(kind, set(batch))
        for part in self._reading.spool.parts("posts"):
            self._lost_posts += part.filter(self._is_gone("posts", part))["id"].to_list()

    def _remove(self, kind: str, ids: list[str]) -> None:
        self._writer.counts[kind, "removed"] += blank_nodes(self._writer, kind, ids)
        detach_nodes(self._writer, kind, ids)
        delete_nodes(self._writer, kind, ids)

    def _remove_records(self, kind: str, records: set[str]) -> None:
        accounts = self._writer.db.one("import/links/by_record", kind=kind, records=list(records))["ids"]
        remove_links(
            self._writer,
            kind,
            accounts,
            lambda ours: [it for it in ours if it.values["record"] in records],
            release=False,
        )

    def remaining(self, table: str, *, tell: bool = True) -> Iterator[pl.DataFrame]:
        """The table's parts, without the rows and references that must stay out."""
        for part in self._reading.spool.parts(table):
            gone = self._is_gone(table, part)
            if table == "posts":
                gone |= pl.col("id").is_in(self._lost_posts)
                parents = [pl.when(~self._is_post(part[name])).then(name) for name in ("reply_to", "quote_of")]
                mentioned = self._accounts(part["mentions"].explode())
                part = part.with_columns(*parents, pl.col("mentions").list.filter(~pl.element().is_in(mentioned)))
            kept = part.filter(~gone)
            if tell:
                self._reading.left_out["rows about deleted or forgotten things"] += len(part) - len(kept)
            yield kept

    def _is_gone(self, table: str, part: pl.DataFrame) -> pl.Expr:
        tests = [pl.col(name).is_in(self._accounts(part[name])) for name in TABLES[table].of_kind("account")]
        if "record" in part.columns:
            tests.append(pl.col("record").is_in(self._graves.among(table, _distinct(part["record"]))))
        if table in ("posts", "retweets"):
            tests.append(pl.col("author" if table == "posts" else "user").is_in(self._named["posts_by"]))
        if table == "posts" or "post" in part.columns:
            tests.append(self._is_post(part["id" if table == "posts" else "post"]))
        return pl.any_horizontal(pl.repeat(False, pl.len()), *tests).fill_null(False)

    def _is_post(self, ids: pl.Series) -> pl.Expr:
        return pl.col(ids.name).is_in(self._graves.among("posts", _distinct(ids)) + self._lost_posts)

    def _accounts(self, ids: pl.Series) -> list[str]:
        return [*forgotten(self._writer.db, _distinct(ids)), *self._graves.among("users", _distinct(ids))]


def _distinct(ids: pl.Series) -> Iterator[str]:
    """Lazy, so that it costs nothing where there are no tombstones."""
    yield from ids.drop_nulls().unique()
