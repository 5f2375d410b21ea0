from zipfile import ZipFile

from graphrec.shipped import SEED
from tests.conftest import connect
from tests.platform.whole_runs import run_everything

MAPPING = {
    "User": {"label": "Member", "id": "uid", "handle": "screen name", "bio": "about"},
    "Tweet": {"label": "Post", "id": "number", "text": "body", "created_at": "at"},
    "Hashtag": {"label": "Topic", "name": "title"},
    "Interest": {"label": "Hobby", "name": "title"},
    "Product": {"label": "Item", "id": "sku", "name": "title"},
    "FOLLOWS": {"type": "HAS_FAN", "reversed": True, "created_at": "since"},
    "POSTED": {"type": "WRITTEN_BY", "reversed": True},
    "RETWEETED": {"type": "SHARED"},
    "LIKED": {"type": "STARRED"},
    "BLOCKS": {"type": "BANS"},
    "FRIENDSHIP": {"type": "SUGGESTED"},
    "Community": {"label": "Cluster"},
}


def rename_the_graph(cypher):
    cypher("MATCH (n:User|Tweet) WHERE NOT n.id STARTS WITH '@' SET n.id = toInteger(n.id)")
    for kind, table in MAPPING.items():
        moves = " ".join(
            f"SET x.`{new}` = x.{old} REMOVE x.{old}"
            for old, new in table.items()
            if old not in ("label", "type", "reversed")
        )
        if "label" in table:
            cypher(f"MATCH (x:{kind}) SET x:{table['label']} REMOVE x:{kind}, x.handle_key {moves}")
        else:
            a, b = "ba" if table.get("reversed") else "ab"
            copy = f"CREATE ({a})-[x:{table['type']}]->({b}) SET x = properties(r)"
            cypher(f"MATCH (a)-[r:{kind}]->(b) {copy} DELETE r {moves}")


def test_a_renamed_seed_with_integer_ids_gives_the_same_results(server, graph, cypher, tmp_path):
    graph.load(SEED)
    cypher("MATCH (n:User|Tweet) WHERE NOT n.id STARTS WITH '@' SET n.id = toString(toInteger(substring(n.id, 1)))")
    expected = run_everything(graph, tmp_path)
    assert len(expected["export friendships"]) > 3000
    graph.clean()

    rename_the_graph(cypher)
    with connect(server, config=MAPPING) as mapped:
        found = run_everything(mapped, tmp_path)
        for call in expected:
            assert found[call] == expected[call], call
        with ZipFile(mapped.browser(folder=tmp_path).queries_zip) as saved:
            queries = [saved.read(name).decode() for name in saved.namelist()]
        assert any(":SUGGESTED" in query for query in queries)
        assert not any(":User" in query for query in queries)
        assert cypher("MATCH (:Member {uid: 1})-[f:SUGGESTED]->() RETURN count(f) > 9 AS stored") == [{"stored": True}]

        mapped.forget(1)
        assert cypher("MATCH (m:Member {uid: 1}) RETURN m") == []
        (tmp_path / "follows.csv").write_text("follower,followee\n2,9000\n")
        mapped.load(tmp_path / "follows.csv")
        assert cypher("MATCH (:Member {uid: 9000})-[:HAS_FAN]->(m) RETURN m.uid AS fan") == [{"fan": 2}]
    assert cypher(f"MATCH (n:{'|'.join(kind for kind in MAPPING if not kind.isupper())}) RETURN n") == []
