"""Fixtures on real Neo4j servers in temporary folders. No test can reach the user's own database."""

import os
import subprocess
import sys

import neo4j
import pytest

from graphrec import GraphRec
from graphrec.server.jars import RELEASE
from graphrec.server.local import LocalServer
from graphrec.shipped import SEED
from graphrec.store.schema import prepare

RELEASE_UNDER_TEST = os.environ.get("GRAPHREC_TEST_NEO4J") or RELEASE
INDEXES = "SHOW INDEXES YIELD name, type, owningConstraint ORDER BY name"


def connect(server, **options):
    """A GraphRec on a running LocalServer."""
    return GraphRec(server.status().uri, server.auth, database="neo4j", **options)


def environment(server):
    """The environment of a command that is to use a running LocalServer."""
    username, password = server.auth
    return os.environ | {"NEO4J_URI": server.status().uri, "NEO4J_USERNAME": username, "NEO4J_PASSWORD": password}


def command_on(server):
    """A function that runs `graphrec` in a process of its own. An `env` value of None unsets that variable."""

    def run(*arguments, check=True, env=None, **options):
        variables = (environment(server) if server else os.environ) | (env or {})
        done = subprocess.run(
            [sys.executable, "-m", "graphrec", *map(str, arguments)],
            env={name: str(value) for name, value in variables.items() if value is not None},
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert not (check and done.returncode), done.stderr
        return done

    return run


def cypher_on(driver):
    """A function that runs literal Cypher and returns its rows as dicts."""

    def run(query, /, **parameters):
        with driver.session(database="neo4j", notifications_min_severity="OFF") as session:
            return session.run(query, parameters).data()

    return run


def drop_indexes(cypher):
    for index in cypher(INDEXES):
        if index["type"] != "LOOKUP":
            cypher(f"DROP {'CONSTRAINT' if index['owningConstraint'] else 'INDEX'} `{index['name']}`")


@pytest.fixture(scope="session", autouse=True)
def _apart(tmp_path_factory):
    """Hide the user's server and mapping, and stop any server that a test started by default."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("GRAPHREC_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("GRAPHREC_CONFIG", os.devnull)
        patch.setenv("GRAPHREC_HEAP", "512m")
        patch.setenv("GRAPHREC_PAGECACHE", "128m")
        defaults = LocalServer(), LocalServer.for_demo()
        yield
        for server in defaults:
            server.stop()


@pytest.fixture(scope="session")
def new_server(tmp_path_factory, _apart):
    """Starts one more server, with a 512 MB heap. `stop()` and `start()` restart it on the same ports."""
    servers = []

    def start(**options):
        # Short runs are over before Java's optimising compiler would pay off.
        options = {"release": RELEASE_UNDER_TEST, "java_options": ("-XX:TieredStopAtLevel=1",)} | options
        servers.append(LocalServer(tmp_path_factory.mktemp("neo4j"), usual_ports=None, **options))
        servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        if process := server.process():
            process.kill()


@pytest.fixture(scope="session")
def server(new_server):
    """The server behind `graph`, `db`, `cli` and `cypher`."""
    return new_server()


@pytest.fixture(scope="session")
def driver(server):
    with neo4j.GraphDatabase.driver(server.status().uri, auth=server.auth) as driver:
        yield driver


@pytest.fixture(scope="session")
def _reset(server, driver):
    """A function that empties the database. It leaves graphrec's indexes and no others, whatever a test did."""
    run, expected = cypher_on(driver), []

    def reset():
        run("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS")
        run("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS")
        if run(INDEXES) != expected:
            drop_indexes(run)
            with connect(server) as graph:
                prepare(graph._db)
            run("MATCH (n) DELETE n")
            expected[:] = run(INDEXES)

    return reset


@pytest.fixture
def cypher(driver, _reset):
    """`cypher(query, **parameters)` on the database, which is emptied first."""
    _reset()
    return cypher_on(driver)


@pytest.fixture
def no_indexes(cypher):
    """A database that graphrec has never seen: it has no constraints, so ids may repeat."""
    drop_indexes(cypher)


@pytest.fixture
def graph(server, cypher):
    """A GraphRec on the emptied database."""
    with connect(server) as graph:
        yield graph


@pytest.fixture
def db(graph):
    """The emptied database, as the store sees it."""
    return graph._db


@pytest.fixture
def cli(server, cypher):
    """`cli("stats", "--json")` runs the command on the emptied database. It must succeed, unless `check=False`."""
    return command_on(server)


@pytest.fixture(scope="session")
def seeded_server(new_server):
    """A second server, with seed/ imported and refreshed. Tests share it, so they only read."""
    server = new_server()
    with connect(server) as graph:
        graph.load(SEED)
        graph.refresh()
    return server


@pytest.fixture(scope="session")
def seeded(seeded_server):
    with connect(seeded_server) as graph:
        yield graph


@pytest.fixture(scope="session")
def seeded_cli(seeded_server):
    return command_on(seeded_server)


@pytest.fixture(scope="session")
def seeded_cypher(seeded):
    return cypher_on(seeded._db.driver)
