"""Whatever goes wrong around a command, it ends with one line that names the next step."""

import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from graphrec import GraphRec
from graphrec.errors import DatabaseError, InputError
from graphrec.store.schema import FORMAT
from tests.conftest import connect, cypher_on, environment

STATS = [sys.executable, "-m", "graphrec", "stats"]


def only_line(done):
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


@pytest.fixture
def closed_port():
    with socket.socket() as bound:  # ours, and not listening
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


def test_a_wrong_password(cli):
    line = only_line(cli("stats", check=False, env={"NEO4J_PASSWORD": "hunter2hunter2"}))
    assert "refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down_is_not_retried(closed_port, scheme, caplog):
    with pytest.raises(DatabaseError, match=f"Cannot reach Neo4j at {scheme}://127.0.0.1:{closed_port}. Start it"):
        GraphRec(f"{scheme}://neo4j:hunter2@127.0.0.1:{closed_port}")
    assert "retried" not in caplog.text


@pytest.mark.parametrize("uri", ["bolt://127.0.0.1:hunter2", "http://neo4j:hunter2@127.0.0.1"])
def test_a_uri_that_is_not_valid_is_not_repeated(uri):
    with pytest.raises(InputError, match="Write it as bolt://") as caught:
        GraphRec(uri)
    assert "hunter2" not in str(caught.value)


def test_the_wrong_port_encryption_or_database_is_named(server):
    state = server.status()
    with pytest.raises(DatabaseError, match="That is its HTTP port"):
        GraphRec(state.browser.replace("http", "bolt").removesuffix("browser/"), server.auth)
    with pytest.raises(DatabaseError, match="The encrypted connection failed"):
        GraphRec(state.uri.replace("bolt", "bolt+s"), server.auth)
    with pytest.raises(DatabaseError, match="Correct NEO4J_DATABASE"):
        GraphRec(state.uri, server.auth, database="absent")


def test_routing_a_given_driver_and_a_py2neo_graph_reach_the_same_database(server, driver, cypher):
    from py2neo import Graph

    cypher("CREATE (:User {id: 'a'})")
    uri = server.status().uri
    for arguments in (uri.replace("bolt", "neo4j"), server.auth), (driver,), (Graph(uri, auth=server.auth),):
        with GraphRec(*arguments) as graph:
            assert graph.stats().accounts == 1
    driver.verify_connectivity()


def test_a_newer_graph_format_is_refused(cli, cypher, graph):
    cypher("CREATE (:GraphRecFormat {version: $version})", version=FORMAT + 1)
    assert "Upgrade graphrec" in only_line(cli("stats", check=False))
    with pytest.raises(DatabaseError, match="Upgrade graphrec"):
        graph.clean()


def test_an_empty_database(cli):
    assert "holds no accounts. Add some with `graphrec import" in only_line(cli("recommend", "u001", check=False))


def test_recommend_before_any_refresh(cli, cypher):
    cypher("CREATE (:User {id: 'a'})-[:FOLLOWS]->(:User {id: 'b'})")
    assert "Run `graphrec refresh`" in only_line(cli("recommend", "a", check=False))


def test_text_that_is_not_unicode(graph):
    with pytest.raises(InputError, match="cannot take a value"):
        graph.forget("caf\udce9")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_the_output(server, cypher):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(STATS, env=environment(server), stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith("Error: No space left on device. Free some space and run the command again.\n")


def test_a_closed_pipe_is_silent(server, cypher):
    cypher("CREATE (u:User {id: 'a'})-[:FOLLOWS]->(u), (u)-[:FRIENDSHIP {origin: 'graphrec'}]->(u)")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(STATS, env=environment(server), stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


def test_ctrl_c():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        variables = os.environ | {"NEO4J_URI": f"bolt://127.0.0.1:{silent.getsockname()[1]}"}
        command = subprocess.Popen(STATS, env=variables, stderr=subprocess.PIPE, text=True)
        with silent.accept()[0]:
            command.send_signal(signal.SIGINT)
            message = command.communicate()[1]
    assert command.returncode == 130
    assert message.strip() == "Interrupted. Nothing is damaged: run the command again to finish it."


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_a_full_disk_under_the_server_then_a_restart_then_an_old_version(new_server):
    """One test, because each start of a server takes seconds."""
    server = new_server()
    with connect(server) as graph, ThreadPoolExecutor(1) as pool:
        cypher_on(graph._db.driver)("CREATE (:User {id: 'a'})")
        server.process().rlimit(psutil.RLIMIT_FSIZE, (0, 0))
        with pytest.raises(DatabaseError, match="disk is probably full"):
            graph._db.change("schema/stamp", version=FORMAT, sources=[])

        server.process().kill()
        server.stop()
        counting = pool.submit(graph.stats)
        old = (*server.java_options, "-Dinternal.neo4j.custom.version=5.20.0")
        replace(server, java_options=old).start()
        assert counting.result().accounts == 1
    with pytest.raises(DatabaseError, match=r"Neo4j 5\.20\.0 at .* is too old"):
        connect(server)
