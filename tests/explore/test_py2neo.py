"""The py2neo extra, against the real server."""

import pytest

from graphrec import GraphRec

py2neo = pytest.importorskip("py2neo")


def graph_on(server):
    return py2neo.Graph(server.status().uri, auth=server.auth)


def edges(subgraph):
    return {(edge.start_node["id"], type(edge).__name__, edge.end_node["id"]) for edge in subgraph.relationships}


def test_a_py2neo_graph_connects_and_stays_usable(seeded, seeded_server):
    theirs = graph_on(seeded_server)
    with GraphRec(theirs) as graph:
        assert graph.recommend("u001") == seeded.recommend("u001")
    assert theirs.evaluate("MATCH (u:User {id: 'u001'}) RETURN u.handle") == "newton"


def test_each_neighbourhood_becomes_a_subgraph(graph, cypher):
    cypher(
        """CREATE (a:User {id: 'a', handle: 'ann'})-[:FOLLOWS]->(b:User {id: 'b'})-[:FOLLOWS]->(c:User {id: 'c'}),
        (b)-[:POSTED]->(:Tweet {id: 't1', text: 'one'})<-[:RETWEETED]-(a),
        (b)-[:POSTED]->(:Tweet {id: 'a', text: 'two'})"""
    )
    kinds = "followees", "comments", "extended", "fof"
    followees, comments, extended, fof = (graph.neighborhood("a", kind).to_subgraph() for kind in kinds)
    assert isinstance(followees, py2neo.Subgraph)
    assert edges(followees) == {("a", "FOLLOWS", "b")}
    assert edges(comments) == {("a", "COMMENTED", "t1")}
    assert edges(extended) == {("a", "FOLLOWS", "b"), ("b", "COMMENTED", "t1"), ("b", "COMMENTED", "a")}
    assert (len(extended.nodes), len(extended.relationships)) == (4, 3)
    assert [(edge.start_node["handle"], edge["via"], edge.end_node["id"]) for edge in fof.relationships] == [
        ("ann", 1, "c")
    ]
    assert [dict(node) for node in graph.neighborhood("c", "followees").to_subgraph().nodes] == [{"id": "c"}]


def test_a_subgraph_can_be_stored_in_another_database(seeded, server, cypher):
    followees = seeded.neighborhood("u001", "followees")
    graph_on(server).create(followees.to_subgraph())
    stored = cypher("MATCH (:User {handle: 'newton'})-[:FOLLOWS]->(v:User) RETURN v.id AS id ORDER BY id")
    assert [row["id"] for row in stored] == [account.id for account in followees]
