"""graphrec's own tables. A file's name says which it is, or else its columns do."""

import re
from collections.abc import Iterator, Mapping
from hashlib import blake2b

import polars as pl

from graphrec.errors import InputError
from graphrec.ingest import cells
from graphrec.ingest.contract import Batch, Context
from graphrec.ingest.formats.synonyms import COLUMNS, FILE_WORDS, HANDLE_ENDINGS, HANDLES, NEVER, TELLING, USER
from graphrec.ingest.tables import TABLES

NAME = "table"
_NEEDED = {name: table.key for name, table in TABLES.items()} | {
    "posts": ("author", "text"),
    "interactions": ("source", "target"),
}
_ADDRESSED = {"recipient", "recipient_id", "receiver", "receiver_id"}
_PRIVATE = ["private", "direct", "followers", "followers_only", "followers-only", "protected", "limited", "friends"]


def tables_named(name: str) -> list[str]:
    """The tables that a file's name suggests: user_follows.csv is more likely follows than users."""
    words = _words(name)
    return [table for table, known in FILE_WORDS.items() if words.intersection(known.split())]


def recognises(titles: list[str], context: Context) -> bool:
    return _table(titles, context) is not None


def read(frame: pl.DataFrame, context: Context) -> Iterator[Batch]:
    titles = [title for title in frame.columns if title != "line"]
    table = context.memory.setdefault("table", _table(titles, context))
    found = _columns(table, titles, context)
    if twice := next((title for title in found.values() if f"{title}__2" in titles), None):
        raise InputError(f"{context.path} has two columns called {twice}. Rename or remove one.")
    if table == "posts" and "visibility" in titles:
        hidden = frame["visibility"].str.strip_chars().str.to_lowercase().is_in(_PRIVATE).fill_null(False)
        context.left_out["posts that are not public"] += int(hidden.sum())
        frame = frame.filter(~hidden)
    rows = frame.select("line", **{ours: _cell(table, ours, title) for ours, title in found.items()})
    if table == "interactions" and "kind" not in found:
        rows = rows.with_columns(kind=pl.lit("mention"))
    if table == "posts" and "id" not in found:
        content = rows.select(pl.concat_str(pl.exclude("line").fill_null(""), separator="\0")).to_series()
        ids = [blake2b(text.encode(), digest_size=12).hexdigest() for text in content]
        rows = rows.with_columns(id=pl.Series(ids, dtype=pl.String))
    yield table, rows


def _cell(table: str, ours: str, title: str) -> pl.Expr:
    """A column of handles names accounts as @handle, but for the users table, where they serve as the ids."""
    cell = pl.col(title)
    of_handles = title.replace("_", "") in _squeezed(HANDLES) or title.endswith(HANDLE_ENDINGS)
    if of_handles and TABLES[table].columns[ours] == "account" and table != "users":
        return "@" + cell.str.strip_chars().str.strip_prefix("@")
    return cell


def why_not(titles: list[str], context: Context) -> str:
    """Why no format knows a table with these titles, and what to do."""
    shown = ", ".join(title[:30] for title in titles[:12] if not title.startswith("__"))
    if not shown:
        return f"{context.path} is empty."
    if _is_never(titles, context):
        return f"{context.path} seems to hold private messages or links that are not follows. If not, rename it."
    for table in tables_named(context.name)[:1]:
        found = _columns(table, titles, context)
        missing = [column for column in _NEEDED[table] if column not in found]
        return (
            f"{context.path} has no column for {' and '.join(missing)}; its columns are {shown}. "
            f"Add a header row, or name the column with --column {missing[0]}=TITLE."
        )
    return (
        f"{context.path} is in no format that graphrec knows; it starts with {shown}. If it is a table, name the file "
        "after it (users, follows, posts, ...) or name its columns, as in --column follower=TITLE."
    )


def check_columns(columns: Mapping[str, str]) -> None:
    known = {name for table, spec in TABLES.items() for it in spec.columns for name in (it, f"{table}.{it}")}
    for ours in columns.keys() - known:
        raise InputError(
            f"No table has a column {ours!r}. Put graphrec's name first and the file's second, as in follower=Who."
        )


def _table(titles: list[str], context: Context) -> str | None:
    if _is_never(titles, context):
        return None
    squeezed = _squeezed(titles)
    mapped = [table for table in COLUMNS if _NEEDED[table][-1] in _given(table, titles, context)]
    likely = [table for table, sets in TELLING.items() if all(squeezed & _squeezed(one) for one in sets)]
    for table in tables_named(context.name) or mapped + likely:
        found = _columns(table, titles, context).keys()
        is_post = table == "posts" and "id" in found and len(found) > 1
        if is_post or found >= set(_NEEDED[table]):
            return table
        if table not in ("follows", "posts", "products", "users") and table in tables_named(context.name):
            return None  # blocked_users.csv must not be read as mere users
    return None


def _is_never(titles: list[str], context: Context) -> bool:
    return bool(_words(context.name) & NEVER or _ADDRESSED.intersection(titles)) and not context.options.columns


def _given(table: str, titles: list[str], context: Context) -> dict[str, str]:
    given = {ours.removeprefix(f"{table}."): cells.titles([it])[0] for ours, it in context.options.columns.items()}
    return {ours: title for ours, title in given.items() if ours in TABLES[table].columns and title in titles}


def _columns(table: str, titles: list[str], context: Context) -> dict[str, str]:
    """Our columns, with their titles. One title serves one key, so user_id is the followee beside a follower_id."""
    found = _given(table, titles, context)
    spelled = {title.replace("_", ""): title for title in reversed(titles) if "__" not in title}
    for ours, synonyms in COLUMNS[table].items():
        taken = [
            title for column, title in found.items() if (table, column) not in (("users", "id"), ("pages", "page"))
        ]
        matches = (spelled.get(synonym.replace("_", "")) for synonym in synonyms)
        if ours not in found and (title := next((it for it in matches if it and it not in taken), None)):
            found[ours] = title
    if table == "follows" and {found.get("follower"), found.get("followee")} <= set(USER):
        del found["followee"]  # user_id and username describe one account
    return found


def _squeezed(titles: set[str] | tuple[str, ...] | list[str]) -> set[str]:
    return {title.replace("_", "") for title in titles}


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]+", name))
