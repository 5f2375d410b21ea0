"""Running an import's transactions, two at a time.

Each transaction reads what is stored and then writes the difference, so it is safe to repeat.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Lock, current_thread
from typing import Any

from graphrec.store.database import Database, Row, Transaction

WRITERS = 2
BATCH = 20_000
_PAGE = 100_000
_PATIENCE = 10.0


class Writer:
    """Writes under one source's name, and counts by table what it added, changed and removed. A dry one only counts."""

    def __init__(self, db: Database, source: str, check: Callable[[], None] | None) -> None:
        """`check` raises if the import's lock is lost. A dry run holds no lock, and gives None."""
        self.db, self.source, self.check = db, source, check
        self.sources: list[str] = sorted({source, *db.one("schema/format")["sources"]})
        self.counts: Counter[tuple[str, str]] = Counter()
        self.turn, self._tally = Lock(), Lock()

    @property
    def dry(self) -> bool:
        return self.check is None

    def each[B, T](self, work: Callable[[Step, B], T], batches: Iterable[B]) -> list[T]:
        with ThreadPoolExecutor(WRITERS, thread_name_prefix="import writer") as pool:
            return list(pool.map(lambda batch: self._run(work, batch), batches))

    def _run[B, T](self, work: Callable[[Step, B], T], batch: B) -> T:
        step = Step(self)

        def attempt(tx: Transaction) -> T:
            step.begin(tx)
            result = work(step, batch)
            if self.check:
                self.check()
            return result

        try:
            result = self.db.read(attempt) if self.dry else self.db.write(attempt)
        finally:
            step.leave_queue()
        with self._tally:
            self.counts += step.counts
        return result

    def drain(self, query: str, /, **parameters: Any) -> int:
        return 0 if self.dry else self.db.drain(f"import/{query}", sources=self.sources, **parameters)

    def pages(self, query: str, /, **parameters: Any) -> Iterator[list[Any]]:
        """The `rows` of a query that takes `$skip` and `$limit`."""
        for skip in count(0, _PAGE):
            names = {"source": self.source, "sources": self.sources}
            rows = self.db.one(f"import/{query}", skip=skip, limit=_PAGE, **names, **parameters)["rows"]
            yield from rows
            if len(rows) < _PAGE:
                return


class Step:
    """One transaction of a Writer, over all the attempts that it takes."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.source = writer, writer.source
        self.attempts, self._has_turn = 0, False
        self.counts: Counter[tuple[str, str]] = Counter()

    def begin(self, tx: Transaction) -> None:
        self.leave_queue()
        self._tx, self.attempts, self.counts = tx, self.attempts + 1, Counter()
        if not self.writer.dry:  # an attempt whose answer was lost may still be committing
            tx.rows("locks/take", name=current_thread().name)

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        names = {"source": self.source, "sources": self.writer.sources}
        return self._tx.rows(f"import/{query}", **names | parameters)

    def write(self, query: str, /, **parameters: Any) -> list[Row] | None:
        return None if self.writer.dry else self.read(query, **parameters)

    def queue(self) -> None:
        """Wait until the other writer has committed, and keep it waiting until this one has.

        Neo4j locks a new relationship's neighbours only at commit, so writers that commit in turn never deadlock,
        and one still runs its query while the other commits. Neo4j cannot see this wait, so it has an end.
        """
        self._has_turn = self._has_turn or self.writer.turn.acquire(timeout=_PATIENCE)

    def leave_queue(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self.writer.turn.release()

    def is_ours(self, holders: Sequence[object]) -> bool:
        return bool(holders) and holders[0] in self.writer.sources


def held_by(holders: Sequence[str]) -> dict[str, Any]:
    """The first source that gave a thing is its origin. It stays until the last one that gave it lets go."""
    return {"origin": holders[0], "also_from": list(holders[1:]) or None}


def chunks[T](items: Sequence[T], size: int = BATCH) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
