"""Turning an import's tables into nodes and relationships."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from graphrec.ingest.derive import HEARSAY, merged
from graphrec.ingest.intake import Reading
from graphrec.ingest.tables import LEVEL_SEPARATOR, TABLES
from graphrec.jobs.import_deletions import Deletions
from graphrec.jobs.import_replace import Replacement
from graphrec.store.import_links import BORN_WITH, LINKS, targets_of, write_links
from graphrec.store.import_names import settle_names
from graphrec.store.import_nodes import VALUES, Written, write_names, write_nodes
from graphrec.store.import_writer import Writer

_NO_IDS = pl.Series("id", [], pl.String)
_BY_NAME = pl.col("id").str.starts_with("@")
_KNOWN = pl.any_horizontal(pl.col("text", "created_at").is_not_null())
_POST_LINKS = {
    "authors": "author",
    "replies": "reply_to",
    "quotes": "quote_of",
    "tags": "hashtags",
    "mentions": "mentions",
}

log = logging.getLogger("graphrec")


class Loader:
    """Nodes come before their relationships, and whatever a relationship names is created if it is missing."""

    def __init__(self, writer: Writer, reading: Reading, deletions: Deletions, replacement: Replacement) -> None:
        self._writer, self._reading, self._deletions, self._replacement = writer, reading, deletions, replacement
        self._present: dict[str, pl.Series] = defaultdict(_NO_IDS.clone)
        self._created: dict[str, pl.Series] = defaultdict(_NO_IDS.clone)
        self._linked: dict[str, pl.Series] = defaultdict(_NO_IDS.clone)
        self.real: dict[str, str] = {}
        self.revisited = False
        """Whether a stored post or product was written again, which can leave a hashtag, stub or category unused."""

    def load(self) -> None:
        self._users()
        self._products()
        self._posts()
        for name in (name for name in TABLES if name in LINKS):
            for part in self._deletions.remaining(name):
                self._table_of_links(name, part)
        self._replacement.keep("users", self._present["users"].to_frame())

    def _users(self) -> None:
        by_name, unwritten = [], [pl.DataFrame(schema={"id": pl.String, "handle": pl.String})]
        for part in self._deletions.remaining("users"):
            users = merged("users", part)
            self._writer.counts["users", "read"] += len(users)
            self._nodes("users", users.filter(~_BY_NAME), "users", self._replacement.erased("users"))
            by_name.append(users.filter(_BY_NAME))
            unwritten += [users.filter(~_BY_NAME).select("id", "handle").drop_nulls()] if self._writer.dry else []
        self.real = settle_names(self._writer, pl.concat(unwritten))
        if self._writer.counts["stubs", "removed"]:  # a merge has given new accounts relationships
            del self._created["users"]
        for users in by_name:
            elsewhere = pl.col("id").is_in(list(self.real))
            users = users.with_columns(
                self._resolved("id"),
                handle=pl.coalesce("handle", pl.col("id").str.slice(1)),
                revision=pl.when(elsewhere).then(HEARSAY).otherwise("revision"),
            )
            self._nodes("users", users, "users")

    def _products(self) -> None:
        for part in self._deletions.remaining("products"):
            products = merged("products", part).sort("id")
            written = self._listed("products", products, "products")
            shelved = products.filter(~pl.col("id").is_in(written.foreign)).select(source="id", target="category")
            erased = "category" in self._replacement.erased("products")
            self._links("shelves", shelved if erased else shelved.drop_nulls())
            paths = [path.split(LEVEL_SEPARATOR) for path in shelved["target"].drop_nulls().unique()]
            branches = {
                (LEVEL_SEPARATOR.join(levels[: depth + 1]), LEVEL_SEPARATOR.join(levels[:depth]))
                for levels in paths
                for depth in range(1, len(levels))
            }
            self._links("branches", pl.DataFrame(sorted(branches), shelved.schema, orient="row"))

    def _posts(self) -> None:
        """All tweets are written before any reply to one, so that none is first taken for a missing one."""
        foreign: list[str] = []
        outdated: list[str] = []
        is_first = not self._writer.db.one("import/posts/count")["count"]
        is_linked = is_first
        for part in self._deletions.remaining("posts"):
            posts = _posts(part).with_columns(known=_KNOWN)
            for (known,), rows in posts.partition_by("known", as_dict=True).items():
                nodes = self._with_targets(rows) if known and is_first else rows
                written = self._listed("posts", nodes, "posts" if known else "references")
                is_linked &= bool(known) and not rows["reply_to"].count() and not rows["quote_of"].count()
                foreign += written.foreign
                outdated += written.outdated
        for part in () if is_linked else self._deletions.remaining("posts", tell=False):
            log.info("Linking posts to their authors, hashtags and mentions")
            posts = _posts(part).filter(~pl.col("id").is_in(foreign))
            for name, column in _POST_LINKS.items():
                unlinked = posts.filter(~_KNOWN) if is_first and name in BORN_WITH else posts
                links = unlinked.select(source="id", target=column).drop_nulls()
                if links.schema["target"] == pl.List:
                    links = links.filter(~pl.col("source").is_in(outdated)).explode("target", empty_as_null=True)
                if LINKS[name].target == "users":
                    links = links.with_columns(self._resolved("target"))
                self._links(name, links.unique(maintain_order=True))

    def _with_targets(self, posts: pl.DataFrame) -> pl.DataFrame:
        for name in BORN_WITH:
            targets = pl.concat_list(_POST_LINKS[name]).fill_null([]).list.drop_nulls()
            if LINKS[name].target == "users" and self.real:
                targets = targets.list.eval(pl.element().replace(self.real))
            posts = posts.with_columns(targets.list.unique(maintain_order=True).alias(targets_of(name)))
            self._ensure(LINKS[name].target, posts[targets_of(name)].explode())
        return posts

    def _table_of_links(self, name: str, part: pl.DataFrame) -> None:
        link, (source, target) = LINKS[name], TABLES[name].key[:2]
        part = part.with_columns(self._resolved(column) for column in TABLES[name].of_kind("account"))
        if link.target == "users":
            others = part.filter(pl.col(source) != pl.col(target))
            self._reading.left_out[f"{name} of oneself"] += len(part) - len(others)
            part = others
        rows = merged(name, part)
        self._writer.counts[name, "read"] += len(rows)
        log.info("Writing %s %s", f"{len(rows):,}", name)
        if name == "pages":
            described = part.group_by(id="page").agg(pl.col("name", "category").drop_nulls().last())
            self._nodes("pages", described.sort("id"), None, listed=False)
        links = rows.select(*link.values, source=source, target=target).sort("source", "target")
        self._replacement.keep(name, links)
        self._links(name, links, self._replacement.erased(name))

    def _listed(self, kind: str, nodes: pl.DataFrame, table: str) -> Written:
        self._writer.counts[table, "read"] += len(nodes)
        log.info("Writing %s %s", f"{len(nodes):,}", table)
        self._replacement.keep(kind, nodes)
        written = self._nodes(kind, nodes, table, self._replacement.erased(kind))
        self.revisited |= len(written.created) < len(nodes)
        return written

    def _nodes(
        self, kind: str, nodes: pl.DataFrame, table: str | None, erase: Sequence[str] = (), *, listed: bool = True
    ) -> Written:
        """`table` is what the report counts them under."""
        if "handle" in nodes.columns:
            nodes = nodes.with_columns(handle_key=pl.col("handle").str.to_lowercase())
            erase = [*erase, "handle_key"] if "handle" in erase else erase
        written = write_nodes(self._writer, kind, nodes, listed=listed, erase=erase)
        if table:
            self._writer.counts.update(
                {(table, "added"): len(written.created), (table, "changed"): len(written.changed)}
            )
        self._present[kind].append(nodes["id"])
        self._created[kind].append(pl.Series(written.created, dtype=pl.String))
        if listed:
            self._reading.left_out[f"{kind} that others wrote, which stay as they are"] += len(written.foreign)
        return written

    def _links(self, name: str, links: pl.DataFrame, erase: Sequence[str] = ()) -> None:
        link, source = LINKS[name], pl.col("source")
        self._ensure(link.source, links["source"])
        self._ensure(link.target, links["target"])
        fresh = source.is_in(self._created[link.source].implode()) & ~source.is_in(self._linked[name].implode())
        links = links.with_columns(fresh=fresh).filter(pl.col("target").is_not_null() | ~pl.col("fresh"))
        if not link.attached:  # through an @name, one account can be a source in two parts
            self._linked[name].append(links["source"].unique())
        write_links(self._writer, name, links, erase)

    def _ensure(self, kind: str, ids: pl.Series) -> None:
        missing = ids.drop_nulls().unique().to_frame("id").filter(~pl.col("id").is_in(self._present[kind].implode()))
        missing = missing.sort("id")
        if kind not in VALUES:
            write_names(self._writer, kind, missing["id"].to_list())
            self._present[kind].append(missing["id"])
        elif kind != "users":
            self._nodes(kind, missing, None, listed=False)
        else:
            users = missing.with_columns(
                handle=pl.when(_BY_NAME).then(pl.col("id").str.slice(1)),
                stub=pl.when(_BY_NAME & ~pl.col("id").is_in(list(self._reading.acting))).then(True),
                revision=HEARSAY,
            )
            for (stub,), group in users.partition_by("stub", as_dict=True).items():
                self._nodes(kind, group, "stubs" if stub else "users", listed=False)

    def _resolved(self, column: str) -> pl.Expr:
        return pl.col(column).replace(self.real) if self.real else pl.col(column)


def _posts(part: pl.DataFrame) -> pl.DataFrame:
    """An account's tweets are stored side by side, as they will be read."""
    said = pl.any_horizontal(pl.col("author", "text", "created_at", "reply_to", "quote_of").is_not_null())
    return merged("posts", part).filter(said).sort("author", "id")
