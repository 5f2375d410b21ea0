"""Finding the database to talk to."""

import os

import neo4j

from graphrec.store.database import Database
from graphrec.store.queries import Queries


def connect(target: object, auth: tuple[str, str] | None, database: str | None) -> tuple[Database, bool]:
    """The database behind a URI or a driver, else the environment's, and whether its driver is ours to close."""
    database = database or os.environ.get("NEO4J_DATABASE")
    if isinstance(target, neo4j.Driver):
        return Database(target, database, Queries(), "the given driver"), False
    uri = str(target or os.environ["NEO4J_URI"])
    auth = auth or (os.environ.get("NEO4J_USERNAME", "neo4j"), os.environ.get("NEO4J_PASSWORD", ""))
    return Database(neo4j.GraphDatabase.driver(uri, auth=auth), database, Queries(), uri), True
