"""Whole lists: who is shown, and that one account, the batch and a cluster agree."""

import json
from contextlib import nullcontext

import pytest

from graphrec.jobs import stances
from graphrec.shipped import SEED
from graphrec.store.database import Transaction
from tests.cluster import cluster, one_worker_killed  # noqa: F401

STORED = """MATCH (u:User)-[s:SIMILAR_TO {origin: 'graphrec'}]->(v:User)
    WITH u, v, s ORDER BY s.weight DESC, v.id
    RETURN u.id AS user, collect([v.id, s.weight]) AS list"""


def stored(cypher):
    return {row["user"]: row["list"] for row in cypher(STORED)}


def listed(rows):
    return [[row.user.id, row.weight] for row in rows]


def test_the_batch_stores_each_accounts_own_list(graph, cypher):
    graph.load(SEED)
    graph.refresh(method="fof")
    cypher("MATCH (u:User {id: 'u001'}), (v:User {id: 'u300'}) CREATE (u)-[:SIMILAR_TO {weight: 9}]->(v)")
    for options in ({}, {"preset": "content", "raw": True, "k": 3, "candidates": 4}):
        done, lists = graph.similar_all(**options), stored(cypher)
        assert done.edges == sum(map(len, lists.values())) > 600
        for user in (f"u{n:03}" for n in [*range(1, 312, 31), 312]):
            assert lists.get(user, []) == listed(graph.similar(user, **options))
    again = graph.similar_all(**options)
    assert (again.created, again.updated, again.deleted) == (0, 0, 0)
    assert len(cypher("MATCH ()-[s:SIMILAR_TO {weight: 9}]->() WHERE s.origin IS NULL RETURN s")) == 1


def test_a_cluster_stores_the_same_edges_although_a_worker_dies(graph, cypher, cluster):  # noqa: F811
    graph.load(SEED)
    graph.similar_all()
    local = stored(cypher)
    for trouble in (nullcontext(), one_worker_killed(cluster)):
        cypher("MATCH ()-[s:SIMILAR_TO]->() DELETE s")
        with trouble:
            graph.similar_all(scheduler=cluster.scheduler_address)
        assert stored(cypher) == local != {}


def test_a_forgotten_account_that_others_still_hold_is_left_out(graph, cypher):
    graph.load(follows=[{"follower": "u", "followee": id} for id in "vw"])
    cypher("MATCH (u:User {id: 'u'}), (v:User {id: 'v'}) CREATE (v)-[:FOLLOWS]->(u)")
    graph.forget("v")
    graph.similar_all()
    assert stored(cypher) == {"u": listed(graph.similar("u")), "w": [["u", 1]]}
    assert stored(cypher)["u"] == [["w", 1]]


def test_who_is_never_shown(graph, cypher):
    graph.load(
        users=[{"id": "hidden", "discoverable": False}],
        follows=[{"follower": "u", "followee": id} for id in ("friend", "blocked", "blocker", "muted", "hidden")],
        blocks=[{"blocker": "u", "blocked": "blocked"}, {"blocker": "blocker", "blocked": "u"}],
        mutes=[{"muter": "u", "muted": "muted"}],
        posts=[{"id": "1", "author": "u", "text": "@stub"}],
        interactions=[{"source": "u", "target": "hidden", "kind": "like", "count": 9}],
    )
    graph.similar_all()
    assert listed(graph.similar("u")) == stored(cypher)["u"] == [["friend", 1]]
    assert "only known as a name" in graph.similar("@stub").notes[0]


def test_an_account_alone_gets_a_note(graph):
    graph.load(users=[{"id": "u"}])
    assert "no follows or interactions" in graph.similar("u").notes[0]
    assert graph.similar_all().edges == 0


def test_stored_stances_give_way_to_new_tweets_and_go_with_the_account(graph, cypher, monkeypatch):
    monkeypatch.setattr(stances, "_FEW_POSTS", 1)
    posts = [{"id": f"{id}{n}", "author": id, "text": "#a"} for id in "uv" for n in range(2)]
    graph.load(follows=[{"follower": "u", "followee": "v"}], posts=posts)
    graph.refresh(method="fof")
    assert len(cypher("MATCH ()-[s:STANCES]->() RETURN s")) == 2
    assert graph.similar("u")[0].raw.hashtag == 1
    graph.load(posts=[{"id": "new", "author": "v", "text": "#a 😡"}])
    before = graph.similar("u")[0].raw.hashtag
    graph.refresh(method="fof")
    assert graph.similar("u")[0].raw.hashtag == before < 1
    graph.forget("v")
    assert cypher("MATCH (u)-[:STANCES]->() RETURN u.id AS id") == [{"id": "u"}]


@pytest.mark.parametrize("options", [{"preset": "content"}, {"preset": "personality", "weights": {"mention": 2.5}}])
def test_reweighting_needs_no_query(seeded, monkeypatch, options):
    first, fresh = seeded.similar("u001"), seeded.similar("u001", **options)
    monkeypatch.delattr(Transaction, "rows")
    assert first.reweight(**options) == fresh != first


def test_the_command(seeded_cli):
    rows = json.loads(
        seeded_cli("similar", "@newton", "--preset", "interaction", "--weight", "profile=2", "--json").stdout
    )
    signals = rows[0]["signals"]
    assert rows[0]["weight"] == round(signals["relationship"] + signals["mention"] + 2 * signals["profile"], 6)
    assert "SIGNAL=NUMBER" in seeded_cli("similar", "u001", "--weight", "retweet", check=False).stderr
