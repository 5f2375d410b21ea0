"""Counting what a database holds, and removing what was derived."""

from collections.abc import Iterator

from graphrec.results.upkeep import Cleaned, Derived, Stats
from graphrec.store.database import Database, Row
from graphrec.store.lock import locked
from graphrec.store.schema import no_accounts, prepare
lazy from graphrec.jobs.snapshot import discard


def stats(db: Database) -> Stats:
    counts, derived = db.one("upkeep/counts"), _derived(db)
    sources = tuple(sorted(set(db.one("schema/format")["sources"])))
    return Stats(**counts, derived=derived, sources=sources, notes=tuple(_advice(db, counts, derived)))


def _advice(db: Database, counts: Row, derived: Derived) -> Iterator[str]:
    if not counts["accounts"]:
        yield str(no_accounts(db))
        return
    if not counts["follows"]:
        yield "No follows are found. If the graph has them under another type, name it in graphrec.toml."
    if not derived.friendships:
        yield "No suggestions are stored. Run `graphrec refresh`."


def clean(db: Database, dry_run: bool) -> Cleaned:
    if dry_run:
        return Cleaned(_derived(db), ())
    prepare(db)
    with locked(db, "refresh"):
        before = _derived(db)
        # The models go first. Without them, a refresh of changed accounts trusts none of the edges that remain.
        db.change("upkeep/clean_models")
        discard(db)
        db.drain("upkeep/clean_relationships")
        db.drain("upkeep/clean_nodes")
        db.change("upkeep/clean_leftovers")
        db.change("upkeep/clean_stamp")
        left = vars(_derived(db))
    removed = Derived(**{kind: count - left[kind] for kind, count in vars(before).items()})
    notes = (f"Kept {kind} that other people's data links to: {count:,}." for kind, count in left.items() if count)
    return Cleaned(removed, tuple(notes))


def _derived(db: Database) -> Derived:
    return Derived(**db.one("upkeep/derived"))
