"""An import that is stopped or disturbed loses nothing and doubles nothing, and running it again completes it."""

import signal
import subprocess
import sys
from itertools import count

import pytest

from graphrec.errors import BusyError, DatabaseError
from graphrec.store.database import Database
from graphrec.store.import_writer import Writer
from graphrec.store.lock import locked
from tests.conftest import environment

BEFORE = {
    "follows": [{"follower": "a", "followee": it} for it in "bc"],
    "posts": [{"id": it, "author": "a", "text": f"#old{it} @bob"} for it in "123"],
}
AFTER = {
    "users": [{"id": "b", "handle": "bob"}],
    "follows": [{"follower": "a", "followee": it} for it in "bd"],
    "posts": [{"id": it, "author": "a", "text": "#new @bob @zed"} for it in "14"],
    "deletions": [{"id": "2", "kind": "posts"}],
}


class StoppedError(Exception):
    pass


@pytest.fixture
def start_over(graph, cypher):
    def start():
        cypher("MATCH (n) DETACH DELETE n")
        graph.load(BEFORE)

    return start


@pytest.fixture
def undisturbed(graph, state, start_over):
    start_over()
    graph.load(AFTER, replace=True)
    expected = state()
    start_over()
    return expected


def test_stopped_after_any_commit(graph, state, edges, undisturbed, start_over, monkeypatch):
    write = Database.write
    for last in count(1, 2):
        commits = count(1)

        def stopping(db, work, commits=commits, last=last):
            result = write(db, work)
            if next(commits) >= last:
                raise StoppedError
            return result

        with monkeypatch.context() as patch:
            patch.setattr(Database, "write", stopping)
            try:
                graph.load(AFTER, replace=True)
                break
            except StoppedError:
                assert "a>b" in edges("FOLLOWS")
        graph.load(AFTER, replace=True)
        assert state() == undisturbed, f"stopped after commit {last}"
        start_over()
    assert last > 15


def test_every_commit_is_retried_after_it_succeeded(graph, state, undisturbed, monkeypatch):
    write = Database.write
    monkeypatch.setattr(Database, "write", lambda db, work: [write(db, work), write(db, work)][1])
    graph.load(AFTER, replace=True)
    assert state() == undisturbed


def test_a_second_import_is_refused(graph, db, state, undisturbed):
    before = state()
    with locked(db, "import"), pytest.raises(BusyError, match="Another import"):
        graph.load(AFTER, replace=True)
    assert state() == before


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_signal_while_writing(graph, server, saved, cypher, stop):
    path = saved("follows.csv", "source,target\n" + "".join(f"{n // 200},x{n % 200}\n" for n in range(60_000)))
    command = [sys.executable, "-m", "graphrec", "import", path]
    with subprocess.Popen(command, env=environment(server), stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not cypher("MATCH (u:User) RETURN 1 LIMIT 1"):
            pass
        process.send_signal(stop)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode in (-signal.SIGKILL, 130)
    graph.load(path)
    counts = cypher("MATCH (a)-[:FOLLOWS]->(b) RETURN count(*) AS edges, count(DISTINCT a.id + b.id) AS pairs")
    assert counts == [{"edges": 60_000, "pairs": 60_000}]


def test_neo4j_restarts_under_it(graph, server, state, undisturbed, monkeypatch):
    pages = Writer.pages

    def restarting(writer, query, **parameters):
        monkeypatch.undo()
        process = server.process()
        process.kill()
        process.wait()
        server.start()
        return pages(writer, query, **parameters)

    monkeypatch.setattr(Writer, "pages", restarting)
    with pytest.raises(DatabaseError, match="again"):
        graph.load(AFTER, replace=True)
    graph.load(AFTER, replace=True)
    assert state() == undisturbed
