"""Running named queries in transactions."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from graphrec.store.failures import explained
from graphrec.store.queries import Queries

Row = dict[str, Any]

# Retries are routine. Without a handler, Python would print the driver's warning about each.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Transaction:
    """Runs the files of cypher/ by name. Values travel as parameters; lists and numpy arrays pass as they are."""

    def __init__(self, tx: neo4j.ManagedTransaction | neo4j.Transaction | neo4j.Session, queries: Queries) -> None:
        self._tx, self._queries = tx, queries

    def rows(self, query: str, /, **parameters: Any) -> list[Row]:
        result = self._tx.run(self._queries[query], parameters)
        keys = result.keys()
        return [dict(zip(keys, record, strict=True)) for record in result]

    def one(self, query: str, /, **parameters: Any) -> Row:
        """The single row of a query that aggregates, such as one that returns columns with `collect`."""
        (row,) = self.rows(query, **parameters)
        return row


class Database:
    """One Neo4j database. Threads may share it."""

    def __init__(self, driver: neo4j.Driver, name: str | None, queries: Queries, address: str) -> None:
        self.driver, self.name, self.queries, self.address = driver, name, queries, address

    def read[T](self, work: Callable[[Transaction], T]) -> T:
        """Do some reading in one transaction, again if it fails for a passing reason."""
        with self.session() as session:
            return session.execute_read(lambda tx: work(Transaction(tx, self.queries)))

    def write[T](self, work: Callable[[Transaction], T]) -> T:
        """Do some writing in one transaction. It may run again even after it committed, so make it safe to repeat."""
        with self.session() as session:
            return session.execute_write(lambda tx: work(Transaction(tx, self.queries)))

    def rows(self, query: str, /, **parameters: Any) -> list[Row]:
        """One reading query. By itself it takes one round trip, and in a transaction that can be retried, three."""
        with self.session(neo4j.READ_ACCESS) as session:
            try:
                return Transaction(session, self.queries).rows(query, **parameters)
            except (DriverError, Neo4jError) as error:
                if not error.is_retryable():
                    raise
        return self.read(lambda tx: tx.rows(query, **parameters))

    def one(self, query: str, /, **parameters: Any) -> Row:
        (row,) = self.rows(query, **parameters)
        return row

    def change(self, query: str, /, **parameters: Any) -> list[Row]:
        """Run one writing query, which must be safe to repeat, in a transaction of its own."""
        return self.write(lambda tx: tx.rows(query, **parameters))

    def drain(self, query: str, /, **parameters: Any) -> int:
        """Repeat a writing query that takes `$limit` and returns `count` until it finds no more to do."""
        limit, total = 20_000, 0
        while count := self.change(query, limit=limit, **parameters)[0]["count"]:
            total += count
        return total

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        with (
            explained(self.address),
            self.driver.session(
                database=self.name,
                default_access_mode=access,
                bookmark_manager=self.driver.execute_query_bookmark_manager,
                notifications_min_severity="OFF",
                fetch_size=-1,
                initial_retry_delay=0.05,  # most retries follow a deadlock of two writers, which is over at once
            ) as session,
        ):
            yield session
