"""Interests, rules and word lists through GraphRec and the command line."""

import json

import numpy as np
import pytest

from graphrec.errors import InputError, NotReadyError
from graphrec.jobs.interests import refresh_interests
from graphrec.store.network import read_network

DECLARED = {"a": "ski; travel", "b": "Skiing; travel", "c": "ski, travel and wine", "d": "wine; chess", "e": "chess"}
POSTS = {"x": "Ski day! More skiing at the party. Then golf.", "y": "Nothing to see"}


def load(graph, declared=DECLARED, posts=POSTS):
    tables = {"users": [{"id": id, "interests": text} for id, text in declared.items()]}
    tables["posts"] = [{"id": f"{id} {text}", "author": id, "text": text} for id, text in posts.items()]
    graph.load({name: rows for name, rows in tables.items() if rows})


def refresh(graph, *changed):
    network = read_network(graph._db)
    return refresh_interests(graph._db, network, np.sort(network.rows(changed)) if changed else None)


def evidence(graph, user):
    return [(row.interest, row.evidence) for row in graph.interests(user)]


def stored_rules(cypher):
    query = """MATCH (a:Interest)-[:IF]->(r:Rule)-[:THEN]->(c:Interest)
        WITH r, c, a ORDER BY a.name
        RETURN r, collect(a.name) AS left, c.name AS right"""
    return {(*row["left"], row["right"]): (row["r"]["support"], row["r"]["lift"]) for row in cypher(query)}


def test_refresh_mines_reranks_and_suggests(graph):
    load(graph)
    assert "graphrec refresh" in graph.interests("b").notes[0]
    graph.refresh(method="fof")
    assert evidence(graph, "x") == [("travel", "ski → travel"), ("ski", "2 mentions"), ("golf", "1 mention")]
    assert graph.interests("x")[0].weight == pytest.approx(14 * 0.1742)
    assert evidence(graph, "b")[:3] == [("ski", "declared"), ("travel", "declared"), ("wine", "suggested; ski → wine")]
    assert "mention none" in graph.interests("y").notes[0]
    assert refresh(graph) == 0


def test_a_partial_refresh_equals_a_full_one(graph):
    load(graph)
    refresh(graph)
    load(graph, {}, {"y": "ski and wine", "a": "wine"})
    assert refresh(graph, "y", "a") > 0
    assert ("travel", "ski → travel") in evidence(graph, "y")
    assert refresh(graph) == 0
    load(graph, {"f": "golf; chess", "g": "golf; chess"}, {})
    refresh(graph, "f")  # new declarations change the rules, and so everyone's interests
    assert ("chess", "golf → chess") in evidence(graph, "x")


def test_without_declarations_rules_come_from_tweets(graph):
    load(graph, {}, {"a": "golf wine", "b": "golf wine", "c": "golf", "d": "chess"})
    with pytest.raises(NotReadyError, match="graphrec refresh"):
        graph.rules()
    refresh(graph)
    assert evidence(graph, "c") == [("wine", "golf → wine"), ("golf", "1 mention")]
    assert [(str(rule), rule.confidence) for rule in graph.rules()] == [("golf → wine", 2 / 3), ("wine → golf", 1)]


def test_rules_are_stored_replaced_and_kept_to(graph, cypher):
    load(graph)
    rules = graph.rules(0.2, 1)
    assert stored_rules(cypher) == {(*it.antecedents, it.consequent): (it.support, it.lift) for it in rules}
    assert stored_rules(cypher)["ski", "wine", "travel"] == (0.2, pytest.approx(5 / 3))
    graph.rules(0.6, 1)
    graph.rules(0.2, 0, dry_run=True)
    load(graph, {"f": "ski; travel"}, {})
    refresh(graph)
    assert stored_rules(cypher) == dict.fromkeys([("ski", "travel"), ("travel", "ski")], pytest.approx((2 / 3, 1.5)))


def test_other_peoples_data_is_read_and_left(graph, cypher):
    load(graph)
    cypher("""MATCH (x:User {id: 'x'}), (golf:Interest {name: 'wine'})
        CREATE (x)-[:INTERESTED_IN {weight: 'high'}]->(golf)-[:IF]->(:Rule {lift: 'big'})-[:THEN]->(:Interest {name: 7})
        CREATE (x)-[:INTERESTED_IN]->(:Interest)""")
    theirs = "MATCH (a)-[r]->(b) WHERE r.origin IS NULL RETURN a, r, b ORDER BY elementId(r)"
    before = cypher(theirs)
    refresh(graph)
    graph.rules(0.9)
    assert evidence(graph, "x")[0] == ("wine", "declared")
    graph.clean()
    assert cypher(theirs) == before
    assert not cypher("MATCH ()-[r {origin: 'graphrec'}]->() RETURN r")


def test_synonyms_correct_merges_and_outlive_clean(graph, tmp_path):
    load(graph)
    assert [(merge.spelling, merge.interest) for merge in graph.synonyms()] == [("Skiing", "ski")]
    refresh(graph)
    (file := tmp_path / "synonyms.csv").write_text("Interest;Spelling\r\nSkiing;skiing\r\nvoyagé;travel\r\n", "utf-16")
    graph.synonyms(file)
    refresh(graph, "e")
    assert evidence(graph, "b")[:2] == [("Skiing", "declared"), ("voyagé", "declared")]
    graph.clean()
    assert [merge.interest for merge in graph.synonyms()] == ["voyagé"]
    assert [merge.interest for merge in graph.synonyms(clear=True)] == ["ski"]


def test_the_lexicon_is_extended_or_replaced(graph):
    load(graph, {})
    own = [{"interest": "night life", "words": "party; night club"}]
    graph.lexicon(own)
    refresh(graph)
    assert dict(evidence(graph, "x")).keys() == {"skiing", "golf", "night life"}
    assert [entry.words for entry in graph.lexicon(own, replace=True)] == [("party", "night club")]
    refresh(graph)
    assert evidence(graph, "x") == [("night life", "1 mention")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("footy,football\n", "header spelling,interest"),
        ("spelling,interest\nfooty,\n", "line 2, has an empty cell"),
        ("spelling,interest\nfooty,football\nFooty,rugby\n", "line 3, makes 'Footy' mean both"),
        ("spelling,interest\nfooty,soccer,football\n", "line 2, has 3 cells"),
    ],
)
def test_a_bad_synonyms_file_changes_nothing(graph, cypher, tmp_path, text, message):
    graph.synonyms([{"spelling": "a", "interest": "b"}])
    (file := tmp_path / "synonyms.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        graph.synonyms(file)
    assert cypher("MATCH (w:GraphRecWords) RETURN w.left AS left") == [{"left": ["a"]}]


def test_evaluation_with_a_truth(graph):
    load(graph, DECLARED | {"f": "ski", "g": "ski"}, {})
    truth = [{"user": "f", "interest": "Travelling"}, {"user": "g", "interest": "unheard of"}]
    result = graph.evaluate_interests(truth, k=1)
    assert (result.hidden, result.suggestions[0].hit_rate, result.mining) == (2, 0.5, [])
    with pytest.raises(InputError, match="Check its ids"):
        graph.evaluate_interests([{"user": "nobody", "interest": "ski"}])


def test_the_commands_on_the_seed(seeded_cli):
    assert "declared; " in seeded_cli("interests", "@newton").stdout
    rules = json.loads(seeded_cli("rules", "--support", 0.02, "--dry-run", "--json").stdout)
    assert rules[0]["lift"] == max(rule["lift"] for rule in rules) > 1
    result = json.loads(seeded_cli("evaluate", "--task", "interests", "--json").stdout)
    assert result["mining"][2]["recall"] > result["mining"][0]["recall"]
