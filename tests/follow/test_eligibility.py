from datetime import UTC, datetime

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphrec.follow.methods import METHODS, find_method
from graphrec.follow.profiles import Profiles
from graphrec.follow.ranking import Ranker
from graphrec.jobs.scoring import apply_model
from graphrec.network import Network
from tests.follow.towns import follows, ids

NAMES = list("abcdefgh")
PAIRS = st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)), max_size=25)
FEW = st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)), max_size=4)
HIDDEN = st.sets(st.sampled_from(NAMES), max_size=2)


def table(pairs):
    return pl.DataFrame(pairs, {"source": pl.String, "target": pl.String}, orient="row")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(PAIRS, FEW, HIDDEN, st.sampled_from(list(METHODS)), st.integers(1, 9))
def test_a_list_holds_only_eligible_accounts_and_as_many_as_there_are(followed, barred, hidden, spec, k):
    network = Network.of(
        pl.DataFrame({"id": NAMES, "discoverable": [name not in hidden for name in NAMES]}),
        follows=table(followed),
        exclusions=table(barred).with_columns(reason=pl.lit("muted")),
    )
    profiles = Profiles(network)
    method = apply_model(spec, profiles, find_method(spec)[0].fit(profiles))
    ranked = Ranker(method, k, threshold=0).block(network.members)
    for row, user in enumerate(NAMES):
        eligible = {v for v in NAMES if v != user and v not in hidden and (user, v) not in followed + barred}
        found = [NAMES[v] for v in ranked.pairs.target[ranked.pairs.source == row]]
        assert set(found) <= eligible
        assert len(set(found)) == len(found) == min(k, len(eligible))


@settings(max_examples=6, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(PAIRS, FEW, FEW, FEW, HIDDEN)
def test_the_rule_is_the_same_when_reading_as_when_scoring(graph, cypher, followed, blocks, mutes, dismissed, hidden):
    cypher("MATCH (n) DETACH DELETE n")
    graph.load(users=[{"id": name} for name in NAMES])
    graph.refresh("fof")  # everyone is suggested to everyone
    for kind, pairs in {"FOLLOWS": followed, "BLOCKS": blocks, "MUTES": mutes, "DISMISSED": dismissed}.items():
        cypher(
            f"UNWIND $pairs AS p MATCH (u:User {{id: p[0]}}), (v:User {{id: p[1]}}) CREATE (u)-[:{kind}]->(v)",
            pairs=pairs,
        )
    cypher("MATCH (u:User) WHERE u.id IN $ids SET u.discoverable = false", ids=list(hidden))
    barred = {*followed, *blocks, *(pair[::-1] for pair in blocks), *mutes, *dismissed}
    expected = {u: {v for v in NAMES if v != u and v not in hidden and (u, v) not in barred} for u in NAMES}
    assert {u: {row["id"] for row in graph._db.rows("who_to_follow", user=u, k=10)} for u in NAMES} == expected
    graph.refresh("fof")
    stored = cypher("MATCH (u)-[f:FRIENDSHIP]->(v) WHERE f.tie IS NULL RETURN u.id AS u, v.id AS v")
    assert {u: {row["v"] for row in stored if row["u"] == u} for u in NAMES} == expected


def test_explain_names_each_part_of_the_rule(graph):
    def day(year, month):
        return datetime(year, month, 1, tzinfo=UTC).isoformat()

    posted = {"me": day(2020, 6), "old": day(2020, 1), "recent": day(2020, 5), "prophet": day(2200, 1)}
    graph.load(
        users=[{"id": "shy", "discoverable": False}, {"id": "dull", "discoverable": True}],
        follows=follows("me friend"),
        blocks=[{"blocker": "me", "blocked": "troll"}, {"blocker": "foe", "blocked": "me"}],
        mutes=[{"muter": "me", "muted": "loud"}],
        posts=[{"id": user, "author": user, "text": "hello", "created_at": at} for user, at in posted.items()],
    )
    graph.dismiss("me", "dull")
    graph.refresh(dormant_after=60)
    assert set(ids(graph.recommend("me"))) == {"recent", "prophet"}
    for other, why in {
        "me": "itself",
        "friend": "me follows friend",
        "troll": "me blocks troll",
        "foe": "foe blocks me",
        "loud": "muted",
        "dull": "dismissed",
        "shy": "not discoverable",
        "old": "over 60 days",
    }.items():
        (said,) = graph.explain("me", other).why_not
        assert why in said
    graph.dismiss("me", "dull", undo=True)
    assert "dull" in ids(graph.recommend("me", live=True))


@pytest.mark.parametrize("live", [False, True])
def test_an_account_that_follows_everyone_gets_an_empty_list(graph, live):
    graph.load(follows=follows("a b", "a c", "b c"))
    graph.refresh()
    found = graph.recommend("a", live=live)
    assert found == []
    assert "Nobody is left" in found.notes[0]
