import json
from pathlib import Path

import pytest

from graphrec.errors import BusyError, UnknownUserError
from graphrec.store import erasure
from graphrec.store.lock import locked
from tests.platform.whole_runs import contents

TABLES = {
    "users.csv": "id,handle,name,bio\nid-zed,Zeddy,Zed Zulu,Zither player\nann,ann,Ann,\nbob,bob,Bob,\ncy,cy,Cy,\n",
    "follows.csv": "follower,followee\nid-zed,ann\nann,id-zed\nbob,ann\nann,cy\ncy,bob\n",
    "posts.csv": "id,author,text,reply_to\n"
    "z1,id-zed,My zither #zithers #music with @zorro,\nz2,id-zed,More zithering,z1\na1,ann,Lovely #music @Zeddy,z1\n",
    "likes.csv": "user,post\nbob,z1\nid-zed,a1\n",
    "interests.csv": "user,interest\nid-zed,zymurgy\nid-zed,music\nann,music\n",
    "mutes.csv": "muter,muted\ncy,id-zed\n",
}
ITS_WORDS = ("id-zed", "zeddy", "zulu", "zither", "zorro", "zymurgy")


@pytest.fixture
def export(graph, tmp_path):
    for name, text in TABLES.items():
        (tmp_path / name).write_text(text)
    graph.load(tmp_path)
    graph.refresh()
    return tmp_path


def traces(cypher):
    """The properties that hold one of the account's words. Models are searched as UTF-8 and as numpy's UTF-32."""
    found = []
    for _, properties in contents(cypher).values():
        for value in properties.values():
            text = value.replace(b"\0", b"").decode("latin-1") if isinstance(value, bytes) else str(value)
            found += [text[:60]] * any(word in text.lower() for word in ITS_WORDS)
    return sorted(found)


def test_all_goes_but_what_others_said_and_no_import_brings_it_back(graph, cypher, export, monkeypatch):
    monkeypatch.setattr(erasure, "_BATCH", 2)
    graph.dismiss("bob", "id-zed")
    before = contents(cypher)
    planned = graph.forget("@zeddy", dry_run=True)
    assert contents(cypher) == before

    assert graph.forget("@zeddy") == planned
    assert planned.erased.items() >= {"account": 1, "posts": 2, "FOLLOWS": 2, "LIKED": 2, "DISMISSED": 1}.items()
    assert planned.left == ("the text of other accounts' posts that mention it (1)",)
    assert traces(cypher) == ["Lovely #music @Zeddy"]
    after = graph.stats()
    assert (after.accounts, after.follows, after.posts, after.hashtags, after.forgotten) == (3, 3, 1, 1, 1)
    assert cypher("MATCH (c:Community) RETURN sum(c.size) AS members") == [{"members": after.derived.memberships}]

    graph.load(export)
    graph.refresh(changed=True)
    assert traces(cypher) == ["Lovely #music @Zeddy"]
    assert graph.forget("id-zed").erased == {}


def test_undo_by_handle_lets_the_whole_account_back(graph, cli, export):
    before = graph.stats()
    assert "Erased about @Zeddy:" in cli("forget", "id-zed").stdout
    assert "may bring ZEDDY in again" in cli("forget", "ZEDDY", "--undo").stdout
    graph.load(export)
    graph.refresh()
    assert graph.stats() == before
    with pytest.raises(UnknownUserError, match="No account was forgotten"):
        graph.unforget("id-zed")


def test_what_others_wrote_stays_and_is_reported_and_is_not_suggested(graph, cypher, cli, export):
    cypher("""
        MATCH (z:User {id: 'id-zed'}), (a:User {id: 'ann'}), (t:Tweet {id: 'z2'})
        SET z.plan = 'gold', z:Customer
        CREATE (a)-[:FOLLOWS {origin: 'mobile app'}]->(z), (:Report)-[:ABOUT]->(t)
    """)
    left = " ".join(json.loads(cli("forget", "id-zed", "--json").stdout)["left"])
    assert "ABOUT (1), FOLLOWS (1)" in left
    assert ":Customer, plan" in left
    assert cypher("MATCH (:User)-[:FOLLOWS]->(z:Customer) RETURN properties(z) AS z") == [
        {"z": {"id": "id-zed", "origin": "import", "plan": "gold"}}
    ]
    assert cypher("MATCH (:Report)-->(t) RETURN properties(t) AS t") == [{"t": {"id": "z2", "origin": "import"}}]
    graph.refresh()
    assert cypher("MATCH (:Customer)-[r {origin: 'graphrec'}]-() RETURN r") == []


def test_its_rejected_records_go_too(graph, tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHREC_HOME", str(tmp_path / "home"))
    (tmp_path / "follows.csv").write_text("follower,followee\nzed,ann\nzed,\nzeds,\n")
    saved = Path(graph.load(tmp_path / "follows.csv").rejects_file)
    assert graph.forget("zed").erased["rejected_records"] == 1
    assert [json.loads(line)["line"] for line in saved.read_text().splitlines()] == [4]


def test_an_account_that_graphrec_did_not_import_is_not_touched(graph, cypher):
    cypher("CREATE (:User {id: 'a', name: 'Ann', origin: 'Brazil'})-[:POSTED]->(:Tweet {id: 't', text: 'Olá'})")
    before = contents(cypher)
    report = graph.forget("a")
    assert report.erased == {}
    assert len(report.left) == 3
    assert before.items() <= contents(cypher).items()


def test_forget_and_clean_wait_for_no_refresh(graph, db, cypher):
    cypher("CREATE (:User {id: 'a'})")
    with locked(db, "refresh"):
        for call in (graph.clean, lambda: graph.forget("a")):
            with pytest.raises(BusyError):
                call()
