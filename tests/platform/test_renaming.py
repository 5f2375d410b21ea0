import pytest

from graphrec.store.mapping import load_mapping
from graphrec.store.renaming import rename

MAPPING = load_mapping(
    {
        "User": {"label": "Member", "handle": "screen name"},
        "Tweet": {"label": "odd`Post", "text": "body", "id_type": "integer"},
        "FOLLOWS": {"type": "BLOCKS", "created_at": "since"},
        "BLOCKS": {"type": "FOLLOWS"},
        "POSTED": {"type": "BY", "reversed": True},
        "THEN": {"type": "SO"},
    }
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("(u:User {handle: f(a, b), name: u.handle})", "(u:Member {`screen name`: f(a, b), name: u.`screen name`})"),
        ("(t:Tweet) RETURN t.text, row.text, t.id", "(t:`odd``Post`) RETURN t.body, row.text, toStringOrNull(t.id)"),
        ("(t:Tweet) WITH t AS s RETURN s {.text, n: 1}", "(t:`odd``Post`) WITH t AS s RETURN s {text: s.body, n: 1}"),
        ("(n:Tweet) n.text UNION (n:Page) n.text", "(n:`odd``Post`) n.body UNION (n:Page) n.text"),
        ("-[f:FOLLOWS|BLOCKS]-> f.created_at", "-[f:BLOCKS|FOLLOWS]-> coalesce(f.since, f.created_at)"),
        ("(a)-[:POSTED]->(b)<-[:POSTED]-(c)-[:POSTED]-(d)", "(a)<-[:BY]-(b)-[:BY]->(c)-[:BY]-(d)"),
        ("(a)-[:THEN]->(b) CASE WHEN x THEN y END", "(a)-[:SO]->(b) CASE WHEN x THEN y END"),
        ("// (u:User)\nRETURN ':User', \"u:User\", $User", "// (u:User)\nRETURN ':User', \"u:User\", $User"),
    ],
)
def test_names_change_and_nothing_else_does(query, expected):
    assert rename(query, MAPPING) == expected


def test_of_two_alternatives_only_the_reversed_one_turns(cypher):
    cypher(
        "CREATE (a:Member {name: 'a'}), (a)<-[:BY]-({n: 1}), (a)-[:BY]->({n: 2}),"
        " (a)-[:RETWEETED]->({n: 3}), (a)<-[:RETWEETED]-({n: 4})"
    )
    for pattern in ("(:User)-[:POSTED|RETWEETED]->(t)", "(t)<-[r:POSTED|RETWEETED]-(u:User)"):
        assert cypher(rename(f"MATCH {pattern} RETURN t.n AS n ORDER BY n", MAPPING)) == [{"n": 1}, {"n": 3}]
