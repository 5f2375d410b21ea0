import json
from math import log2

import polars as pl
import pytest

from graphrec.errors import InputError, NotReadyError
from graphrec.follow.methods import METHODS
from graphrec.shipped import SEED

EVERYTHING = """
    CALL () {
      MATCH (n) RETURN elementId(n) AS element, properties(n) AS held
      UNION ALL MATCH ()-[r]->() RETURN elementId(r) AS element, properties(r) AS held
    }
    RETURN element, held ORDER BY element
"""
STORED = """
    MATCH (u:User)-[f:FRIENDSHIP]->(v:User) WHERE f.tie IS NULL
    WITH u, v ORDER BY f.weight DESC, v.id
    RETURN u.id AS id, collect(v.id) AS suggested
"""


def test_all_methods_are_measured_and_nothing_changes(seeded, seeded_cypher):
    before = seeded_cypher(EVERYTHING)
    rows = seeded.evaluate()
    assert seeded_cypher(EVERYTHING) == before
    assert {row.method for row in rows} == set(METHODS)
    assert [row.ndcg.mean for row in rows] == sorted((row.ndcg.mean for row in rows), reverse=True)
    assert rows[0].ndcg.low > 0.1
    assert rows.notes[0].startswith("Hid the latest 475 of")
    assert rows.to_polars()["ndcg_mean"][0] == rows[0].ndcg.mean


def test_with_a_truth_it_scores_the_lists_that_a_refresh_stores(seeded, seeded_cypher, tmp_path):
    wanted = {row["id"]: row["suggested"][2] for row in seeded_cypher(STORED)}
    table = pl.DataFrame({"follower": list(wanted), "followee": list(wanted.values())})
    table.write_csv(tmp_path / "next week.csv")
    for truth in (table, tmp_path / "next week.csv"):
        (row,) = seeded.evaluate("learned", truth=truth)
        assert (row.accounts, row.ndcg.mean, row.position.mean) == (len(wanted), pytest.approx(1 / log2(4)), 3)


def test_the_command_prints_tables_and_draws(seeded_cli, tmp_path):
    options = ["--popularity", "1,0", "-k", 5, "--sample", 50, "--plot", tmp_path / "plot.png"]
    done = seeded_cli("evaluate", "--methods", "fof", "osb:followees,cofollowers", *options)
    assert done.stdout.startswith("All 50 accounts")
    assert all(word in done.stdout for word in ("nDCG@5", "±", "osb:followees", "cofollowers", "Gini", "popularity"))
    assert "sample of 50" in done.stderr
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_each_setting_of_the_dial_gets_a_row(seeded_cli):
    done = seeded_cli("evaluate", "--methods", "fof", "--popularity", "1,0", "--no-follow-backs", "--json")
    rows = {row["popularity"]: row for row in json.loads(done.stdout)}
    assert rows[0]["median_followers"] < rows[1]["median_followers"]
    assert "follow-backs" in done.stderr


def test_the_papers_tests(seeded_cli):
    printed = seeded_cli("evaluate", "--protocol", "paper", "--methods", "fuzzy,osb").stdout
    assert all(word in printed for word in ("sample networks", "followee_tweet_sim", "friends of friends", "chance"))


def test_without_follows_interactions_are_the_links_and_it_says_so(graph):
    graph.load([SEED / "users.csv", SEED / "posts.csv"])
    rows = graph.evaluate("fof")
    assert rows.notes[0] == "The graph has no follows. Counted as links: retweets, mentions, replies."
    assert rows[0].recall.low > 0
    assert graph.evaluate("fof", links="mentions").notes[0].endswith("links: mentions.")


def test_the_task_is_what_there_is_data_for(graph, cli):
    with pytest.raises(NotReadyError, match="graphrec import"):
        graph.evaluate()
    graph.load(SEED / "products.csv")
    assert graph.evaluate() == graph.evaluate_products()
    graph.load(SEED / "interests.csv")
    assert graph.evaluate(seed=1) == graph.evaluate_interests(seed=1)
    assert json.loads(cli("evaluate", "--json").stdout) != json.loads(
        cli("evaluate", "--task=products", "--json").stdout
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": "fof,magic"}, "method must be one of"),
        ({"share": 10}, "between 0 and 1"),
        ({"share": float("nan")}, "between 0 and 1"),
        ({"share": 0.1, "truth": "a.csv"}, "not both"),
        ({"truth": "absent.csv"}, "absent.csv"),
        ({"truth": SEED / "follows.csv"}, "already known"),
        ({"truth": SEED / "users.csv"}, "follow"),
        ({"k": 0}, "k must be"),
        ({"sample": 0}, "sample must be"),
        ({"seed": -1}, "seed must be"),
        ({"popularity": [1, 2]}, "popularity must be"),
        ({"threshold": 75}, "threshold must be"),
        ({"links": "likes"}, "links must be"),
        ({"protocol": "mine"}, "protocol must be"),
        ({"protocol": "paper", "k": 5}, "k does not apply to the protocol paper"),
        ({"task": "chess"}, "task must be"),
        ({"task": "products", "links": "mentions"}, "links does not apply to the task products"),
        ({"plot": "plot.txt"}, "must end in"),
        ({"plot": "no/such/folder/plot.png"}, "folder that exists"),
    ],
)
def test_bad_options_are_named(seeded, options, message):
    with pytest.raises(InputError, match=message):
        seeded.evaluate(**options)
