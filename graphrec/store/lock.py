"""A lock that dies with its holder: a transaction that is left open and never committed."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock

from neo4j.exceptions import DriverError, Neo4jError

from graphrec.errors import BusyError, DatabaseError
from graphrec.store.database import Database, Transaction
from graphrec.store.failures import explained

_PATIENCE = 1.0
"""Seconds to wait for a lock. The server takes a moment to notice that a holder has died."""
_TIMED_OUT = ("LockClientStopped", "TransactionTimedOut", "LockAcquisitionTimeout")


@contextmanager
def locked(db: Database, name: str) -> Iterator[Callable[[], None]]:
    """Hold the named lock or raise BusyError. Yields a check that raises if the lock has been lost since."""
    with ExitStack() as stack:
        # A transaction has one timeout for waiting and for holding, so a brief one tries first. The gate
        # keeps a second run from slipping in between the try and the hold.
        with _holding(db, f"{name} gate", timeout=0):
            try:
                with _holding(db, name, timeout=_PATIENCE):
                    pass
            except DatabaseError as error:
                if any(code in getattr(error.__cause__, "code", "") for code in _TIMED_OUT):
                    raise BusyError(f"Another {name} is running on this database. Try again when it ends.") from error
                raise
            tx = stack.enter_context(_holding(db, name, timeout=0))
        turn = Lock()

        def check() -> None:
            with turn, explained(db.address):
                try:
                    tx.rows("locks/take", name=name)
                except DriverError as error:
                    raise DatabaseError(
                        f"The {name} lost its connection to Neo4j at {db.address}. Nothing is damaged: run it again."
                    ) from error

        yield check


@contextmanager
def _holding(db: Database, name: str, timeout: float) -> Iterator[Transaction]:
    with db.session() as session:
        raw = session.begin_transaction(timeout=timeout)
        try:
            tx = Transaction(raw, db.queries)
            tx.rows("locks/take", name=name)
            yield tx
        finally:
            with suppress(DriverError, Neo4jError):  # a broken connection has released the lock already
                raw.close()
