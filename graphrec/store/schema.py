"""Constraints, indexes and the graph format's version."""

import json
import re
from dataclasses import dataclass

from graphrec.errors import DatabaseError, GraphRecError, InputError, NotReadyError
from graphrec.shipped import CYPHER
from graphrec.store.database import Database

FORMAT = 1
"""Goes up when a graph that this code writes would mislead older code."""

_NAME = r"`(?:[^`]|``)+`|\w+"
_DEFINITION = re.compile(rf"CREATE \w+ (?:INDEX )?(\w+) IF NOT EXISTS\s+FOR [^:]+:({_NAME})(.*)", re.DOTALL)
_HANDLE = re.compile(r"(user|screen|nick)_?name|handle|login|nick", re.IGNORECASE)


@dataclass(frozen=True)
class _Index:
    """What a file in cypher/schema/create/ makes: an index, or a constraint with its index."""

    name: str
    label: str
    properties: tuple[str, ...]
    statement: str

    @classmethod
    def of(cls, statement: str) -> _Index:
        ((name, label, rest),) = _DEFINITION.findall(statement)
        return cls(name, _bare(label), tuple(map(_bare, re.findall(rf"\w\.({_NAME})", rest))), statement)

    def without_constraint(self) -> str:
        return re.sub(
            r"(?s)CREATE CONSTRAINT(.*)REQUIRE \(?(.*?)\)? IS UNIQUE", r"CREATE INDEX\1ON (\2)", self.statement
        )


def prepare(db: Database, source: str | None = None) -> None:
    """Create what is missing. Call it before the first write of a command.

    An import names its `source`. Only origins that are on record count as graphrec's: others use that property too.
    """
    stamp, present = db.read(lambda tx: (tx.one("schema/format"), tx.rows("schema/indexes")))
    refuse_newer(stamp["version"])
    names = {row["name"] for row in present}
    covered = {(*row["labels"], *row["properties"]) for row in present if row["type"] == "RANGE"}
    files = sorted((CYPHER / "schema" / "create").glob("*.cypher"))
    wanted = (_Index.of(db.queries[f"schema/create/{path.stem}"]) for path in files)
    if missing := [it for it in wanted if it.name not in names and (it.label, *it.properties) not in covered]:
        _create(db, missing)
    if stamp["version"] != FORMAT or source not in (None, *stamp["sources"]):
        db.change("schema/stamp", version=FORMAT, sources=[] if source is None else [source])


def _create(db: Database, missing: list[_Index]) -> None:
    """A label that is in use already is someone else's too. A constraint could refuse their writes; an index cannot."""
    if db.one("schema/repeated_ids")["count"]:
        raise repeated_ids(db)
    shared = {label for label in db.one("schema/names")["labels"] if not label.startswith("GraphRec")}
    statements = [index.without_constraint() if index.label in shared else index.statement for index in missing]
    try:
        with db.session() as session:
            session.execute_write(lambda tx: [tx.run(statement).consume() for statement in statements])
    except DatabaseError as error:
        if "AlreadyExists" not in (getattr(error.__cause__, "code", None) or ""):
            raise
        prepare(db)  # another run made one of them at the same moment
        return
    for index in missing:
        if index.label in shared:
            db.change("schema/await", name=index.name)


def _bare(name: str) -> str:
    return name[1:-1].replace("``", "`") if name.startswith("`") else name


def refuse_newer(version: object) -> None:
    if version is not None and not (isinstance(version, int) and version <= FORMAT):
        raise DatabaseError(
            f"A newer graphrec wrote this database (graph format {version}; this one knows {FORMAT}). Upgrade graphrec."
        )


def repeated_ids(db: Database) -> GraphRecError:
    """The error for a database in which several accounts have one id."""
    found = db.one("schema/repeated_ids")
    more = found["count"] - len(found["ids"])
    ids = ", ".join(map(repr, found["ids"])) + (f" and {more:,} more" if more else "")
    return InputError(f"Several accounts share an id: {ids}. Give each its own, or name another key in graphrec.toml.")


def no_accounts(db: Database) -> NotReadyError:
    """The error for a database in which no account is found. If it holds other nodes, it proposes a mapping."""
    likely = db.rows("schema/likely_accounts")
    if not likely:
        return NotReadyError("The database holds no accounts. Add some with `graphrec import PATH`.")
    mapping, (guess,) = db.queries.mapping, likely
    labels = db.one("schema/labels")["labels"]
    lines = [
        f"The database holds no accounts: no :{mapping.name('User')} node has the property "
        f"{mapping.property('User', 'id')}. Its labels are {', '.join(labels[:30])}. Add accounts with "
        "`graphrec import PATH`, or use those that are there through a graphrec.toml such as:",
        "",
        "[User]",
        f"label = {_toml(guess['label'])}",
    ]
    properties = sorted(guess["properties"])
    key = next((name for name in properties if name.lower().endswith("id")), properties[0] if properties else "id")
    lines += [f"id = {_toml(key)}"]
    lines += [f"handle = {_toml(name)}" for name in properties if _HANDLE.fullmatch(name)][:1]
    lines += ["", "[FOLLOWS]", f"type = {_toml(guess['type'])}"] if guess["type"] else []
    return NotReadyError("\n".join(lines))


def _toml(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)
