"""Finding the database to talk to."""

import os
import re
from typing import Any
from urllib.parse import unquote

import neo4j
from neo4j.exceptions import ConfigurationError

from graphrec.errors import InputError
from graphrec.store.database import Database
from graphrec.store.greeting import greet
from graphrec.store.queries import Queries
lazy from graphrec.server.local import LocalServer

_URI = re.compile(
    r"(?P<scheme>(?:bolt|neo4j)(?:\+s|\+ssc)?://)?(?:(?P<login>(?!\w+://).*)@)?"
    r"(?P<place>(?:[\w-]{1,63}(?:\.[\w-]{1,63})*\.?|\[[\da-f:.]+\])(?::(?P<port>\d{1,5}))?)/?(?P<options>\?.*)?",
    re.IGNORECASE,
)
_DRIVER_OPTIONS: dict[str, Any] = {
    "connection_timeout": 5,
    "connection_acquisition_timeout": 20,  # bounds the wait for a port that accepts and never answers
    "liveness_check_timeout": 60,  # a notebook's idle connections outlive restarts and firewalls' patience
    "telemetry_disabled": True,
}


def connect(target: Any, auth: Any, database: str | None, queries: Queries) -> tuple[Database, bool]:
    """The database behind a URI, driver or py2neo Graph, else the default one, and whether its driver is ours."""
    if _is_py2neo(target):
        profile = target.service.profile
        database = database or target.name
        target, auth = f"{profile.scheme}://{profile.address}", auth or profile.auth
    database = database or os.environ.get("NEO4J_DATABASE") or None
    if isinstance(target, neo4j.Driver):
        return greet(Database(target, database, queries, "the given driver's address")), False
    target = os.environ.get("NEO4J_URI", "").strip() or None if target is None else target
    if target is None:
        server = LocalServer()
        target, auth = server.start().uri, auth or server.auth
    if not isinstance(target, str):
        raise InputError(f"GraphRec takes a URI, a neo4j driver or a py2neo Graph, not a {type(target).__name__}.")
    driver, address = _driver(target, auth)
    try:
        return greet(Database(driver, database, queries, address)), True
    except BaseException:
        driver.close()
        raise


def _is_py2neo(target: object) -> bool:
    return any(kind.__module__.startswith("py2neo") and kind.__name__ == "Graph" for kind in type(target).__mro__)


def _driver(uri: str, auth: Any) -> tuple[neo4j.Driver, str]:
    """A driver, and its address as messages may show it: without the login that a URI can hold."""
    # What cannot be parsed may be a password, so it is not repeated.
    invalid = InputError("The Neo4j URI is not valid. Write it as bolt://HOST:7687, neo4j://HOST or neo4j+s://HOST.")
    if not (match := _URI.fullmatch(uri.strip())) or int(match["port"] or 0) > 65535:
        raise invalid
    parts = match.groupdict("")
    address = (parts["scheme"].lower() or "bolt://") + parts["place"]
    username, has_password, password = parts["login"].partition(":")
    auth = auth or (
        unquote(username) or os.environ.get("NEO4J_USERNAME") or "neo4j",
        unquote(password) if has_password else os.environ.get("NEO4J_PASSWORD", ""),
    )
    try:
        return neo4j.GraphDatabase.driver(address + parts["options"], auth=auth, **_DRIVER_OPTIONS), address
    except ConfigurationError, ValueError:
        raise invalid from None
