"""Products from a database: for visitors, for accounts, stored, and after the catalogue changes."""

import json
import logging
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import polars as pl
import pytest

from graphrec.errors import InputError, NotReadyError, UnknownUserError
from graphrec.jobs import products as upkeep
from graphrec.shipped import SEED
from tests.conftest import connect, environment
from tests.products.conftest import NEED, POLITICS

PEOPLE = """
CREATE (ann:User {id: 'ann', handle: 'Ann'}), (bob:User {id: 'bob'}), (cy:User {id: 'cy'}), (:User {id: 'dee'}),
  (ann)-[:POSTED]->(need:Tweet {id: 't1', text: $need}), (ann)-[:LIKED]->(need),
  (ann)-[:RETWEETED]->(:Tweet {id: 't2', text: 'A telescope for Saturn'}),
  (ann)-[:LIKED]->(:Tweet {id: 't3', text: 'Charcoal grill season'}), (ann)-[:POSTED]->(:Tweet {id: 't4', text: 7}),
  (ann)-[:LIKED]->(:Page {id: 'g1', name: 'Skyward', category: 'Drones'}),
  (bob)-[:POSTED]->(:Tweet {id: 't5', text: 'Good morning. I hate telescopes'}),
  (bob)-[:FRIENDSHIP {origin: 'graphrec', tie: true, weight: 0.8}]->(ann),
  (cy)-[:FRIENDSHIP {origin: 'graphrec', weight: 0.9}]->(ann)
"""
EVERYTHING = "MATCH (n) RETURN elementId(n) AS id, n.digest AS digest, COUNT { (n)--() } AS edges ORDER BY id"


@pytest.fixture
def shop(graph):
    graph.load(SEED / "products.csv")
    return graph


@pytest.fixture
def people(shop, cypher):
    cypher(PEOPLE, need=NEED)
    return shop


def ids(rows):
    return [row.product.id for row in rows]


def test_a_visitor_is_served_from_the_imported_model_and_leaves_no_trace(shop, cypher, caplog):
    before = cypher(EVERYTHING)
    with caplog.at_level(logging.INFO, "graphrec"):
        caplog.clear()
        found = shop.products(text=[*POLITICS, NEED])
    assert not caplog.records
    assert cypher(EVERYTHING) == before
    best = found[0]
    assert (best.product.name, best.product.price) == ("Pebble Noise Cancelling Earbuds", 89)
    assert (best.category, best.classrank, best.rating, best.post.text) == ("Audio > Headphones > Earbuds", 1, 4, NEED)
    assert "p007" not in ids(found)
    assert [(rank.category, rank.votes) for rank in found.categories] == [("Audio > Headphones", 1)]
    assert shop.products(text=NEED, level=1).categories[0].category == "Audio"

    nothing = shop.products(text=POLITICS)
    assert (nothing, nothing.notes[0][:11]) == ([], "No evidence")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: ids(shop.products(text=NEED)), range(8))) == [ids(found)] * 8


def test_serving_needs_neither_scikit_learn_nor_word_lists(shop, server):
    assert shop.products(text=NEED, classifier="tree")
    code = (
        "import sys, graphrec; graph = graphrec.GraphRec();"
        "assert graph.products(text='a drone') and graph.products(text='a drone', classifier='tree');"
        "assert not {'sklearn', 'wordfreq', 'numba', 'polars'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], env=environment(server), check=True)


def test_the_documented_web_handler(shop, monkeypatch):
    page = (SEED.parent / "docs" / "products.md").read_text(encoding="utf-8")
    monkeypatch.setattr("graphrec.GraphRec", lambda: shop)
    exec(re.search(r"```python\n(import json.*?)```", page, re.DOTALL)[1], names := {"__name__": "handler"})
    statuses = []

    def post(body):
        request = {"CONTENT_LENGTH": len(body), "wsgi.input": BytesIO(body)}
        return json.loads(names["app"](request, lambda status, _: statuses.append(status[:3]))[0])

    assert post(json.dumps([NEED]).encode())["products"][0]["product_id"] == "p005"
    assert "list of strings" in post(b"[1]")["error"]
    assert statuses == ["200", "400"]


def test_bad_requests_say_what_is_wrong(graph):
    with pytest.raises(NotReadyError, match="no products"):
        graph.products(text=NEED)
    for options, message in [
        ({}, "exactly one"),
        ({"user": "ann", "text": "x"}, "exactly one"),
        ({"text": [None]}, "list of strings"),
        ({"text": "x", "k": 0}, "k must"),
        ({"text": "x", "level": 0}, "level must"),
        ({"text": "x", "classifier": "oracle"}, "svm, bayes, tree"),
    ]:
        with pytest.raises(InputError, match=message):
            graph.products(**options)


def test_an_account_votes_with_posts_retweets_likes_and_pages(people, cypher):
    assert {(vote.post.kind, vote.post.id, vote.category) for vote in people.products("@ann").votes} == {
        ("post", "t1", "Audio > Headphones"),
        ("retweet", "t2", "Astronomy > Telescopes"),
        ("like", "t3", "Kitchen > Barbecue"),
        ("page", "g1", "Photography > Drones"),
    }
    assert "p005" in ids(people.products("ann"))
    cypher("MATCH (u:User {id: 'ann'}), (p:Product {id: 'p005'}) CREATE (u)-[:RATED {rating: 1}]->(p)")
    assert "p005" not in ids(people.products("ann"))


def test_an_account_without_usable_posts_borrows_from_its_ties(people, cypher):
    found = people.products("bob")
    assert {(row.borrowed_from.id, row.post.id) for row in found} == {("ann", "t1")}
    assert "Borrowed from the strongest ties (@Ann)" in found.notes[0]
    assert people.products("cy").notes[0].startswith("No evidence: cy has no posts")
    cypher("MATCH (u:User {id: 'ann'}), (v:User {id: 'bob'}) CREATE (u)-[:BLOCKS]->(v)")
    assert not people.products("bob")


def test_stored_lists_match_live_ones_and_only_differences_are_written(people, cypher, db, tmp_path):
    cypher("MATCH (u:User {id: 'dee'}), (p:Product {id: 'p001'}) CREATE (u)-[:RECOMMENDED]->(p)")
    first, again = people.products(all=True, k=5), people.products(all=True, k=5)
    assert (first.own, first.borrowed, first.without, first.created) == (1, 1, 2, 9)
    assert (again.created, again.deleted) == (0, 0)
    for user in "ann", "bob":
        stored = db.rows("browser/products_and_why", user=user)
        live = people.products(user, k=5)
        assert [(row["product"], row["rating"], row["words"]) for row in stored] == [
            (row.product.name, row.rating, list(row.words)) for row in live
        ]
    assert {(row["source"], row["post"]) for row in stored} == {("borrowed", None)}
    assert db.rows("browser/products_and_why", user="ann")[0]["post"] == NEED
    people.export("products", tmp_path / "products.csv")
    assert pl.read_csv(tmp_path / "products.csv").filter(user="bob")["product"].to_list() == ids(live)

    cypher("MATCH (t:Tweet) DETACH DELETE t WITH count(*) AS gone MATCH (p:Page) DETACH DELETE p")
    assert people.products(all=True).deleted == 9
    assert cypher("MATCH (u)-[:RECOMMENDED]->() RETURN u.id AS id") == [{"id": "dee"}]


def test_changes_by_outside_cypher_are_noticed(shop, cypher, server):
    assert not shop.products(text="I need a kayak", classifier="bayes")
    cypher("CREATE (:Product {id: 'k1', name: 'Sea kayak', tags: 'boats', price: 'ask', description: 12})")
    assert ids(shop.products(text="I need a kayak", classifier="bayes")) == ["k1"]
    for word in "canoe", "hammock":
        cypher("MATCH (p:Product {id: 'k1'}) SET p.name = $word", word=word)
        assert ids(shop.products(text=f"I need a {word}")) == ["k1"]
    cypher("MATCH (p:Product {id: 'k1'}) SET p.name = 'Trombone'")
    with connect(server) as other:
        assert ids(other.products(text="I need a trombone")) == ["k1"]
    cypher("MATCH (p:Product) DETACH DELETE p")
    with pytest.raises(NotReadyError):
        shop.products(text=NEED)


def test_a_product_that_is_for_sale_again_shows_in_the_next_request(shop, cypher):
    cypher("MATCH (p:Product {id: 'p005'}) SET p.available = false")
    assert "p005" not in ids(shop.products(text=NEED))
    cypher("MATCH (p:Product {id: 'p005'}) SET p.available = true")
    assert ids(shop.products(text=NEED))[0] == "p005"


def test_an_account_is_found_by_id_or_handle_and_an_unknown_one_is_named(people):
    assert ids(people.products("ann")) == ids(people.products("ANN")) == ids(people.products("@ann")) != []
    with pytest.raises(UnknownUserError, match="'zed'"):
        people.products("zed")


def test_a_large_catalogue_is_compared_in_stretches_but_what_is_shown_always(shop, cypher, monkeypatch):
    monkeypatch.setattr(upkeep, "_STRETCH", 10)
    monkeypatch.setattr(upkeep, "_LONG_STRETCH", 10)
    assert ids(shop.products(text=NEED))[0] == "p005"
    model = cypher("MATCH (m:GraphRecModel) RETURN DISTINCT m.digest")
    cypher("MATCH (p:Product {id: 'p005'}) SET p.available = false")
    assert ids(shop.products(text=NEED, k=3))[1:] == ["p004", "p006"]
    assert cypher("MATCH (m:GraphRecModel) RETURN DISTINCT m.digest") == model

    cypher("MATCH (p:Product {id: 'p004'}) SET p.name = 'Doormat'")
    assert not any(
        "truetone" in row.words for row in shop.products(text="Truetone headphones") if row.product.id == "p004"
    )
    cypher("MATCH (p:Product {id: 'p090'}) SET p.name = 'Hammock'")
    assert [ids(shop.products(text="I need a hammock")) for _ in range(10)][-1] == ["p090"]


def test_evaluation(people, cypher):
    rate = "MATCH (u:User {id: 'ann'}), (p:Product {id: $id}) CREATE (u)-[:RATED {rating: $rating}]->(p)"
    for id, rating in ("p005", 4), ("p090", 3), ("p091", 9):
        cypher(rate, id=id, rating=rating)
    truth = pl.DataFrame(
        [
            ("x1", "Jazz trumpet", "Instruments > Brass & Woodwind"),
            ("x2", "Telescope", "Astronomy > Binoculars & Eyepieces"),
            ("x3", "Laptop", "Toys"),
            ("x4", "Unsorted", None),
        ],
        ["id", "name", "category"],
        orient="row",
    )
    result = people.evaluate(task="products", truth=truth, methods="svm")
    assert [(row.level, row.accuracy) for row in result.accuracy] == [(1, 2 / 3), (2, 1 / 3), (3, 1 / 3)]
    assert [(row.pairs, row.count, row.rmse, row.exact) for row in result.ratings] == [
        ("matched", 1, 0, 1),
        ("all", 2, pytest.approx(2**0.5), 0.5),
    ]
    assert result.accuracy.notes[0].endswith(": 1.")
    assert result.ratings.notes[0].endswith(": 1.")
    with pytest.raises(InputError, match="not in the catalogue already"):
        people.evaluate_products(SEED / "products.csv")


def test_the_commands(people, cli):
    rows = json.loads(cli("products", "--text", NEED, "--text", "I hate drones", "-k", 2, "--json").stdout)
    assert [row["category"].split(" > ")[1] for row in rows] == ["Headphones"] * 2
    assert "borrowed from @Ann: My old headphones" in cli("products", "bob").stdout
    nothing = cli("products", "dee", "--categories", "--json")
    assert (json.loads(nothing.stdout), nothing.stderr[:11]) == ([], "No evidence")
    assert "1 of their own, 1 borrowed" in cli("products", "--all").stdout
    assert "cast a vote" in cli("evaluate", "--task", "products").stdout
    assert "exactly one" in cli("products", check=False).stderr
