"""A link to Neo4j Browser, and the files that it imports."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

from graphrec.errors import DatabaseError, InputError
from graphrec.explore.saved import SavedQuery, classic_zip, link, new_csv, saved_queries, style
from graphrec.results.account import Account
from graphrec.results.explore import BrowserKit
from graphrec.store.accounts import User, find_account
from graphrec.store.database import Database

_HOSTED = "https://browser.neo4j.io/"
"""Aura serves no Browser of its own."""


def browser_kit(db: Database, user: User | None, folder: Path, address: str | None) -> BrowserKit:
    if address and urlsplit(address).scheme not in ("http", "https"):
        raise InputError(f"Browser's address must look like http://HOST:7474/browser/, not {address!r}.")
    values = _examples(db, user)
    saved = saved_queries(db.queries, values)
    files = {
        folder / "graphrec-queries.zip": classic_zip(saved),
        folder / "graphrec-queries.csv": new_csv(saved),
        folder / "graphrec.grass": style(db.queries, "handle" in values).encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    scheme, place = _server(db)
    login = "".join(f"{quote(name, safe='')}@" for name in _if_allowed(db, "current_user", "user"))
    first = SavedQuery.parse(db.queries["browser/who_to_follow_drawn"])
    url = link(address or _browser_address(db, place), f"{scheme}://{login}{place}", db.name, first, values)
    return BrowserKit(url, *map(str, files))


def _examples(db: Database, user: User | None) -> dict[str, str]:
    """Values for the parameters, on which the queries show something in this database."""
    values = db.one("explore/examples")
    if user is not None or values["user"] is not None:
        account = find_account(db, Account(str(values["user"])) if user is None else user)
        best = [row["id"] for row in db.rows("who_to_follow", user=account.id, k=1)]
        values |= {"user": account.id, "other": next(iter(best), None), "handle": account.handle}
    return {name: str(value) for name, value in values.items() if value is not None}


def _server(db: Database) -> tuple[str, str]:
    """The scheme, and the host and port, at which the database is reached."""
    scheme, found, place = db.address.partition("://")
    if found:
        return scheme, place
    return "bolt+s" if db.driver.encrypted else "bolt", str(db.driver.get_server_info().address)


def _browser_address(db: Database, place: str) -> str:
    """On the host that answers us, since the one that a server advertises is often just localhost."""
    host = urlsplit(f"//{place}").hostname or "localhost"
    if host.endswith(".neo4j.io"):
        return _HOSTED
    ports = [address.rpartition(":")[2] for address in _if_allowed(db, "http_address", "value")]
    return f"http://{f'[{host}]' if ':' in host else host}:{next(filter(str.isdigit, ports), 7474)}/browser/"


def _if_allowed(db: Database, query: str, column: str) -> list[str]:
    with suppress(DatabaseError):
        return [row[column] for row in db.rows(f"explore/{query}") if row[column]]
    return []
