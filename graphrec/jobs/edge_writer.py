"""Writing a refresh's edges in the background, while the next blocks are scored."""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from graphrec.follow.edges import Edges
from graphrec.network import Network
from graphrec.store.database import Database
from graphrec.store.friendships import replace_friendships

_WRITERS = 2
_LAG = 0.1
"""Writing stays this share of the accounts behind, so that Neo4j has work while one core searches for communities."""
_REPORT_SECONDS = 5
log = logging.getLogger(__name__)


class EdgeWriter:
    """Blocks wait as arrays, which the refresh holds anyway, so scoring may run far ahead of writing."""

    def __init__(self, db: Database, network: Network, total: int, check: Callable[[], None], dry_run: bool) -> None:
        """`check` raises if the refresh has lost its lock."""
        self._db, self._ids, self._total, self._check, self._dry_run = db, network.ids, total, check, dry_run
        self._pool, self._turn = ThreadPoolExecutor(_WRITERS), Lock()
        self._held: deque[Edges] = deque()
        self._waiting: list[Future[Counter[str]]] = []
        self._written: Counter[str] = Counter()
        self._reported = time.monotonic()

    def start(self, edges: Edges) -> Edges:
        self._held.append(edges)
        while sum(len(held.accounts) for held in self._held) > _LAG * self._total:
            self._submit()
        while self._waiting and self._waiting[0].done():
            self._collect()
        return edges

    def start_rest(self) -> None:
        while self._held:
            self._submit()

    def wait(self) -> Counter[str]:
        """How many edges were created, updated and deleted."""
        self.start_rest()
        while self._waiting:
            self._collect()
        return self._written

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _submit(self) -> None:
        self._waiting.append(self._pool.submit(self._write, self._held.popleft()))

    def _collect(self) -> None:
        self._written += self._waiting.pop(0).result()
        if time.monotonic() - self._reported > _REPORT_SECONDS:
            log.info(f"Done with {self._written['accounts']:,} of {self._total:,} accounts")
            self._reported = time.monotonic()

    def _write(self, edges: Edges) -> Counter[str]:
        self._check()
        accounts, table = self._ids.gather(edges.accounts), edges.table(self._ids)
        done = replace_friendships(self._db, accounts, table, self._dry_run, self._turn)
        return done + Counter(accounts=len(edges.accounts))
