"""A refresh that is cut off, doubled or raced leaves whole lists, and the next one gives the usual edges."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import neo4j
import pytest

from graphrec.errors import BusyError, DatabaseError
from graphrec.jobs import refresh as job
from graphrec.store.database import Database, Transaction
from graphrec.store.lock import locked
from tests.cluster import cluster, one_worker_killed  # noqa: F401
from tests.conftest import connect, cypher_on, environment
from tests.follow.towns import edges, more_follows, town

SIGNALLED = """
import itertools, os, sys
from graphrec.cli import main
from graphrec.jobs import refresh
from graphrec.store.database import Transaction

number, query, nth = int(sys.argv[1]), sys.argv[2], int(sys.argv[3])
rows, calls, refresh.BLOCK = Transaction.rows, itertools.count(1), 10

def signalling(self, name, /, **parameters):
    found = rows(self, name, **parameters)
    if name == query and next(calls) == nth:
        os.kill(os.getpid(), number)
    return found

Transaction.rows = signalling
sys.argv[1:] = ["refresh", "--method", "cofollowers"]
main()
"""


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(job, "BLOCK", 10)


def old_and_new(graph, cypher):
    """Leaves the old edges stored. The new ones are those of another method."""
    graph.load(**town())
    graph.refresh("cofollowers")
    new = edges(cypher)
    graph.refresh("fof")
    return edges(cypher), new


def whole(found, old, new):
    return found.keys() == old.keys() and all(found[account] in (old[account], new[account]) for account in found)


def meanwhile(monkeypatch, query, action):
    """Run `action` once, in the middle of the third transaction that runs this query."""
    rows, calls = Transaction.rows, iter(range(10_000))

    def interrupted(self, name, /, **parameters):
        found = rows(self, name, **parameters)
        if name == query and next(calls) == 2:
            action()
        return found

    monkeypatch.setattr(Transaction, "rows", interrupted)


@pytest.mark.parametrize(
    ("number", "query", "nth"),
    [
        (signal.SIGKILL, "network/follows", 1),
        (signal.SIGKILL, "friendships/create", 6),
        (signal.SIGKILL, "refresh/set_state", 2),
        (signal.SIGINT, "friendships/create", 3),
    ],
)
def test_a_killed_refresh_leaves_whole_lists_and_no_lock(graph, cypher, server, number, query, nth):
    old, new = old_and_new(graph, cypher)
    command = [sys.executable, "-c", SIGNALLED, str(int(number)), query, str(nth)]
    done = subprocess.run(command, env=environment(server), capture_output=True, text=True)
    assert done.returncode in (-signal.SIGKILL, 130)
    assert "Traceback" not in done.stderr
    assert whole(edges(cypher), old, new)
    graph.refresh("cofollowers", changed=True)
    assert edges(cypher) == new


def test_a_restart_of_neo4j_ends_the_refresh_clearly_and_damages_nothing(new_server, monkeypatch):
    server = new_server()
    uri = server.status().uri

    def crash_and_start_at_once():
        server.process().kill()
        while server.process():
            pass
        assert server.start().uri == uri

    with connect(server) as graph, neo4j.GraphDatabase.driver(uri, auth=server.auth) as driver:
        old, new = old_and_new(graph, cypher_on(graph._db.driver))
        meanwhile(monkeypatch, "friendships/create", crash_and_start_at_once)
        with pytest.raises(DatabaseError, match="again"):
            graph.refresh("cofollowers")
        assert whole(edges(cypher_on(driver)), old, new)
        graph.refresh("cofollowers")
        assert edges(cypher_on(driver)) == new
    server.stop()


def test_a_lock_that_the_server_ends_is_reported_with_the_servers_reason(db, cypher):
    with locked(db, "refresh") as check:
        held = cypher("SHOW TRANSACTIONS YIELD transactionId AS id, activeLockCount AS locks WHERE locks > 0")
        cypher("TERMINATE TRANSACTIONS $ids", ids=[row["id"] for row in held])
        with pytest.raises(DatabaseError, match="has been terminated"):
            check()


def test_a_second_refresh_is_refused(graph, cypher, server, monkeypatch):
    _, new = old_and_new(graph, cypher)
    refusals = []

    def second():
        with connect(server) as other, pytest.raises(BusyError, match="Another refresh is running") as refusal:
            other.refresh()
        refusals.append(refusal)

    meanwhile(monkeypatch, "friendships/stored", second)
    graph.refresh("cofollowers")
    assert refusals
    assert edges(cypher) == new


def test_an_import_during_a_refresh_is_kept_and_noticed_by_the_next(graph, cypher, server, monkeypatch):
    _, new = old_and_new(graph, cypher)
    reports = []
    with connect(server) as other:
        meanwhile(monkeypatch, "friendships/stored", lambda: reports.append(other.load(follows=more_follows(5))))
        graph.refresh("cofollowers")
    assert edges(cypher) == new
    assert graph.refresh(changed=True).scored == 2 * reports[0]["follows"].added > 0


def test_a_commit_that_is_retried_doubles_nothing(graph, cypher, monkeypatch):
    _, new = old_and_new(graph, cypher)
    write = Database.write
    monkeypatch.setattr(Database, "write", lambda self, work: (write(self, work), write(self, work))[0])
    graph.refresh("cofollowers")
    assert edges(cypher) == new
    assert cypher("MATCH (u:User) RETURN max(COUNT { (u)-[:MEMBER_OF]->() }) AS most") == [{"most": 1}]


def test_readers_never_get_an_empty_list(graph, cypher):
    old_and_new(graph, cypher)
    sizes = []
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(lambda: [graph.refresh(method) for method in ("cofollowers", "fof") * 2])
        while not running.done():
            sizes += [len(graph._db.rows("who_to_follow", user=f"a{u:03}", k=10)) for u in range(0, 120, 10)]
        running.result()
    assert min(sizes) > 0


def test_a_cluster_gives_the_local_edges_also_when_a_worker_is_killed(graph, cypher, cluster):  # noqa: F811
    graph.load(**town())
    graph.refresh()
    local = edges(cypher)
    cypher("MATCH ()-[f:FRIENDSHIP]->() DELETE f")
    with one_worker_killed(cluster):
        graph.refresh(scheduler=cluster.scheduler_address)
    assert edges(cypher) == local
