"""Every query for people, in cypher/ and in the docs, on the seed."""

import csv
import io
import re
import sys
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import networkx as nx
import pytest
from neo4j.graph import Path as GraphPath

from graphrec import GraphRec
from graphrec.errors import InputError
from graphrec.explore.saved import SavedQuery, link, literals, query_names, style
from graphrec.results.explore import export_kinds
from graphrec.shipped import SEED
from graphrec.store.includes import bind, expand
from graphrec.store.mapping import load_mapping
from graphrec.store.queries import Queries

ROOT = Path(__file__).parents[2]
BLOCKS = {
    f"{page.name}:{number}": block
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, block in enumerate(re.findall(r"```cypher\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL), 1)
}
SAVED = {name: Queries()[name] for name in query_names()}
ON_REQUEST = [name for name, text in SAVED.items() if re.search(":(RECOMMENDED|SIMILAR_TO)", text)]
"""These read edges that a refresh does not store."""


def run(graph, text, **values):
    """A query's records and summary, with its own examples as parameters. Whatever it writes is rolled back."""
    query = SavedQuery.parse(text)
    with graph._db.driver.session(database="neo4j") as session, session.begin_transaction() as tx:
        examples = {name: tx.run(f"RETURN {literal}").single()[0] for name, literal in query.parameters.items()}
        result = tx.run(f"PROFILE {query.body.rstrip(';')}", {"user": "u001"} | examples | values)
        records, summary = list(result), result.consume()
        tx.rollback()
    return records, summary


def operators(plan):
    return [plan["operatorType"], *(name for child in plan.get("children", ()) for name in operators(child))]


@pytest.mark.parametrize("name", [*SAVED, *BLOCKS])
def test_it_runs_without_deprecations_and_finds_one_account_by_an_index(seeded, name):
    text = (SAVED | BLOCKS)[name]
    records, summary = run(seeded, text)
    assert records or name in BLOCKS or name in ON_REQUEST
    assert not [it.status_description for it in summary.gql_status_objects if it.raw_classification == "DEPRECATION"]
    if re.search(r"\$user\b", SavedQuery.parse(text).body):
        plan = " ".join(operators(summary.profile))
        assert "IndexSeek" in plan
        assert "Scan" not in plan
    if name in SAVED:
        assert summary.query_type == "r"
    if name.endswith("_drawn"):
        assert all(isinstance(record[0], GraphPath) for record in records)


def test_what_is_stored_on_request_shows_in_its_queries_and_exports(graph, tmp_path):
    graph.load(SEED)
    graph.refresh(method="fof")
    assert graph.refresh(method="fof").community_writes == 0
    graph.products(all=True)
    graph.similar_all()
    assert [name for name in ON_REQUEST if not run(graph, SAVED[name])[0]] == []
    for kind in export_kinds():
        done = graph.export(kind, tmp_path / "it.graphml")
        assert nx.read_graphml(done.path).number_of_edges() == done.rows > 0


def test_each_has_a_title_of_its_own_a_comment_and_an_example_for_every_parameter():
    queries = [SavedQuery.parse(text) for text in SAVED.values()]
    assert len({query.title for query in queries}) == len(queries)
    for query in queries:
        assert query.comment, query.title
        assert set(re.findall(r"\$(\w+)", query.body)) == set(query.parameters), query.title


@pytest.mark.parametrize("user", ["u001", "u028", "u259", "u312"])
def test_who_to_follow_gives_pythons_list(seeded, user):
    expected = [row.user.id for row in seeded.recommend(user)]
    assert len(expected) == 10
    for name in "who_to_follow", "browser/who_to_follow_and_why":
        assert [record["id"] for record in run(seeded, SAVED[name], user=user)[0]] == expected
    drawn, _ = run(seeded, SAVED["browser/who_to_follow_drawn"], user=user)
    assert [record["suggestion"].end_node["id"] for record in drawn] == expected


def test_the_reasons_and_the_eligibility_rule_are_read_from_the_graph_as_it_is_now(graph, cypher):
    cypher(
        """CREATE (u:User {id: 'u001'})-[:FOLLOWS]->(w:User {id: 'w', handle: 'wren'})
        FOREACH (id IN ['fine', 'followed', 'muted', 'dismissed', 'blocked', 'blocker', 'hidden'] |
          CREATE (u)-[:FRIENDSHIP {origin: 'graphrec', weight: 0.5}]->(:User {id: id, discoverable: id <> 'hidden'}))
        WITH u, w MATCH (v {id: 'fine'}), (a {id: 'followed'}), (b {id: 'muted'}), (c {id: 'dismissed'}),
          (d {id: 'blocked'}), (e {id: 'blocker'})
        CREATE (u)-[:FOLLOWS]->(a), (u)-[:MUTES]->(b), (u)-[:DISMISSED]->(c), (u)-[:BLOCKS]->(d), (e)-[:BLOCKS]->(u),
          (w)-[:FOLLOWS]->(v)-[:FOLLOWS]->(u),
          (u)-[:POSTED]->(:Tweet)-[:TAGGED]->(:Hashtag {name: 'go'})<-[:TAGGED]-(:Tweet)<-[:POSTED]-(v)"""
    )
    (why,), _ = run(graph, SAVED["browser/who_to_follow_and_why"])
    assert why.values("id", "followed_by", "such_as", "follows_you", "shared_hashtags") == [
        *("fine", 1, ["@wren"], True, ["go"])
    ]
    (exported,) = graph._db.one("export/recommendations", ids=["u001"])["rows"]
    assert exported[:2] == ["u001", "fine"]
    ties, _ = run(graph, SAVED["browser/ties_between"], other="fine")
    assert sorted(record["through"] for record in ties) == ["account", "direct", "direct", "hashtag"]


def test_bridges_lead_to_different_other_communities(seeded):
    bridges = [record["bridge"] for record in run(seeded, SAVED["browser/community_bridges"])[0]]
    assert len({path.end_node for path in bridges} | {bridges[0].start_node}) == len(bridges) + 1


@pytest.mark.parametrize("text", ["a'b\"c", "\\", "\\u0022 + 1 //", "\\#", "#a&b=c", "$k", "two\nlines", "日本 😀"])
def test_any_id_stays_text_in_the_first_query(seeded_cypher, text):
    query = SavedQuery("Title", "", {"k": "3"}, "RETURN $user AS user, $k AS k")
    (filled,) = parse_qs(urlsplit(link("http://localhost/", "bolt://localhost", None, query, {"user": text})).query)[
        "arg"
    ]
    assert not {"#", "&"} & set(filled)
    assert seeded_cypher(filled) == [{"user": text, "k": 3}]


def test_both_browsers_get_every_query_and_no_password(seeded, seeded_server, tmp_path):
    kit = seeded.browser("@pablo_hazel", tmp_path)
    folder, parameters, *rows = csv.DictReader(io.StringIO(Path(kit.queries_csv).read_text(encoding="utf-8")))
    assert (folder["isFolder"], {row["parentId"] for row in rows}) == ("true", {folder["id"]})
    assert {row["name"] for row in rows} == {SavedQuery.parse(text).title for text in SAVED.values()}
    assert ':param user => "u002";' in parameters["query"]
    with zipfile.ZipFile(kit.queries_zip) as archive:
        assert {archive.read(name).decode() for name in archive.namelist()} > {row["query"] for row in rows}
    status = seeded_server.status()
    assert kit.url.startswith(f"{status.browser}?dbms={status.uri.replace('//', '//neo4j@')}&")
    assert seeded_server.auth[1] not in kit.url


def test_the_command_opens_the_link_and_a_given_driver_leads_to_the_same(seeded, seeded_cli, tmp_path):
    note = f"{sys.executable} -c \"import sys; open('opened', 'w').write(sys.argv[1])\" %s"
    done = seeded_cli("browser", "--export", "kit", env={"BROWSER": note, "NEO4J_DATABASE": "neo4j"}, cwd=tmp_path)
    assert "graphrec-queries.zip" in done.stdout
    assert len(list((tmp_path / "kit").iterdir())) == 3
    assert (tmp_path / "opened").read_text() == GraphRec(seeded._db.driver, database="neo4j").browser().url
    assert seeded.browser(address="https://localhost/b/").url.startswith("https://localhost/b/?dbms=")
    with pytest.raises(InputError, match="http://HOST"):
        seeded.browser(address="localhost:7474")


def test_the_style_and_the_queries_follow_the_mapping():
    queries = Queries(load_mapping({"User": {"label": "Member", "id": "uid", "handle": "nick"}}))
    assert re.search(r"node\.Member .*'\{nick\}'", style(queries, handles=True))
    assert re.search(r"node\.Member .*'\{uid\}'", style(queries, handles=False))
    assert not [name for name in SAVED if ":User" in SavedQuery.parse(queries[name]).body]


def test_an_include_is_indented_and_bound():
    inner = "// Title\nRETURN $a,\n  $ab"
    assert expand("CALL {\n  // include x with $a = b\n}", {"x": inner}.get) == "CALL {\n  RETURN b,\n    $ab\n}"
    assert bind("$a", literals({"a": "$a"})) == '"$a"'
