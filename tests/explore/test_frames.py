"""Results as data frames and notebook tables."""

from selectolax.lexbor import LexborHTMLParser

from graphrec.results.account import Account
from graphrec.results.communities import Community, Member
from graphrec.results.rows import Rows


def cells(rows, selector):
    return [node.text() for node in LexborHTMLParser(rows._repr_html_()).css(selector)]


def test_frames_have_flat_columns():
    rows = Rows([Member(Account("007"), 0.5), Member(Account("2", "b", "Bo"), 0.25)])
    assert rows.to_polars().to_dict(as_series=False) == {
        "user_id": ["007", "2"],
        "user_handle": [None, "b"],
        "user_name": [None, "Bo"],
        "pagerank": [0.5, 0.25],
    }
    assert rows.to_pandas()[["user_id", "pagerank"]].to_numpy().tolist() == [["007", 0.5], ["2", 0.25]]


def test_real_results_convert(seeded):
    for rows in seeded.recommend("u001"), seeded.communities(), seeded.communities("u001"):
        assert rows.to_polars().shape == rows.to_pandas().shape == (len(rows), len(cells(rows, "th")))
    assert seeded.communities().to_polars()["central"][0][0]["id"] == seeded.communities()[0].central[0].id


def test_a_notebook_shows_markup_as_text():
    rows = Rows([Member(Account("1", "<b>", "<script>alert(1)</script>"), 1 / 3)], ["<i>note"])
    assert cells(rows, "td, p") == ["1", "<b>", "<script>alert(1)</script>", "0.333", "<i>note"]
    assert not cells(rows, "b, i, script")


def test_a_notebook_shows_the_beginning_of_what_is_long():
    rows = Rows([Community("c1", "go", 12, (Account("a", "ann"), Account("b")), tuple("abcdefghijkl"))] * 1_000)
    assert cells(rows, "td")[3:5] == ["@ann; b", "a; b; c; d; e; f; g; h; i; j and 2 more"]
    assert (len(cells(rows, "tbody tr")), cells(rows, "p")) == (100, ["100 of 1,000 rows."])


def test_no_rows_make_an_empty_frame_and_say_so():
    assert (len(Rows().to_polars()), len(Rows().to_pandas()), cells(Rows(), "p")) == (0, 0, ["No rows."])
