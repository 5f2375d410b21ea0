"""Every file in cypher/ is valid, current Cypher, under graphrec's names and under others."""

import re

import pytest

from graphrec.shipped import CYPHER
from graphrec.store.mapping import LABELS, TYPES, Mapping, load_mapping
from graphrec.store.queries import Queries

NAMES = sorted(path.relative_to(CYPHER).with_suffix("").as_posix() for path in CYPHER.rglob("*.cypher"))
EVERYTHING_RENAMED = load_mapping(
    {
        kind: {"label" if kind in LABELS else "type": f"My {kind}"}
        | {name: f"my {name}" for name in properties.split()}
        | ({"id_type": "integer"} if "id" in properties.split() else {})
        | ({"reversed": True} if kind in ("FOLLOWS", "POSTED") else {})
        for kind, properties in (LABELS | TYPES).items()
    }
)


def code(query):
    return re.sub(r"//.*|'[^']*'|`[^`]*`", "", query)


def deprecations(driver, query):
    with driver.session(database="neo4j") as session:
        statuses = session.run(f"EXPLAIN {query}").consume().gql_status_objects
    return [it.status_description for it in statuses if it.raw_classification == "DEPRECATION"]


@pytest.mark.parametrize("mapping", [Mapping(), EVERYTHING_RENAMED], ids=["plain", "mapped"])
def test_every_query_compiles_without_a_deprecation(driver, cypher, mapping):
    queries = Queries(mapping)
    assert deprecations(driver, "MATCH (n) RETURN id(n)")
    assert {name: notices for name in NAMES if (notices := deprecations(driver, queries[name]))} == {}


def test_every_query_opens_with_a_comment():
    assert [name for name in NAMES if not Queries()[name].startswith("// ")] == []


def test_no_query_keeps_a_name_that_the_mapping_cannot_reach():
    """Such as a property of a node whose label the query never gives."""
    properties = "|".join({name for names in LABELS.values() for name in names.split()})
    faults = {}
    for name in NAMES:
        plain, mapped = code(Queries()[name]), code(Queries(EVERYTHING_RENAMED)[name])
        nodes = set(re.findall(r"(?<![\w])\((\w+)(?::[\w|]+)?(?:\)(?=<?-)| \{)|(?:->|\]-)\((\w+)", plain))
        labelled = set(re.findall(r"\((\w+):", plain))
        bare = "|".join({variable for pair in nodes for variable in pair if variable} - labelled) or "(?!)"
        unreached = rf"\b(?:{bare})(?:\.| \{{)(?:{properties})\b|[:|](?:{'|'.join(LABELS | TYPES)})\b"
        if found := re.findall(unreached, mapped) + re.findall(r"\w+ \+= ", plain):
            faults[name] = found
    assert not faults
