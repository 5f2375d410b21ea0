"""A graph that was stored on the oldest supported Neo4j, and is then opened by the present local server."""

from dataclasses import replace

import neo4j

from graphrec.server.jars import OLDEST_RELEASE, RELEASE
from graphrec.shipped import SEED
from tests.conftest import INDEXES, connect, cypher_on

CONTENTS = (
    "MATCH (n) RETURN labels(n) AS labels, properties(n) AS properties ORDER BY elementId(n)",
    "MATCH (a)-[r]->(b) RETURN a.id, type(r), properties(r) AS properties, b.id ORDER BY elementId(r)",
    INDEXES,
)


def everything(server):
    with neo4j.GraphDatabase.driver(server.status().uri, auth=server.auth) as driver, connect(server) as graph:
        return [*map(cypher_on(driver), CONTENTS), graph.recommend("@newton"), graph.recommend("@newton", live=True)]


def test_the_graph_is_whole_and_takes_writes_also_if_the_old_server_was_never_stopped(new_server):
    old = new_server(release=OLDEST_RELEASE)
    with connect(old) as graph:
        graph.load(SEED)
        graph.refresh()
    before, new = everything(old), replace(old, release=RELEASE)
    assert all(before)
    assert new.start().version == OLDEST_RELEASE

    process = old.process()
    process.kill()
    process.wait()
    assert new.start().version == RELEASE
    assert everything(new) == before

    with connect(new) as graph:
        first = graph.recommend("@newton")[0].user
        graph.dismiss("@newton", first)
        graph.refresh()
        assert first not in [row.user for row in graph.recommend("@newton")]
