"""The driver's errors as one line with a next step."""

from collections.abc import Iterator
from contextlib import contextmanager

from neo4j.exceptions import AuthError, DriverError, Neo4jError

from graphrec.errors import DatabaseError


@contextmanager
def explained(address: str) -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        raise DatabaseError(
            f"Neo4j at {address} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except Neo4jError as error:
        raise DatabaseError(f"Neo4j at {address} reports: {error.message}") from error
    except DriverError as error:
        raise DatabaseError(f"Cannot reach Neo4j at {address}. Start it, or correct NEO4J_URI.") from error
