"""What an import writes, changes and removes."""

import json
from pathlib import Path

import pytest

from graphrec.errors import InputError
from graphrec.ingest import spool
from graphrec.store.forgotten import bury


def follows(text):
    return [dict(zip(("follower", "followee"), pair.split(">"), strict=True)) for pair in text.split()]


def post(id, author, text, **more):
    return {"id": id, "author": author, "text": text, **more}


EVERYTHING = {
    "users": [{"id": "a", "handle": "Ada", "interests": "chess; jazz"}, {"id": "b", "handle": "bob"}],
    "follows": [{"follower": "a", "followee": "b", "weight": 2, "created_at": "2024-01-31"}, *follows("b>c b>c c>c")],
    "posts": [
        post("1", "a", "#Шахматы #東京 with @BOB and @zed, a@example.org"),
        post("2", "b", "yes", reply_to="1", quote_of="9"),
        post("3", "c", None, retweet_of="1"),
    ],
    "likes": [{"user": "c", "post": "2"}],
    "blocks": [{"source": "a", "target": "c"}],
    "mutes": [{"source": "b", "target": "a"}],
    "interactions": [{"source": "a", "target": "b", "kind": kind} for kind in ("like", "reply", "like")],
    "pages": [{"user": "a", "page": "g", "name": "Chess club"}],
    "products": [{"id": "p", "name": "Board", "category": "Games>Chess", "tags": "wood, oak"}],
    "ratings": [{"user": "a", "product": "p", "rating": 5}],
}


@pytest.mark.parametrize("memory", [spool.MEMORY, 0])
def test_every_table_is_written_once(graph, edges, state, cypher, monkeypatch, memory):
    monkeypatch.setattr(spool, "MEMORY", memory)
    planned = graph.load(EVERYTHING, dry_run=True)
    assert state() == []
    assert graph.load(EVERYTHING).tables == planned.tables
    expected = {
        "FOLLOWS": "a>b b>c", "POSTED": "a>1 b>2", "TAGGED": "1>шахматы 1>東京", "MENTIONS": "1>@zed 1>b",
        "REPLY_TO": "2>1", "QUOTES": "2>9", "RETWEETED": "c>1", "LIKED": "a>g c>2", "BLOCKS": "a>c", "MUTES": "b>a",
        "INTERACTED": "a>b a>b", "INTERESTED_IN": "a>chess a>jazz", "RATED": "a>p",
        "IN_CATEGORY": "p>Games > Chess", "CHILD_OF": "Games > Chess>Games",
    }  # fmt: skip
    assert {kind: " ".join(edges(kind)) for kind in expected} == expected
    assert cypher("MATCH ()-[r {kind: 'like'}]->() RETURN r.count AS n, r.origin AS o") == [{"n": 2, "o": "import"}]
    assert cypher("MATCH (u:User {stub: true}) RETURN u.id AS id") == [{"id": "@zed"}]
    before = state()
    assert not graph.load(EVERYTHING).changed
    assert not graph.load(EVERYTHING, replace=True).changed
    assert state() == before


def test_a_name_joins_its_account_whichever_comes_first(graph, edges, state, cypher):
    named = {"posts": [post("1", "a", "hi @Bob @twin")], "follows": follows("@bob>a")}
    users = {"users": [{"id": "b", "handle": "BOB"}, {"id": "x", "handle": "twin"}, {"id": "y", "handle": "Twin"}]}
    graph.load(named)
    assert cypher("MATCH (u:User {stub: true}) RETURN u.id AS id") == [{"id": "@twin"}]
    graph.load(users | named)
    assert (edges("MENTIONS"), edges("FOLLOWS")) == (["1>@twin", "1>b"], ["b>a"])
    merged = state()
    cypher("MATCH (n) DETACH DELETE n")
    graph.load(users)
    graph.load(named)
    assert state() == merged


def test_edits_replace_and_earlier_versions_do_not(graph, edges, cypher):
    columns = {"revision": "v"}
    graph.load(posts=[post("1", "a", "#old @x", v=1)], follows=follows("a>b"), columns=columns)
    graph.load(posts=[post("1", "a", "#new", v=2), post("1", "a", "#old @x", v=1)], columns=columns)
    graph.load(posts=[post("1", "a", "#old @x", v=1)], columns=columns)
    assert (edges("TAGGED"), edges("MENTIONS")) == (["1>new"], [])
    assert cypher("MATCH (n:Hashtag|User) RETURN count(n) AS n") == [{"n": 3}]
    assert graph.load(follows=[{"follower": "a", "followee": "b", "weight": 3}])["follows"].changed == 1
    assert cypher("MATCH ()-[f:FOLLOWS]->() RETURN f.weight AS w") == [{"w": 3}]


def test_deletions_hold_when_earlier_files_are_replayed(graph, edges, state):
    earlier = {
        "follows": [{"follower": "a", "followee": it, "rkey": f"r{it}"} for it in "bcd"],
        "posts": [post("1", "a", "#gone"), post("2", "d", "bye"), post("3", "a", "stays", reply_to="1")],
        "likes": [{"user": "b", "post": "2"}],
    }
    graph.load(earlier, columns={"record": "rkey"})
    deletions = [{"id": "rb", "kind": "follows"}, {"id": "1", "kind": "posts"}, {"id": "d", "kind": "users"}]
    graph.load(deletions=deletions)
    after = state()
    assert (edges("FOLLOWS"), edges("POSTED"), edges("LIKED"), edges("REPLY_TO")) == (["a>c"], ["a>3"], [], [])
    assert not any(word in row for row in after for word in ("gone", "bye", "'d'"))
    graph.load(earlier, columns={"record": "rkey"})
    graph.load(deletions=deletions)
    assert state() == after


def test_replace_removes_only_its_source_and_its_tables(graph, edges, state, cypher):
    graph.load(follows=follows("a>b a>c a>d"), posts=[post("1", "a", "#x"), post("2", "a", "y")], source="one")
    graph.load(follows=follows("a>c a>e"), source="two")
    before = state()
    assert graph.load(follows=follows("a>b"), source="one", replace=True, dry_run=True)["follows"].removed == 1
    assert state() == before
    assert graph.load(follows=follows("a>b"), source="one", replace=True)["follows"].removed == 1
    assert (edges("FOLLOWS"), edges("POSTED")) == (["a>b", "a>c", "a>e"], ["a>1", "a>2"])
    graph.load(follows=follows("a>e"), source="two", replace=True)
    assert graph.load(posts=[post("2", "a", "y")], source="one", replace=True)["posts"].removed == 1
    assert graph.load(users=[{"id": "a"}], source="one", replace=True)["users"].removed == 2
    assert edges("FOLLOWS") == ["a>b", "a>e"]
    assert cypher("MATCH (n:Tweet|Hashtag|User) WITH n ORDER BY n.id RETURN collect(n.id) AS ids, count(n) AS n") == [
        {"ids": ["2", "a", "b", "e"], "n": 4}
    ]


@pytest.mark.parametrize("content", ["follower,followee\n", "follower,followee\na,b\na", "<html>Error 502</html>"])
def test_replace_refuses_a_file_that_is_not_whole(graph, edges, saved, content):
    graph.load(follows=follows("a>b a>c"))
    saved("users.csv", "id\na")
    with pytest.raises(InputError, match="nothing was changed"):
        graph.load(saved("follows.csv", content).parent, replace=True)
    assert edges("FOLLOWS") == ["a>b", "a>c"]


def test_what_others_wrote_stays(graph, cypher, state, edges):
    cypher(
        """CREATE (a:User {id: 'a', name: 'Theirs', origin: 'Spain', stub: 'no'})-[:FOLLOWS {weight: 'high'}]->
        (:User {id: 'b', handle: 7}), (a)-[:FOLLOWS]->(:User {id: 3}), (a)-[:POSTED]->(:Tweet {id: '1', text: 5}),
        (:Hashtag {name: 'unused'})"""
    )
    theirs = state()
    graph.load(EVERYTHING)
    graph.load(users=[{"id": "z"}], follows=follows("z>a"), posts=[post("7", "z", "x")], replace=True)
    graph.load(deletions=[{"id": "a", "kind": "users"}, {"id": "1", "kind": "posts"}])
    assert set(theirs) <= set(state())
    assert edges("FOLLOWS") == ["a>3", "a>b"]


def test_forgotten_accounts_stay_out(graph, db, state):
    bury(db, ["b", "@bob"])
    graph.load(EVERYTHING)
    assert not [row for row in state() if "'b'" in row or "@bob" in row or "'2'" in row]
    assert any("'Ada'" in row for row in state())


def test_the_command_saves_bad_records_and_says_so_in_its_status(cli, saved, edges):
    saved("README.md", "a,b")
    saved("truth/follows.csv", "source,target\nx,y")
    folder = saved("follows.csv", "source,target,email\na,b,a@example.org\nc,,c@example.org\n").parent
    done = cli("import", folder, "--json", check=False)
    rejects = Path(json.loads(done.stdout)["rejects_file"])
    assert (done.returncode, edges("FOLLOWS")) == (3, ["a>b"])
    assert "follows.csv, line 3: followee is empty" in done.stderr
    assert (json.loads(rejects.read_text())["line"], rejects.stat().st_mode & 0o077) == (3, 0)
    assert "example.org" not in rejects.read_text()


@pytest.mark.parametrize("query", ["links/stored", "links/create", "nodes/find", "posts/stored"])
def test_plans_made_on_an_empty_graph_scan_nothing(db, query):
    with db.session() as session:
        session.run("CALL db.prepareForReplanning()").consume()
        plan = str(session.run("EXPLAIN " + db.queries[f"import/{query}"]).consume().plan)
    assert "IndexSeek" in plan
    assert "Scan" not in plan


def test_posts_full_of_hashtags_are_written_in_transactions_that_fit_a_small_heap(graph):
    text = " ".join(f"#{first}{second}" for first in "abcdefghij" for second in "abcde")
    report = graph.load(posts=[{"id": f"t{i}", "author": "a", "text": text} for i in range(8_000)])
    assert report["hashtag uses"].added == 400_000
