from concurrent.futures import ThreadPoolExecutor

import pytest

from graphrec.errors import InputError
from graphrec.store.schema import FORMAT, prepare

LAST_COMMIT = "SHOW DATABASE neo4j YIELD lastCommittedTxn"


def constrained(cypher):
    return {row["labels"][0] for row in cypher("SHOW CONSTRAINTS YIELD labelsOrTypes AS labels")}


def test_a_new_database_gets_constraints_and_a_version_even_from_several_runs_at_once(db, cypher, no_indexes):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(prepare, [db] * 3))
    assert {"User", "GraphRecLock"} <= constrained(cypher)
    assert db.one("schema/format")["version"] == FORMAT
    before = cypher(LAST_COMMIT)
    prepare(db)
    assert cypher(LAST_COMMIT) == before


def test_other_peoples_labels_get_an_index_and_no_constraint(db, cypher, no_indexes):
    cypher("CREATE INDEX theirs FOR (t:Tweet) ON (t.id)")
    cypher("CREATE (:User {id: 'a'}), (:Community {id: 1}), (:Community {id: 1})")
    prepare(db)
    assert not constrained(cypher) & {"User", "Tweet", "Community"}
    states = {row["name"]: row["state"] for row in cypher("SHOW INDEXES")}
    assert states["theirs"] == states["graphrec_user_id"] == "ONLINE"


def test_repeated_ids_are_named(db, cypher, no_indexes):
    cypher("UNWIND ['b', 'a', 'c', 'a', 'b'] AS id CREATE (:User {id: id})")
    with pytest.raises(InputError, match=r"share an id: 'a', 'b'\."):
        prepare(db)
