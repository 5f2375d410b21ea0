import json

import pytest

from graphrec.errors import InputError, NotReadyError
from tests.follow.towns import edges, follows, ids, more_follows, town
from tests.platform.whole_runs import contents

TIES = "MATCH ()-[f:FRIENDSHIP {tie: true}]->() RETURN count(f) AS n"


def test_each_account_gets_its_suggestions_and_its_strongest_ties(seeded_cypher):
    rows = seeded_cypher("""
        MATCH (u:User)-[f:FRIENDSHIP]->(v)
        WITH u, f, EXISTS { (u)-[:FOLLOWS]->(v) } AS followed
        RETURN count(f.tie) AS ties, count(f) - count(f.tie) AS suggestions, COUNT { (u)-[:FOLLOWS]->() } AS followees,
          collect(followed = (f.tie IS NOT NULL)) AS right, min(f.weight) AS least, max(f.weight) AS most, u.id
    """)
    assert len(rows) == 312
    for row in rows:
        assert row["suggestions"] == 10
        assert min(10, row["followees"]) - 2 <= row["ties"] <= min(10, row["followees"])  # a tie may be muted
        assert all(row["right"])
        assert 0 <= row["least"] <= row["most"] <= 1


def test_stored_similarities_are_the_papers(seeded):
    rows = seeded.recommend("u001")
    for row, plain in zip(rows, seeded.similarities(("u001", row.user) for row in rows), strict=True):
        for name in ("tweet_sim", "followee_sim", "followee_tweet_sim"):
            assert getattr(row, name) == pytest.approx(getattr(plain, name), abs=0.001)
    assert max(row.followee_sim for row in rows) > 0.1


def test_unchanged_data_writes_nothing(graph, cypher, server):
    graph.load(**town())
    assert graph.refresh().created == 120 * 10 + sum(row["n"] for row in cypher(TIES))
    logs = server.folder / "data" / "transactions" / "neo4j"
    before = contents(cypher), sum(path.stat().st_size for path in logs.glob("neostore.transaction*"))
    for changed in (False, True):
        done = graph.refresh(changed=changed)
        assert (done.created, done.updated, done.deleted, done.community_writes, done.interest_writes) == (0,) * 5
        assert done.scored == (0 if changed else 120)
    assert (contents(cypher), sum(path.stat().st_size for path in logs.glob("neostore.transaction*"))) == before


def test_the_edges_depend_on_the_data_and_not_on_its_order_or_history(graph, cypher):
    tables = town()
    graph.load(**tables)
    graph.refresh()
    expected = edges(cypher)
    cypher("MATCH (n) DETACH DELETE n")
    backwards = {name: rows[::-1] for name, rows in tables.items()}
    graph.load(**backwards | {"follows": backwards["follows"][:300]})
    graph.refresh("fof", 3)
    graph.load(**backwards)
    graph.refresh()
    assert edges(cypher) == expected


def test_a_dry_run_counts_what_a_refresh_then_does(graph, cypher):
    graph.load(**town())
    graph.refresh("fof")
    graph.load(follows=more_follows(10))
    before = contents(cypher)
    planned = graph.refresh("fof", dry_run=True)
    assert contents(cypher) == before
    done = graph.refresh("fof")
    assert (planned.created, planned.updated, planned.deleted) == (done.created, done.updated, done.deleted)
    assert min(done.created, done.updated, done.deleted) > 0


def test_changed_scores_those_whom_imports_dismissals_and_cypher_touched(graph, cypher):
    graph.load(**town())
    graph.refresh(top=5)
    before = edges(cypher)
    followed, dismissed = ids(graph.recommend("a001"))[0], ids(graph.recommend("a030"))[0]
    graph.load(follows=follows(f"a001 {followed}"))
    graph.dismiss("a030", dismissed)
    cypher("MATCH (u:User {id: 'a050'})-[:POSTED]->(t) SET t.text = 'g0w1 g0w2'")
    cypher("MATCH (v:User {id: 'a100'}) CREATE (:User {id: 'new'})-[:FOLLOWS]->(v)")
    done = graph.refresh(changed=True)
    touched = {"a001", followed, "a030", "a050", "a100", "new"}
    after = edges(cypher)
    assert done.scored == len(touched)
    assert {account for account in after if after[account] != before.get(account)} == touched
    assert all(len(graph.recommend(account, 5)) == 5 for account in touched)
    assert graph.refresh(changed=True).scored == 0


@pytest.mark.parametrize("change", ["SET u.discoverable = false", "DETACH DELETE u"])
def test_changed_fills_the_lists_that_an_account_has_left(graph, cypher, change):
    graph.load(**town())
    graph.refresh("fof")
    cypher("MATCH (u:User {id: 'a005'}) " + change)
    assert 0 < graph.refresh(changed=True).scored < 60
    lists = [ids(graph.recommend(f"a{u:03}")) for u in range(20) if u != 5]
    assert all(len(found) == 10 and "a005" not in found for found in lists)


def test_changed_is_a_full_refresh_without_one_to_build_on(graph):
    graph.load(**town())
    assert graph.refresh("fof", changed=True).scored == 120
    assert graph.refresh(top=4, changed=True).scored == 120
    assert graph.refresh(changed=True).method == "fof"


def test_a_lower_popularity_suggests_less_followed_accounts(graph, cypher):
    graph.load(**town())
    query = "MATCH ()-[f:FRIENDSHIP]->(v) WHERE f.tie IS NULL RETURN avg(COUNT { (v)<-[:FOLLOWS]-() }) AS followers"
    followers = [graph.refresh("fof", 3, popularity=dial) and cypher(query)[0]["followers"] for dial in (1, 0.5, 0)]
    assert followers[0] > followers[1] > followers[2]


def test_without_follows_interactions_are_the_links_and_the_output_says_so(cli, graph):
    texts = {"ann": "hello @bob", "bob": "thanks @cat", "cat": "hm", "dan": "so @nobody"}
    graph.load(
        users=[{"id": user, "handle": user} for user in texts],
        posts=[{"id": user, "author": user, "text": text} for user, text in texts.items()],
    )
    done = cli("refresh", "--json")
    assert json.loads(done.stdout)["links"] == ["retweets", "mentions", "replies"]
    assert "no follows" in done.stderr
    assert ids(graph.recommend("ann"))[0] == "cat"
    assert "bob" not in ids(graph.recommend("ann"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "method must be one of"),
        ({"top": 0}, "top must be"),
        ({"links": "likes"}, "links must be among"),
        ({"popularity": 2}, "popularity must be"),
        ({"dormant_after": -1}, "dormant_after must be"),
        ({"links": "replies"}, "no replies"),
    ],
)
def test_a_bad_option_is_refused_and_changes_nothing(graph, cypher, options, message):
    graph.load(follows=follows("a b", "b c"))
    graph.refresh()
    before = contents(cypher)
    with pytest.raises(InputError, match=message):
        graph.refresh(**options)
    assert contents(cypher) == before


def test_an_empty_database_says_what_to_do(graph):
    with pytest.raises(NotReadyError, match="graphrec import"):
        graph.refresh()
