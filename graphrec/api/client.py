"""The connection that all of GraphRec's calls share."""

from typing import Self

lazy from graphrec.store.connection import connect
lazy from graphrec.store.database import Database
lazy from graphrec.store.mapping import Config, load_mapping
lazy from graphrec.store.queries import Queries


class Client:
    _db: Database

    def __init__(
        self,
        target: object = None,
        auth: tuple[str, str] | None = None,
        *,
        database: str | None = None,
        config: Config = None,
    ) -> None:
        """Connect to a URI, a neo4j driver or a py2neo Graph; by default to NEO4J_URI, else the local server.

        `config` maps a graph's own labels, types and properties: a TOML file's path, or its tables as a dict.
        By default it is the file in GRAPHREC_CONFIG, else ./graphrec.toml if there is one.
        """
        self._db, self._owns_driver = connect(target, auth, database, Queries(load_mapping(config)))

    def close(self) -> None:
        """Close the connection. A driver that the caller supplied stays open."""
        if self._owns_driver:
            self._db.driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
