import io

import openpyxl
import pytest

from graphrec.errors import InputError
from tests.formats.exports import tweet_id


def test_gephis_undirected_rows_are_two_follows(load, stored, cypher):
    edges = "\ufeffsource,TARGET,Type,weight\ra,b,Undirected ,3\ra,c,Directed,1\ra,c,Directed,1\r"
    load({"edges.csv": edges, "cast.csv": "Label,Id\nAda L,a\nBo,b\nBo,b\n"})
    assert stored.pairs("FOLLOWS") == [("a", "b"), ("a", "c"), ("b", "a")]
    assert cypher("MATCH ({id: 'b'})-[f:FOLLOWS]->() RETURN f.weight AS weight") == [{"weight": 3}]
    assert stored.values("User", "name") == {"a": "Ada L", "b": "Bo"}


def test_a_kind_of_edge_is_kept(load, stored):
    load({"edges.csv": "Source,Target,Type,Kind,Id\na,b,Directed,Mention,1\na,c,Directed,,2\na,d,blocked,,3\n"})
    found = [stored.pairs(type) for type in ("INTERACTED", "FOLLOWS", "BLOCKS")]
    assert found == [[("a", "b")], [("a", "c")], [("a", "d")]]


NODEXL = [
    ["", "", "Other Columns", "", "", "", ""],
    ["Vertex 1", "Vertex 2", "Relationship", "Tweet", "Tweet Date (UTC)", "Twitter Page for Tweet", "Imported ID"],
    *(
        [
            "ada",
            other,
            kind,
            "@bo café with\n@cy",
            "06/03/2024 09:30",
            f"https://twitter.com/#!/ada/status/{tweet_id(1)}",
            "1.77E+18",
        ]
        for other, kind in [("bo", "Replies to"), ("cy", "Mentions")]
    ),
    ["cy", "bo", "Mentions", "RT @Bo: tea", "06/03/2024 09:31", "", tweet_id(2)],
    ["di", "di", "Tweet", "alone", "06/03/2024 09:32", "", tweet_id(3)],
    ["di", "ada", "Followed", "", "", "", ""],
]


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["edges.csv", "network.xlsx"])
def test_nodexls_rows_are_tweets_unless_they_say_followed(load, stored, name):
    text = "".join(",".join(f'"{cell}"' for cell in row) + "\r\n" for row in NODEXL).encode("cp1252")
    book = workbook(
        Edges=NODEXL, Vertices=[["", "Other"], ["Vertex", "Description"], ["ada", "Kites"]], Groups=[["Group"], ["G1"]]
    )
    assert not load({name: book if name.endswith("xlsx") else text}).rejected
    assert stored.texts == {tweet_id(1): "@bo café with\n@cy", tweet_id(2): "tea", tweet_id(3): "alone"}
    assert stored.pairs("MENTIONS") == [(tweet_id(1), "bo"), (tweet_id(1), "cy")]
    assert (stored.pairs("RETWEETED"), stored.pairs("FOLLOWS")) == ([("cy", tweet_id(2))], [("di", "ada")])
    assert {(time.month, time.day) for time in stored.values("Tweet", "created_at").values()} == {(3, 6)}
    assert stored.accounts == {"ada", "bo", "cy", "di"}
    assert stored.values("User", "bio") == ({"ada": "Kites"} if name.endswith("xlsx") else {})


def test_nodexl_rows_without_tweets_are_counted(load, cypher):
    load({"a.csv": "Vertex 1,Vertex 2,Relationship\na,b,MentionsInRetweet\na,b,Mentions\na,b,Replies to\na,a,Tweet\n"})
    counts = cypher("MATCH ()-[r]->() RETURN r.kind AS kind, r.count AS count ORDER BY kind")
    assert counts == [{"kind": "mention", "count": 2}, {"kind": "reply", "count": 1}]


@pytest.mark.parametrize(
    ("name", "text", "follows"),
    [
        ("cit.txt", "# Directed graph: a, b\n# FromNodeId\tToNodeId\n007\t8\n8\t9\n", "007>8 8>9"),
        ("com.txt", "# Undirected graph\n1\t2\n", "1>2 2>1"),
        ("out.club", "% sym unweighted\n% 1 2 2\n1 2 \n", "1>2 2>1"),
        ("names.txt", "ada  bo\nbo cy\n\n# the end\n", "ada>bo bo>cy"),
        ("pairs.csv", "1,2\n3,4\n", "1>2 3>4"),
        ("a.edgelist", "ada bo {}\ncy di {'weight': 2}\n", "ada>bo cy>di"),
        ("german.csv", "1;2;0,5\n2;3;1,25\n", "1>2 2>3"),
        ("followers.txt", "1 2\n2 3\n", "1>2 2>3"),
        ("signed.txt", "1 2 1\n1 3 -1\n", "1>2"),
    ],
)
def test_edge_lists(load, stored, name, text, follows):
    assert not load({name: text}).rejected
    assert " ".join(map(">".join, stored.pairs("FOLLOWS"))) == follows


def test_an_edge_lists_further_columns_are_a_weight_a_time_or_a_kind(load, cypher):
    load({"a.txt": "1 2 0.5 1709717400\n", "b.txt": "3 4 1709717400 RT\n", "retweet_network.edgelist": "5 6 7\n"})
    rows = cypher("MATCH (a)-[r]->() RETURN [r.weight, r.created_at.year, r.kind, r.count] AS row ORDER BY a.id")
    assert [row["row"] for row in rows] == [
        [0.5, 2024, None, None],
        [None, None, "retweet", 1],
        [None, None, "retweet", 7],
    ]


@pytest.mark.parametrize(
    "text", ["city,country\nOslo,Norway\n", "item,stock\n1,2\n3,4\n", "Read this first\nand then that\n"]
)
def test_other_text_is_not_taken_for_edges(load, text):
    with pytest.raises(InputError, match=r"other\.txt"):
        load({"other.txt": text})


def test_a_column_of_ids_is_the_list_that_its_name_says(load, stored):
    load({"followers.txt": "12\n13\n"}, owner="11")
    assert stored.pairs("FOLLOWS") == [("12", "11"), ("13", "11")]
