"""The refresh's last step against a real database."""

import numpy as np
import pytest

from graphrec.jobs.communities import refresh_communities
from graphrec.store.schema import prepare
from tests.communities.planted import cliques

MEMBERS = """
MATCH (u:User)-[:MEMBER_OF {origin: 'graphrec'}]->(c:Community) WITH c, u ORDER BY u.id
RETURN c.id AS id, c.size AS size, reduce(text = '', id IN collect(u.id) | text + id) AS members
"""


@pytest.fixture
def refresh(db, cypher):
    """Stores the accounts and friendships of some cliques, then refreshes the communities."""
    prepare(db)

    def run(*circles, changed=None, **options):
        network, friendships = cliques(*circles, **options)
        cypher("UNWIND $ids AS id MERGE (:User {id: id})", ids=network.ids.to_list())
        cypher("MATCH ()-[f:FRIENDSHIP]->() DELETE f")
        cypher(
            """UNWIND $pairs AS pair MATCH (u:User {id: pair[0]}), (v:User {id: pair[1]})
            CREATE (u)-[:FRIENDSHIP {origin: 'graphrec', weight: 0.5}]->(v)""",
            pairs=[[network.ids[u], network.ids[v]] for u, v in network.follows.select("source", "target").rows()],
        )
        rows = None if changed is None else network.rows(list(changed)).astype(np.int32)
        return refresh_communities(db, network, friendships, rows)

    return run


@pytest.fixture
def stored(cypher):
    def read():
        rows = cypher(MEMBERS)
        assert all(row["size"] == len(row["members"]) for row in rows)
        return {row["id"]: row["members"] for row in rows}

    return read


def test_every_account_but_stubs_gets_a_community_and_the_largest_comes_first(refresh, stored):
    refresh("abcd", "efghi?", "z", stubs="?")
    assert stored() == {"c1": "efghi", "c2": "abcd", "c3": "z"}


def test_an_unchanged_refresh_writes_nothing(refresh, cypher):
    everything = "MATCH (n) WHERE NOT n:User OPTIONAL MATCH (n)<-[r]-() RETURN elementId(n), n, collect(elementId(r))"
    assert refresh("abcd", "efgh") == 2 + 8
    before = cypher(everything)
    assert refresh("abcd", "efgh") == refresh("abcd", "efgh", changed="ae") == 0
    assert cypher(everything) == before


def test_ids_stay_with_their_communities_and_are_never_given_twice(refresh, stored, cypher):
    refresh("abcdef", "ghijk", "lmno")
    refresh("abcd", "efghijklmno")
    assert stored() == {"c1": "abcd", "c2": "efghijklmno"}
    assert cypher("MATCH (c:Community) RETURN count(c) AS n") == [{"n": 2}]
    refresh("abcd", "efghijk", "lmno")
    assert stored() == {"c1": "abcd", "c2": "efghijk", "c4": "lmno"}


def test_a_partial_refresh_places_only_the_changed_and_the_new(refresh, stored):
    refresh("abcdefghi", "jklmnopq")
    refresh("cdefghix", "abjklmnopq", "yz", changed="a")
    assert stored() == {"c1": "bcdefghix", "c2": "ajklmnopq", "c3": "yz"}


def test_a_partial_refresh_without_communities_finds_them_all(refresh, stored):
    refresh("abcde", "fghi", changed="a")
    assert stored() == {"c1": "abcde", "c2": "fghi"}


def test_an_account_that_became_a_stub_leaves(refresh, stored):
    refresh("abcde", "fgh")
    refresh("abcde", "fgh", stubs="a")
    assert stored() == {"c1": "bcde", "c2": "fgh"}


def test_other_peoples_communities_stay_as_they_are(refresh, stored, cypher):
    cypher("CREATE (:User {id: 'a'})-[:MEMBER_OF {since: 1}]->(:Community {id: 'c1', size: 'big'})")
    refresh("abcde", "fgh")
    cypher("MATCH (c:Community {id: 'c2'}), (u:User {id: 'a'}) CREATE (u)-[:MEMBER_OF {since: 2}]->(c)")
    refresh("abcdefgh")
    assert stored() == {"c1": "abcdefgh"}
    theirs = "MATCH ()-[m:MEMBER_OF WHERE m.origin IS NULL]->(c) RETURN m.since AS since, c.size AS size ORDER BY since"
    assert cypher(theirs) == [{"since": 1, "size": "big"}, {"since": 2, "size": 0}]
    assert refresh("abcdefgh") == 0


def test_labels_come_from_terms_or_else_from_a_discoverable_central_account(refresh, cypher):
    refresh("abcde", "fgh", posts=[("a", "#Chess tonight"), ("b", "#chess"), ("f", "soup")], private="f")
    assert cypher("MATCH (c:Community) RETURN c.label AS label ORDER BY c.id") == [
        {"label": "#chess"},
        {"label": "around @user_g"},
    ]


def test_leaving_corrects_the_size_and_a_label_that_names_the_account(refresh, stored, db, cypher):
    refresh("abc", "z")
    for user in "az":
        db.change("communities/leave", user=user)
    assert stored() == {"c1": "bc"}
    assert cypher("MATCH (c:Community) RETURN c.label AS label") == [{"label": "c1"}]
