"""Exports, read back as their users would."""

import csv
import io
import json
import re

import networkx as nx
import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from graphrec.errors import InputError, NotReadyError
from graphrec.explore.writers import write_csv, write_graphml

quick = settings(derandomize=True, deadline=None, max_examples=150)
ACCOUNTS = dict.fromkeys(("id", "handle", "name", "community"), pl.String)


def as_csv(*texts):
    write_csv(pl.DataFrame({"user": "a", "name": texts, "weight": -0.5}), file := io.BytesIO())
    return file.getvalue().decode()


@quick
@given(st.text("=+-@＝ \t\r\n;,\"'a1", max_size=8))
@example('=HYPERLINK("x")')
@example('a;"=1+1')
@example("a,=1+1")
def test_no_cell_can_be_a_formula_whichever_separator_a_spreadsheet_expects(text):
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(as_csv(text), newline=""), delimiter=separator):
            risky = [cell for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]
            assert all(re.fullmatch(r"-[\d.]+", cell) for cell in risky)


def test_harmless_cells_stay_as_they_are():
    texts = ["Anne-Marie", "a@b.example", "-42", "007", 'say "hi", 日本\nbye']
    assert [row[1:] for row in csv.reader(io.StringIO(as_csv(*texts)))][1:] == [[text, "-0.5"] for text in texts]


@quick
@given(st.text(st.characters(exclude_categories=("Cs",)), min_size=1, max_size=8))
@example("<a b='&amp;'>\"]]>\r\n\x00")
def test_any_text_survives_graphml(text):
    table = pl.DataFrame({"user": [text], "topic": ["t"], "weight": [0.25], "note": pl.Series([None], dtype=pl.String)})
    write_graphml(table, pl.DataFrame([(text, None, text, None)], ACCOUNTS, orient="row"), file := io.BytesIO())
    graph = nx.parse_graphml(file.getvalue().decode())
    legal = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", text)
    assert list(graph.edges(data=True)) == [(legal, "topic:t", {"weight": 0.25})]
    assert graph.nodes[legal] == {"name": legal, "label": legal, "kind": "account"}


@pytest.mark.parametrize("kind", ["recommendations", "friendships", "communities"])
def test_the_three_formats_hold_the_same_rows(seeded, tmp_path, kind):
    done = [seeded.export(kind, tmp_path / f"it.{ending}") for ending in ("parquet", "CSV", "graphml")]
    table = pl.read_parquet(tmp_path / "it.parquet")
    assert {it.rows for it in done} == {table.height}
    assert pl.read_csv(tmp_path / "it.CSV", schema=table.schema).equals(table)
    graph = nx.read_graphml(tmp_path / "it.graphml")
    assert sorted((u, v.removeprefix("community:")) for u, v in graph.edges) == sorted(table[:, :2].rows())
    assert graph.nodes["u001"]["label"] == "@newton"
    assert graph.nodes["u001"]["community"] == next(it.id for it in seeded.communities() if "u001" in it.members)
    assert len(list(tmp_path.iterdir())) == 3


def test_the_exports_are_what_is_stored(seeded, seeded_cypher, seeded_cli, tmp_path):
    done = json.loads(seeded_cli("export", "friendships", tmp_path / "f.csv", "--json").stdout)
    assert [{"rows": done["rows"]}] == seeded_cypher("MATCH ()-[f:FRIENDSHIP]->() RETURN count(f) AS rows")
    seeded.export("recommendations", tmp_path / "r.parquet")
    exported = pl.read_parquet(tmp_path / "r.parquet").filter(user="u002").select("other", "weight").rows()
    assert exported == [(row.user.id, row.weight) for row in seeded.recommend("u002")]


@pytest.mark.parametrize(
    ("kind", "name", "words"),
    [
        ("../stats", "a.csv", "one of .*friendships"),
        ("friendships", "a.xlsx", "ending"),
        ("communities", "b/a.csv", "folder"),
    ],
)
def test_bad_arguments_are_named(seeded, tmp_path, kind, name, words):
    with pytest.raises(InputError, match=words):
        seeded.export(kind, tmp_path / name)


def test_with_nothing_stored_the_last_export_stays(graph, cypher, tmp_path):
    cypher("CREATE (:User {id: 'a'})")
    (tmp_path / "a.csv").write_text("last night's")
    with pytest.raises(NotReadyError, match="graphrec refresh"):
        graph.export("friendships", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "last night's"
