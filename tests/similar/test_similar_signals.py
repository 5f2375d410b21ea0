"""Each signal against a small case worked out from its formula."""

import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphrec.arrays import Pairs
from graphrec.errors import InputError
from graphrec.similar import relationship
from graphrec.similar.relationship import Circles
from graphrec.text.sentiment import sentiment


def follows(text):
    return [{"follower": pair[0], "followee": pair[1]} for pair in text.split()]


def post(id, author, text="", **more):
    return {"id": id, "author": author, "text": text, **more}


def users(ids):
    return [{"id": id, "handle": id} for id in ids]


def raw(graph, signal, user="u"):
    return {row.user.id: value for row in graph.similar(user, 20) if (value := getattr(row.raw, signal))}


def test_relationship(graph, cypher):
    """u follows a and b, and a and c follow u: four lists. v follows a and b, and c follows v."""
    graph.load(follows=follows("ua ub au cu va vb cv aw"))
    cypher("MATCH (v:User {id: 'v'}), (a:User {id: 'a'}) CREATE (v)-[:FOLLOWS]->(a), (a)-[:FOLLOWS]->(a)")
    assert raw(graph, "relationship") == {"v": 10 * 3 / 4, "a": 10 * 2 / 4, "b": 2.5, "c": 2.5, "w": 2.5}


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=30))
def test_relationship_of_a_whole_graph(edges):
    a = np.zeros((7, 7))
    a[*zip(*edges, strict=True)] = 1
    np.fill_diagonal(a, 0)
    expected = 10 * (a + a.T + a.T @ a + a @ a.T) / np.maximum(a.sum(0) + a.sum(1), 1)[:, None]
    assert Circles.of(Pairs(*np.array(edges).T), 7).scores(np.arange(7)).toarray() == pytest.approx(expected)


def test_around_a_hub_the_longest_lists_are_left_out(graph, monkeypatch):
    monkeypatch.setattr(relationship, "BUDGET", 5)
    graph.load(follows=follows("uh ua va vh xh yh zh"))
    assert raw(graph, "relationship") == {"a": 5, "h": 5, "v": 5}
    graph.similar_all()
    assert {other for _, other, _ in graph._db.one("export/similar", ids=["u"])["rows"]} == {"a", "h", "v"}


@pytest.mark.parametrize("threaded_by", ["reply_to", "conversation"])
def test_mention_in_the_papers_example(graph, threaded_by):
    """u appears in five of a thread's six tweets, with three others; one is only an @name."""
    tweets = [("c", "hi"), ("u", "@b @c @d"), ("b", "@u @c @d"), ("u", "@b @d"), ("b", "@u"), ("u", "bye")]
    posts = [
        post(
            f"t{n}",
            author,
            text,
            **{threaded_by: ("t0" if threaded_by == "conversation" else f"t{n - 1}") if n else None},
        )
        for n, (author, text) in enumerate(tweets)
    ]
    graph.load(users=users("ubc"), posts=posts)
    assert raw(graph, "mention") == dict.fromkeys("bc", pytest.approx(5 / 6 / 3))
    graph.load(posts=[post("alone", "u", "@b and @c again")])
    assert raw(graph, "mention") == dict.fromkeys("bc", pytest.approx(5 / 6 / 3 + 1 / 2))


def test_a_circle_of_replies_is_one_thread(graph):
    graph.load(users=users("uv"), posts=[post("1", "u", "@v", reply_to="2"), post("2", "v", "hm", reply_to="1")])
    assert raw(graph, "mention") == {"v": 0.5}


def test_retweets_favourites_and_totals_beyond_the_tweets(graph):
    graph.load(
        users=users("uvw"),
        posts=[post("1", "v", "a"), post("2", "v", "b"), post("3", "w", "c"), post("4", "u", "@v @w")],
        retweets=[{"user": "u", "post": id} for id in "123"],
        likes=[{"user": "u", "post": "3"}, {"user": "v", "post": "4"}],
        interactions=[
            {"source": "u", "target": target, "kind": kind, "count": count}
            for target, kind, count in [("v", "retweet", 2), ("x", "like", 7), ("v", "mention", 1), ("w", "mention", 3)]
        ],
    )
    assert raw(graph, "retweet") == {"v": 2, "w": 1}
    assert raw(graph, "favourite") == {"w": 1, "x": 7}
    assert raw(graph, "mention") == {"v": 0.5, "w": 2.5}


def test_hashtag(graph):
    posts = [("u", "👍 #a"), ("u", "#A"), ("u", "#b #c"), ("v", "😡 #a"), ("v", "#b #d"), ("w", "#d")]
    graph.load(follows=follows("uv uw"), posts=[post(str(n), *it) for n, it in enumerate(posts)])
    glad, angry = sentiment(pl.Series(["👍", "😡"]))
    assert raw(graph, "hashtag") == {"v": pytest.approx(1 / (1 + glad / 2 - angry) + 1, abs=0.001)}


def test_interests_are_the_top_five(graph):
    graph.load(
        follows=follows("uv uw"),
        posts=[post("1", "u", "golf wine chess yoga jazz " * 2 + "rugby"), post("2", "v", "golf wine rugby")],
        interests=[{"user": "w", "interest": "Wines"}, {"user": "v", "interest": "jazz"}],
    )
    graph.refresh(method="fof")
    assert raw(graph, "interests") == {"v": 3, "w": 1}


def test_profile_with_guesses_that_are_never_stored(graph, cypher, tmp_path):
    profiles = [("u", "Ada", "female", "en", "NYC"), ("v", "Eve", None, "en", "New York, NY"), ("w", "Al", *[None] * 3)]
    columns = ("id", "name", "gender", "language", "location")
    graph.load(follows=follows("uv uw"), users=[dict(zip(columns, it, strict=True)) for it in profiles])
    assert raw(graph, "profile") == {"v": 2}
    (names := tmp_path / "yob2000.txt").write_text("Eve,F,9\nAl,M,9\n")
    assert graph.similar("u", names=names)[0].raw.profile == 3
    graph.similar_all(names=names)
    assert cypher("MATCH (u:User) WHERE u.gender IS NOT NULL RETURN u.id AS id") == [{"id": "u"}]


def test_counts_swamp_only_the_raw_scores(graph):
    same = {"gender": "f", "language": "en"}
    counts = [{"source": "u", "target": id, "kind": "retweet", "count": n} for id, n in (("v", 200), ("w", 3))]
    graph.load(users=[{"id": "u", **same}, {"id": "w", **same}], follows=follows("uw"), interactions=counts)
    scaled = graph.similar("u")
    assert [(row.user.id, row.weight) for row in scaled] == [("w", round(2 + math.log(4, 201), 6)), ("v", 1)]
    assert [(row.user.id, row.weight) for row in scaled.reweight(raw=True)] == [("v", 200), ("w", 10 + 3 + 2)]
    assert [row.user.id for row in scaled.reweight({"Retweets": 5})] == ["v", "w"]
    assert [row.user.id for row in scaled.reweight(preset="interaction")] == ["w"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "fun"}, "content, interaction"),
        ({"weights": {"charm": 1}}, "no signal 'charm'"),
        ({"weights": {"mention": float("nan")}}, "from 0 up"),
        ({"preset": "interaction", "weights": {"mention": 0, "relationship": 0}}, "All the weights"),
        ({"k": 0}, "1 or more"),
    ],
)
def test_bad_options(graph, options, message):
    with pytest.raises(InputError, match=message):
        graph.similar("u", **options)
